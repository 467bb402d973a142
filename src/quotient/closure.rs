//! Deciding whether a new part leaves the quotient as it is, without giving it a level.
//!
//! A position X is *stuck* beside a class g if no move in X, with g added, lands in P. A value for the
//! new part is right when no move joins two P-positions, and every non-empty position that is stuck
//! beside the identity is in P.

use fixedbitset::FixedBitSet;

use super::table::Table;
use crate::budget::{Budget, Exhausted};

/// The multiplication table, and which classes hold a stuck position beside which.
#[derive(Debug)]
pub(super) struct Closure {
    order: usize,
    products: Vec<u16>,
    /// For each class x, the classes g with x * g in P.
    p_rows: Vec<FixedBitSet>,
    /// For each class x, the classes beside which some non-empty position of class x is stuck.
    stuck: Vec<FixedBitSet>,
    budget: Budget,
}

impl Closure {
    /// The tables are square, and past this order slices are the cheaper way.
    pub const MAX_ORDER: usize = 4200;

    /// The closure of no parts. `held` is the memory in use besides.
    pub fn new(table: &Table, budget: &Budget, held: usize) -> Result<Self, Exhausted> {
        let order = table.order();
        budget.check(held + 3 * order * order)?;
        let mut products = Vec::with_capacity(order * order);
        let mut p_rows = Vec::with_capacity(order);
        for element in 0..order {
            let action = table.action_of(element as u32);
            products.extend(action.iter().map(|&product| product as u16));
            let mut row = FixedBitSet::with_capacity(order);
            row.extend((0..order).filter(|&other| table.in_p[action[other] as usize]));
            p_rows.push(row);
        }
        let stuck = vec![FixedBitSet::with_capacity(order); order];
        Ok(Self {
            order,
            products,
            p_rows,
            stuck,
            budget: budget.clone(),
        })
    }

    pub fn order(&self) -> usize {
        self.order
    }

    /// The product of `a` and `b` is at `a * order + b`.
    pub fn products(&self) -> &[u16] {
        &self.products
    }

    /// The classes beside which a part with options of these classes has no winning move.
    pub fn losing(&self, options: &FixedBitSet) -> FixedBitSet {
        let mut losing = FixedBitSet::with_capacity(self.order);
        options
            .ones()
            .for_each(|option| losing.union_with(&self.p_rows[option]));
        losing.toggle_range(..);
        losing
    }

    /// Adds a part if some class fits it, and gives that class. At most one can.
    pub fn place(&mut self, losing: &FixedBitSet) -> Result<Option<u32>, Exhausted> {
        let candidates: Vec<usize> = (0..self.order)
            .filter(|&value| self.p_rows[value].is_subset(losing))
            .collect();
        if let Some(&value) = candidates
            .iter()
            .find(|&&value| losing.is_subset(&self.stuck[value]))
        {
            return Ok(Some(value as u32));
        }
        for value in candidates {
            if self.admit(value as u32, losing)? {
                return Ok(Some(value as u32));
            }
        }
        Ok(None)
    }

    /// Adds a part of class `value` if that fits it, and otherwise changes nothing.
    pub fn admit(&mut self, value: u32, losing: &FixedBitSet) -> Result<bool, Exhausted> {
        let value = value as usize;
        if !self.p_rows[value].is_subset(losing) {
            return Ok(false);
        }
        // An old position does all that the new part could.
        if losing.is_subset(&self.stuck[value]) {
            return Ok(true);
        }
        // One copy, alone or added to an old position, refutes most wrong values.
        let refutes =
            |x: usize| (x == 0 || self.stuck[x].contains(value)) && !self.p_rows[value].contains(x);
        if losing.ones().any(refutes) {
            return Ok(false);
        }
        self.budget.check(0)?;
        let before = self.stuck.clone();
        self.close(value, losing);
        let fits =
            (0..self.order).all(|x| !self.stuck[x].contains(0) || self.p_rows[0].contains(x));
        if !fits {
            self.stuck = before;
        }
        Ok(fits)
    }

    /// If X is stuck beside `value * g`, and the part is losing beside `x * g`, then X plus the
    /// part is stuck beside `g`.
    fn close(&mut self, value: usize, losing: &FixedBitSet) {
        let order = self.order;
        let row = |x: usize| &self.products[x * order..(x + 1) * order];
        let mut quotients = vec![Vec::new(); order];
        (0..order).for_each(|g| quotients[usize::from(row(value)[g])].push(g));
        self.stuck[value].union_with(losing);
        let mut pending = Vec::new();
        for x in 0..order {
            pending.extend(self.stuck[x].ones().map(|beside| (x, beside)));
            while let Some((x, beside)) = pending.pop() {
                let grown = usize::from(row(value)[x]);
                for &g in &quotients[beside] {
                    if losing.contains(row(x)[g].into()) && !self.stuck[grown].put(g) {
                        pending.push((grown, g));
                    }
                }
            }
        }
    }
}
