//! The values of random forms add and compare as the oracle finds that the forms do in play.

use misere::oracle::partizan::outcome;
use misere::partizan::{Expression, Forms, Values};
use misere::rules::partizan::Player;
use misere::{Convention, Position};

use super::{Reached, budget, decode};

pub fn check(data: &[u8]) -> Reached {
    let games: [Expression; 3] = decode(data)?;
    let (mut forms, mut values) = (Forms::new(&budget()), Values::new(&budget()));
    let [g, h, k] = games
        .each_ref()
        .map(|game| forms.of_expression(game).unwrap());
    let [a, b, c] = [g, h, k].map(|form| values.of_form(&forms, form).unwrap());
    let minus_h = forms.conjugate(h).ok()?;
    let canonical = values.canonical_form(a, &mut forms).ok()?;
    let misere = forms.outcome_of_sum(&[g, h], Convention::Misere).ok()?;
    let play = |terms: [_; 2], convention| {
        outcome(&forms, &Position::new(terms), convention, &budget()).ok()
    };
    let about = games.map(|game| game.to_string());

    assert_eq!(misere, play([g, h], Convention::Misere)?, "{about:?}");
    let (a_b, b_c) = (values.sum(a, b).ok()?, values.sum(b, c).ok()?);
    for first in [g, canonical] {
        assert_eq!(
            values.outcome(a_b).ok()?,
            play([first, h], Convention::Normal)?,
            "{about:?}"
        );
    }
    let (relation, difference) = (
        values.compare(a, b).ok()?,
        play([g, minus_h], Convention::Normal)?,
    );
    assert_eq!(
        relation.is_at_least(),
        !difference.wins_first(Player::Right),
        "{about:?}"
    );
    assert_eq!(
        relation.is_at_most(),
        !difference.wins_first(Player::Left),
        "{about:?}"
    );

    let a_c = values.sum(a, c).ok()?;
    assert_eq!(values.compare(a_c, b_c).ok()?, relation, "{about:?}");
    assert_eq!(
        values.sum(a_b, c).ok()?,
        values.sum(a, b_c).ok()?,
        "{about:?}"
    );
    assert_eq!(values.difference(a_b, b).ok()?, a, "{about:?}");
    Some(())
}
