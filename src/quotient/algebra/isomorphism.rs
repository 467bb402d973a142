//! Whether two bipartite monoids are the same but for the names of their elements.

use std::hash::BuildHasher;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::BipartiteMonoid;
use crate::budget::{Budget, Exhausted};
use crate::quotient::Quotient;

/// Each round reads the whole multiplication table, and later ones seldom tell more apart.
const COLOUR_ROUNDS: usize = 3;

impl Quotient {
    /// Whether some bijection keeps products and P-classes. The games and conventions may differ.
    pub fn is_isomorphic(&self, other: &Self, budget: &Budget) -> Result<bool, Exhausted> {
        Ok(
            self.order() == other.order()
                && self.monoid().is_isomorphic(&other.monoid(), budget)?,
        )
    }
}

impl BipartiteMonoid {
    /// Whether some bijection keeps products and the set P.
    pub fn is_isomorphic(&self, other: &Self, budget: &Budget) -> Result<bool, Exhausted> {
        if (self.order(), self.p_count()) != (other.order(), other.p_count()) {
            return Ok(false);
        }
        budget.check(self.order() * (64 + 8 * self.actions.len()))?;
        let colours = [self.colours(budget)?, other.colours(budget)?];
        if !colours[0].iter().sorted().eq(colours[1].iter().sorted()) {
            return Ok(false);
        }
        let mut matching = Matching {
            from: self,
            to: other,
            colours,
            mapped: Vec::new(),
            image: vec![None; self.order()],
            is_image: vec![false; self.order()],
        };
        Ok(matching.assign(0, 0) && matching.complete(0, budget)?)
    }

    /// A number for each element that every isomorphism keeps.
    fn colours(&self, budget: &Budget) -> Result<Vec<u64>, Exhausted> {
        let mut colours: Vec<u64> = self.in_p.iter().map(|&is_p| is_p.into()).collect();
        for _ in 0..COLOUR_ROUNDS {
            let refine = |x: usize| {
                budget.check(0)?;
                let row = self.row(x as u32);
                let terms = row.iter().enumerate().map(|(y, &xy)| {
                    let xy = xy as usize;
                    let shape = u8::from(xy == x) | u8::from(xy == y) << 1;
                    mix(FxBuildHasher.hash_one((colours[y], colours[xy], shape)))
                });
                let own = FxBuildHasher.hash_one((colours[x], colours[row[x] as usize]));
                Ok(terms.fold(own, u64::wrapping_add))
            };
            colours = (0..self.order())
                .into_par_iter()
                .map(refine)
                .collect::<Result<_, _>>()?;
        }
        Ok(colours)
    }
}

/// Makes a hash far from linear, so that sums of different hashes differ.
fn mix(hash: u64) -> u64 {
    (hash ^ hash >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// An embedding of the submonoid of the first few generators.
struct Matching<'a> {
    from: &'a BipartiteMonoid,
    to: &'a BipartiteMonoid,
    colours: [Vec<u64>; 2],
    /// The elements that have an image, in the order in which they got it.
    mapped: Vec<usize>,
    image: Vec<Option<u32>>,
    is_image: Vec<bool>,
}

impl Matching<'_> {
    /// Tries each image for generator `g`, and then for the later ones.
    fn complete(&mut self, g: usize, budget: &Budget) -> Result<bool, Exhausted> {
        let Some(action) = self.from.actions.get(g) else {
            return Ok(true);
        };
        let (colour, before) = (self.colours[0][action[0] as usize], self.mapped.len());
        for candidate in 0..self.to.order() {
            if self.colours[1][candidate] != colour {
                continue;
            }
            budget.check(0)?;
            if self.extend(action, &self.to.row(candidate as u32))
                && self.complete(g + 1, budget)?
            {
                return Ok(true);
            }
            for x in self.mapped.drain(before..) {
                if let Some(image) = self.image[x].take() {
                    self.is_image[image as usize] = false;
                }
            }
        }
        Ok(false)
    }

    /// Makes `action` correspond to `image_action`. Each new element is an old one times a power of
    /// the new generator, so by commuting the earlier actions still correspond.
    fn extend(&mut self, action: &[u32], image_action: &[u32]) -> bool {
        let mut done = 0;
        while let Some(&x) = self.mapped.get(done) {
            let image = self.image[x];
            let fits = |image: u32| self.assign(action[x] as usize, image_action[image as usize]);
            if !image.is_some_and(fits) {
                return false;
            }
            done += 1;
        }
        true
    }

    fn assign(&mut self, x: usize, image: u32) -> bool {
        if let Some(known) = self.image[x] {
            return known == image;
        }
        let y = image as usize;
        let fits = !self.is_image[y]
            && self.from.in_p[x] == self.to.in_p[y]
            && self.colours[0][x] == self.colours[1][y];
        if fits {
            (self.image[x], self.is_image[y]) = (Some(image), true);
            self.mapped.push(x);
        }
        fits
    }
}
