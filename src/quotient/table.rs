//! The quotient while it is being built.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::Quotient;
use crate::rules::Convention;

/// A quotient whose generators are parts: each part that the earlier ones do not generate.
///
/// Elements are numbered in the order that those generators reach them. The numbering thus depends
/// on the game alone, and what the first generators reach comes first.
#[derive(Clone, Debug)]
pub(super) struct Table {
    /// The part that is each generator.
    pub generators: Vec<usize>,
    /// `actions[g][x]` is `x` times generator `g`.
    pub actions: Vec<Vec<u32>>,
    /// For each element but the identity, its last generator and the element without it.
    pub last_step: Vec<(u32, u32)>,
    pub in_p: Vec<bool>,
    pub phi: Vec<u32>,
}

/// Some other numbering of a quotient's classes, from which a [`Table`] can be made.
pub(super) trait Classes {
    type Error;

    /// The class of the empty position.
    fn identity(&self) -> u32;

    /// The class reached by adding `part`.
    fn add(&mut self, class: u32, part: usize) -> Result<u32, Self::Error>;

    fn is_p(&self, class: u32) -> bool;
}

impl Table {
    /// The quotient of no parts.
    pub fn trivial(convention: Convention) -> Self {
        let in_p = vec![convention.terminal_outcome().is_p()];
        Self {
            generators: Vec::new(),
            actions: Vec::new(),
            last_step: vec![(0, 0)],
            in_p,
            phi: Vec::new(),
        }
    }

    /// The table of the parts below `parts`, and the element that each class became.
    pub fn generate<C: Classes>(
        classes: &mut C,
        parts: usize,
    ) -> Result<(Self, FxHashMap<u32, u32>), C::Error> {
        let mut table = Self::trivial(Convention::Misere);
        let mut reached = vec![classes.identity()];
        let mut element_of = FxHashMap::from_iter([(reached[0], 0)]);
        for part in 0..parts {
            let class = classes.add(reached[0], part)?;
            if !element_of.contains_key(&class) {
                let generator = table.generators.len() as u32;
                let mut action = Vec::new();
                while let Some(&from) = reached.get(action.len()) {
                    let product = classes.add(from, part)?;
                    action.push(*element_of.entry(product).or_insert_with(|| {
                        table.last_step.push((generator, action.len() as u32));
                        reached.push(product);
                        reached.len() as u32 - 1
                    }));
                }
                // The older generators commute with this one, so their new entries need no asking.
                for older in &mut table.actions {
                    for &(_, shorter) in &table.last_step[older.len()..] {
                        older.push(action[older[shorter as usize] as usize]);
                    }
                }
                table.generators.push(part);
                table.actions.push(action);
            }
            table.phi.push(element_of[&class]);
        }
        table.in_p = reached.iter().map(|&class| classes.is_p(class)).collect();
        Ok((table, element_of))
    }

    pub fn order(&self) -> usize {
        self.in_p.len()
    }

    /// Parts whose sum has the class `element`, the highest first.
    pub fn spell(&self, element: u32) -> impl Iterator<Item = usize> {
        let suffixes = successors(Some(element), |&rest| Some(self.last_step[rest as usize].1));
        suffixes
            .take_while(|&rest| rest != 0)
            .map(|rest| self.generators[self.last_step[rest as usize].0 as usize])
    }

    /// Every element times `element`.
    pub fn action_of(&self, element: u32) -> Vec<u32> {
        let mut products = Vec::with_capacity(self.order());
        products.push(element);
        for &(generator, shorter) in &self.last_step[1..] {
            products.push(self.actions[generator as usize][products[shorter as usize] as usize]);
        }
        products
    }

    pub fn into_quotient(self, convention: Convention) -> Quotient {
        Quotient::new(convention, self.actions, self.in_p, self.phi)
    }
}
