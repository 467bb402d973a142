//! How generic code reaches the heap games in a ruleset.

use super::HeapGame;

/// A ruleset seen as the heap game that it is.
#[derive(Debug)]
pub struct HeapView<'a, P> {
    pub(crate) game: &'a HeapGame,
    /// The size of a part, or `None` for a part that is no heap of this game.
    pub(crate) size: fn(&P) -> Option<u64>,
    pub(crate) heap: fn(u64) -> P,
}

/// A heap game among the parts of a ruleset, which may have other parts too.
#[expect(missing_debug_implementations, reason = "it holds closures")]
pub struct HeapMember<'a, P> {
    pub(crate) game: &'a HeapGame,
    pub(crate) size: SizeOf<'a, P>,
    pub(crate) heap: Box<dyn Fn(u64) -> P + Send + Sync + 'a>,
}

type SizeOf<'a, P> = Box<dyn Fn(&P) -> Option<u64> + Send + Sync + 'a>;

impl<'a, P: 'a> HeapMember<'a, P> {
    /// The same game, in a mix that wraps its parts.
    pub(crate) fn within<Q>(
        self,
        wrap: impl Fn(P) -> Q + Send + Sync + 'a,
        unwrap: impl Fn(&Q) -> Option<&P> + Send + Sync + 'a,
    ) -> HeapMember<'a, Q> {
        let Self { game, size, heap } = self;
        HeapMember {
            game,
            size: Box::new(move |part| size(unwrap(part)?)),
            heap: Box::new(move |counters| wrap(heap(counters))),
        }
    }
}

impl<'a, P: 'a> From<HeapView<'a, P>> for HeapMember<'a, P> {
    fn from(view: HeapView<'a, P>) -> Self {
        Self {
            game: view.game,
            size: Box::new(view.size),
            heap: Box::new(view.heap),
        }
    }
}
