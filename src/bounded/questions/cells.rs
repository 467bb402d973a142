//! The groups of classes that the tests so far have not told apart.

use crate::bounded::{Answer, OutcomeMatrix};

/// Cells of two or more classes. A class that stands alone needs no more tests, and is left out.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    classes: Vec<usize>,
    sizes: Vec<usize>,
}

/// What one more test would do.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    /// The pairs that it separates.
    pub(super) pairs: usize,
    /// The classes whose answer is not the commonest of their cell.
    pub(super) minority: usize,
}

impl Cells {
    pub(super) fn whole(classes: usize) -> Self {
        let mut cells = Self::default();
        cells.push(0..classes);
        cells
    }

    /// The cells that `tests` leave.
    pub(super) fn after<A: Answer>(matrix: &OutcomeMatrix<A>, tests: &[usize]) -> Self {
        let whole = Self::whole(matrix.classes());
        tests
            .iter()
            .fold(whole, |cells, &test| cells.split(matrix, test))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sizes.is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[usize]> {
        let mut rest = self.classes.as_slice();
        self.sizes
            .iter()
            .filter_map(move |&size| rest.split_off(..size))
    }

    pub(super) fn split<A: Answer>(&self, matrix: &OutcomeMatrix<A>, test: usize) -> Self {
        let mut finer = Self {
            classes: Vec::with_capacity(self.classes.len()),
            sizes: Vec::with_capacity(self.classes.len() / 2),
        };
        for cell in self.iter() {
            for code in 0..A::ALL.len() {
                let agrees = |&class: &usize| usize::from(matrix.code(class, test)) == code;
                finer.push(cell.iter().copied().filter(agrees));
            }
        }
        finer
    }

    /// The score of every test.
    pub(super) fn scores<A: Answer>(&self, matrix: &OutcomeMatrix<A>) -> Vec<Score> {
        let mut scores = vec![Score::default(); matrix.tests()];
        let mut counts = vec![0_usize; matrix.tests() * A::ALL.len()];
        for cell in self.iter() {
            counts.fill(0);
            for &class in cell {
                for test in matrix.marked(class) {
                    counts[test * A::ALL.len() + usize::from(matrix.code(class, test))] += 1;
                }
            }
            for (score, counts) in scores.iter_mut().zip(counts.chunks_exact_mut(A::ALL.len())) {
                counts[0] = cell.len() - counts.iter().sum::<usize>();
                let apart = counts.iter().map(|count| count * (cell.len() - count));
                score.pairs += apart.sum::<usize>() / 2;
                score.minority += cell.len() - counts.iter().max().unwrap_or(&0);
            }
        }
        scores
    }

    fn push(&mut self, cell: impl Iterator<Item = usize>) {
        let start = self.classes.len();
        self.classes.extend(cell);
        match self.classes.len() - start {
            0 | 1 => self.classes.truncate(start),
            size => self.sizes.push(size),
        }
    }
}
