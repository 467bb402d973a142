//! The bitset engine's classes are those of the definition, with every outcome from the oracle.

use std::collections::BTreeSet;

use misere::bounded::Universe;
use misere::oracle::Oracle;
use misere::rules::{Pass, Sums, WithPass};
use misere::{Convention, HeapGame, Position};

use super::{Reached, budget, decode};

pub fn check(data: &[u8]) -> Reached {
    let (game, convention, [heap, row, test, pass]): (HeapGame, Convention, [u8; 4]) =
        decode(data)?;
    let (max_heap, row_parts, test_parts) = (heap % 9, usize::from(row % 4), usize::from(test % 4));
    let pass = [None, None, Some(Pass::Held), Some(Pass::Free)][usize::from(pass % 4)];
    let universe = Universe::heaps(max_heap.into(), row_parts, test_parts).unwrap();
    let universe = universe.with_convention(convention).with_pass(pass);
    let classes = universe.classes(&game, &budget()).ok()?;

    let with_pass = WithPass(Sums(&game), pass.unwrap_or(Pass::Free));
    let mut oracle = Oracle::new(with_pass, convention, &budget());
    let all = |max_parts| Position::all(1..=u64::from(max_heap), max_parts);
    let mut rows = BTreeSet::new();
    for position in all(row_parts) {
        let class = classes.class_of(&position).unwrap();
        let mut row = Vec::new();
        for (number, test) in all(test_parts).enumerate() {
            row.push(oracle.outcome(&(&position + &test, pass.is_some())).ok()?);
            let said = classes.matrix().outcome(class, number);
            assert_eq!(
                said, row[number],
                "{game}: {position} beside {test} in {universe:?}"
            );
        }
        rows.insert(row);
    }
    assert_eq!(
        classes.count().at_least(),
        rows.len(),
        "{game}: {universe:?}"
    );
    Some(())
}
