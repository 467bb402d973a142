//! `quickcheck::Arbitrary`. Sizes suit the oracle, and do not follow `Gen::size`.

use quickcheck::{Arbitrary, Gen};

use super::graph::{GameGraph, PartizanGraph};
use super::{Choices, forms, heaps};
use crate::budget::Budget;
use crate::partizan::{Expression, Form, Forms};
use crate::rules::partizan::Player;
use crate::rules::{Convention, HeapGame, Position};

fn draw<T>(source: &mut Gen, generate: impl FnOnce(&mut Choices<'_>) -> T) -> T {
    // `u8::arbitrary` favours 0 and 255, and the generators have their own edges.
    let bytes: [u8; 256] = std::array::from_fn(|byte| byte as u8);
    generate(&mut Choices(&mut || {
        source.choose(&bytes).copied().unwrap_or(0)
    }))
}

impl Arbitrary for Convention {
    fn arbitrary(source: &mut Gen) -> Self {
        draw(source, |choices| Self::BOTH[choices.count(1)])
    }
}

impl Arbitrary for HeapGame {
    fn arbitrary(source: &mut Gen) -> Self {
        draw(source, heaps::code)
    }

    /// Each code that has 0 in place of one of the digits.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let code = self.to_string();
        let digits = code.match_indices(|c: char| c.is_ascii_hexdigit() && c != '0');
        let zeroed = digits.map(|(at, _)| format!("{}0{}", &code[..at], &code[at + 1..]));
        let games: Vec<Self> = zeroed.filter_map(|code| code.parse().ok()).collect();
        Box::new(games.into_iter())
    }
}

impl Arbitrary for Position<u64> {
    fn arbitrary(source: &mut Gen) -> Self {
        draw(source, heaps::small_position)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.parts().to_vec().shrink().map(Self::heaps))
    }
}

impl Arbitrary for GameGraph {
    fn arbitrary(source: &mut Gen) -> Self {
        draw(source, Self::generate)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.simpler().into_iter())
    }
}

impl Arbitrary for PartizanGraph {
    fn arbitrary(source: &mut Gen) -> Self {
        draw(source, Self::generate)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.simpler().into_iter())
    }
}

impl Arbitrary for Expression {
    fn arbitrary(source: &mut Gen) -> Self {
        draw(source, forms::form)
    }

    /// The options of the form.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let mut forms = Forms::new(&Budget::default());
        let form = forms.of_expression(self).unwrap_or(Form::ZERO);
        let options = Player::BOTH.map(|player| forms.options(form, player).to_vec());
        let written = move |option| forms.text(option).ok()?.parse().ok();
        Box::new(options.concat().into_iter().filter_map(written))
    }
}
