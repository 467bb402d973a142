//! Growing a quotient late in a long game, without a level for each part.
//!
//! Only the essential parts get levels. Each other part is taken to be an *alias* of a sum of those,
//! as it was before. That is a conjecture until the closure has passed every part; the first part
//! that fails becomes essential, and the slices are made again.

use super::closure::Closure;
use super::engine::{Engine, Mode, Shifts};
use super::options::{self, OptionClasses};
use super::slices::{Stop, Sum};
use super::table::Table;
use crate::budget::Exhausted;

impl Engine<'_> {
    /// Adds the next part, or says that this cannot be done with aliases.
    pub(super) fn grow_with_aliases(&mut self) -> Result<bool, Exhausted> {
        let (exact_parts, exact_height) = (self.spelling.len(), self.tower.height());
        self.essential.extend(
            self.table
                .generators
                .iter()
                .filter(|&&part| part >= exact_parts),
        );
        self.essential.push(self.table.phi.len());
        let mut aliases = self.table.clone();
        aliases.phi.push(0);
        loop {
            self.essential.sort_unstable();
            self.essential.dedup();
            let table = self.table_from(&aliases);
            self.tower.truncate(exact_height);
            aliases = match table {
                Ok(table) if table.order() <= Closure::MAX_ORDER => table,
                Err(Stop::Budget(limit)) => return Err(limit),
                // What is large or infinite may be the conjectured game and not the real one.
                _ => return Ok(false),
            };
            match self.confirm(&mut aliases)? {
                Ok(mode) => {
                    (self.table, self.mode) = (aliases, mode);
                    return Ok(true);
                }
                Err(failed) => self.essential.push(failed),
            }
        }
    }

    /// The quotient of the game in which each part that is not essential is what `aliases` spells.
    fn table_from(&mut self, aliases: &Table) -> Result<Table, Stop> {
        let mut spelling = self.spelling.clone();
        for (part, &value) in aliases.phi.iter().enumerate().skip(spelling.len()) {
            let sum: Sum = if self.essential.binary_search(&part).is_ok() {
                self.tower.push(
                    part,
                    options::as_sums(self.subject, part, &spelling, self.budget)?,
                )?;
                self.tower.extend()?;
                Sum::from_elem(self.tower.height() as u16, 1)
            } else {
                aliases
                    .spell(value)
                    .flat_map(|generator| &spelling[generator])
                    .copied()
                    .collect()
            };
            spelling.push(sum);
        }
        let mut shifts = Shifts {
            tower: &mut self.tower,
            spelling: &spelling,
        };
        Ok(Table::generate(&mut shifts, spelling.len())?.0)
    }

    /// The closure of `table` if every part passes it, and otherwise the first part that fails.
    /// Later aliases that fail are mended where that is possible, to save rounds.
    fn confirm(&self, table: &mut Table) -> Result<Result<Mode, usize>, Exhausted> {
        let mut closure = Closure::new(table, self.budget, self.tower.bytes())?;
        let mut classes = OptionClasses::default();
        let has_level = |part: &usize| {
            *part < self.spelling.len() || self.essential.binary_search(part).is_ok()
        };
        let live = (0..table.phi.len()).filter(|&part| options::has_move(self.subject, part));
        let (levels, others): (Vec<usize>, Vec<usize>) = live.partition(has_level);
        let mut first_failure = None;
        // The levels go first, so that each alias is tested beside all of them.
        for part in levels.into_iter().chain(others) {
            self.budget.check(0)?;
            let losing = closure.losing(&classes.of(self.subject, part, &table.phi, &closure));
            if !closure.admit(table.phi[part], &losing)? {
                first_failure.get_or_insert(part);
                match closure.place(&losing)? {
                    Some(value) if table.spell(value).all(|generator| generator < part) => {
                        table.phi[part] = value
                    }
                    _ => break,
                }
                classes = OptionClasses::default();
            }
        }
        Ok(first_failure.map_or(Ok(Mode::Closure(closure, classes)), Err))
    }
}
