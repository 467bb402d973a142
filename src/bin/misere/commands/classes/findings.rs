//! Everything that was asked about the classes, or as much as the budget allowed.

use misere::bounded::{BoundedCount, Classes, Questions};
use misere::budget::Exhausted;
use misere::rules::AnyPart;
use misere::solve::{ClassEngine, Classified};
use misere::{Budget, Outcome, Position};
use serde::Serialize;

use super::{Args, Named};

/// A larger product table is given only on request.
const MAX_UNASKED_PRODUCT: usize = 16;

/// About the memory that one cell of a table takes while it is printed.
const BYTES_PER_CELL: usize = 400;

pub struct Findings {
    pub classes: Classes<AnyPart>,
    pub engine: ClassEngine,
    pub stopped_by: Option<Exhausted>,
    pub closes: Option<bool>,
    pub product: Option<Vec<Vec<usize>>>,
    pub grid: Option<Vec<Vec<BoundedCount>>>,
    pub staircase: Option<Vec<BoundedCount>>,
    pub questions: Option<Questions>,
    pub separation: Option<Separation>,
    /// The tests that were named, and how many classes they tell apart.
    pub told_apart: Option<(Vec<Position<AnyPart>>, usize)>,
}

/// Two positions and, unless they are in one class, the least test that tells them apart.
#[derive(Serialize)]
pub struct Separation {
    pub positions: [Position<AnyPart>; 2],
    pub test: Option<Position<AnyPart>>,
    /// The outcome of each position beside the test.
    pub outcomes: Option<[Outcome; 2]>,
}

impl Findings {
    pub fn gather(
        classified: Classified<AnyPart>,
        args: &Args,
        named: Named,
        budget: &Budget,
    ) -> Self {
        let mut findings = Self {
            classes: classified.classes,
            engine: classified.engine,
            stopped_by: classified.stopped_by,
            closes: None,
            product: None,
            grid: None,
            staircase: None,
            questions: None,
            separation: None,
            told_apart: None,
        };
        if findings.stopped_by.is_none() {
            findings.stopped_by = findings.extend(args, named, budget).err();
        }
        findings
    }

    /// The tests with these numbers.
    pub fn tests(&self, numbers: &[usize]) -> Vec<Position<AnyPart>> {
        numbers
            .iter()
            .map(|&number| self.classes.position(number))
            .collect()
    }

    /// The outcomes of each class against the greedy tests.
    pub fn answers(&self) -> Option<Vec<Vec<Outcome>>> {
        let (matrix, greedy) = (self.classes.matrix(), self.questions.as_ref()?.greedy()?);
        let row = |class| {
            greedy
                .iter()
                .map(|&test| matrix.outcome(class, test))
                .collect()
        };
        Some((0..matrix.classes()).map(row).collect())
    }

    /// The cheap questions come first, so that a spent budget loses the least.
    fn extend(&mut self, args: &Args, named: Named, budget: &Budget) -> Result<(), Exhausted> {
        let (classes, universe) = (&self.classes, self.classes.universe());
        let room_for = |cells: usize| budget.check(cells.saturating_mul(BYTES_PER_CELL));
        self.separation = named
            .pair
            .and_then(|pair| separate(classes, pair.try_into().ok()?));
        self.told_apart = named.tests.and_then(|tests| {
            let count = classes.told_apart_by(&tests).ok()?;
            Some((tests, count))
        });
        if args.grid {
            room_for(universe.position_parts() * (universe.test_parts() + 1))?;
            self.grid = Some(classes.grid(budget)?);
        }
        if args.staircase {
            room_for(universe.parts().len())?;
            self.staircase = Some(classes.staircase(budget)?);
        }

        let table = classes.product_table(budget)?;
        let count = classes.count().at_least();
        self.closes = Some(table.is_some());
        if let Some(table) = table.filter(|_| args.product || count <= MAX_UNASKED_PRODUCT) {
            room_for(count.saturating_mul(count))?;
            let row = |class| {
                (0..count)
                    .map(|other| table.product(class, other))
                    .collect()
            };
            self.product = Some((0..count).map(row).collect());
        }

        self.questions = args.questions.then(|| classes.matrix().questions(budget));
        self.questions
            .as_ref()
            .and_then(Questions::stopped_by)
            .map_or(Ok(()), Err)
    }
}

fn separate(classes: &Classes<AnyPart>, positions: [Position<AnyPart>; 2]) -> Option<Separation> {
    let matrix = classes.matrix();
    let pair = [
        classes.class_of(&positions[0])?,
        classes.class_of(&positions[1])?,
    ];
    let test = matrix.separating_test(pair[0], pair[1]);
    Some(Separation {
        positions,
        test: test.map(|test| classes.position(test)),
        outcomes: test.map(|test| pair.map(|class| matrix.outcome(class, test))),
    })
}
