//! `arbitrary::Arbitrary`, for fuzz targets. Input that runs out reads as zeros.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::graph::{GameGraph, PartizanGraph};
use super::{Choices, forms, heaps};
use crate::partizan::Expression;
use crate::rules::{Convention, HeapGame, Position};

macro_rules! from_bytes {
    ($($kind:ty => $generate:expr,)*) => {$(
        impl<'a> Arbitrary<'a> for $kind {
            fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
                Ok($generate(&mut Choices(&mut || input.arbitrary().unwrap_or(0))))
            }
        }
    )*};
}

from_bytes! {
    Convention => |choices: &mut Choices<'_>| Convention::BOTH[choices.count(1)],
    HeapGame => heaps::code,
    Position<u64> => heaps::small_position,
    GameGraph => GameGraph::generate,
    PartizanGraph => PartizanGraph::generate,
    Expression => forms::form,
}
