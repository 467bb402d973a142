//! The games that have a name of their own: a number, plus ups, plus a nimber.

use std::fmt;
use std::ops::Neg;

use itertools::{Either, Itertools};

use super::Dyadic;
use crate::rules::SearchError;
use crate::rules::partizan::Player;

/// The largest nimber whose options an engine will list.
pub const MAX_LISTED_NIMBER: u64 = 1024;

/// The canonical form of `number + ups·↑ + *star`, without its tree, which may be enormous.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Atom {
    pub number: Dyadic,
    /// Never `i64::MIN`.
    pub ups: i64,
    pub star: u64,
}

impl From<Dyadic> for Atom {
    fn from(number: Dyadic) -> Self {
        Self::new(number, 0, 0)
    }
}

impl Neg for Atom {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.number, -self.ups, self.star)
    }
}

impl Atom {
    pub const fn new(number: Dyadic, ups: i64, star: u64) -> Self {
        Self { number, ups, star }
    }

    pub const fn nimber(star: u64) -> Self {
        Self::new(Dyadic::ZERO, 0, star)
    }

    pub fn is_number(self) -> bool {
        self.ups == 0 && self.star == 0
    }

    pub fn checked_add(self, other: Self) -> Option<Self> {
        let ups = self.ups.checked_add(other.ups).filter(|&n| n != i64::MIN)?;
        let number = self.number.checked_add(other.number)?;
        Some(Self::new(number, ups, self.star ^ other.star))
    }

    /// The order of normal play.
    pub fn at_most(self, other: Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        match i128::from(other.ups) - i128::from(self.ups) {
            ..0 => false,
            0 => self.star == other.star,
            1 => self.star ^ other.star != 1,
            2.. => true,
        }
    }

    /// The options of `player` in the canonical form.
    pub fn options(self, player: Player) -> impl Iterator<Item = Self> {
        let seen = move |atom: Self| player.orient(atom, -atom)[0];
        let Self { number, ups, star } = seen(self);
        let stars = |count| Either::Left((0..count).map(move |star| Self::new(number, 0, star)));
        let only = |option: Option<Self>| Either::Right(option.into_iter());
        let options = match (ups, star) {
            (0, 0) => only(number.left_option().map(Self::from)),
            (0, _) => stars(star),
            (1, 1) => stars(2),
            (1.., _) => stars(1),
            (..0, _) => only(Some(Self::new(number, ups + 1, star ^ 1))),
        };
        options.map(seen)
    }

    /// Refuses a nimber with too many options to list.
    pub fn check_listable(self) -> Result<(), SearchError> {
        if self.ups == 0 && self.star > MAX_LISTED_NIMBER {
            return Err(SearchError::Limit(format!(
                "this needs the options of {self}, and the largest nimber whose options are listed is *{MAX_LISTED_NIMBER}"
            )));
        }
        Ok(())
    }

    /// The atom whose canonical form has exactly these options, in any order, if there is one.
    pub fn with_options(left: &[Self], right: &[Self]) -> Option<Self> {
        let one = Dyadic::from(1);
        let up_star = Self::new(Dyadic::ZERO, 1, 1);
        let candidate = match (left, right) {
            ([], []) => Self::default(),
            ([below], []) => below.number.checked_add(one)?.into(),
            ([], [above]) => above.number.checked_sub(one)?.into(),
            ([below], [above]) if below.number != above.number => {
                let gap = above.number.checked_sub(below.number)?;
                below.number.checked_add(gap.checked_half()?)?.into()
            }
            ([base, ..], _) if left.len() == right.len() && right.contains(base) => {
                Self::new(base.number, 0, left.len() as u64)
            }
            ([base, ..], [above]) if left.len() == 2 || base.is_number() => {
                above.checked_add(up_star)?
            }
            ([below], _) => below.checked_add(-up_star)?,
            _ => return None,
        };
        let agrees = |player, options: &[Self]| {
            let expected = candidate.options(player).take(options.len() + 1);
            expected.sorted().eq(options.iter().copied().sorted())
        };
        (agrees(Player::Left, left) && agrees(Player::Right, right)).then_some(candidate)
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.number != Dyadic::ZERO || self.is_number() {
            write!(f, "{}", self.number)?;
        }
        let arrow = if self.ups > 0 { "^" } else { "v" };
        match self.ups.unsigned_abs() {
            count @ 0..=2 => f.write_str(&arrow.repeat(count as usize))?,
            count => write!(f, "{arrow}{count}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => f.write_str("*"),
            star => write!(f, "*{star}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    /// An atom that goes unrecognised is interned a second time, and equal values then differ.
    #[test]
    fn an_atom_is_known_by_its_options_in_every_order() {
        for (number, ups, star) in iproduct!(-1..=1_i32, -3..=3, 0..=4) {
            let atom = Atom::new(number.into(), ups, star);
            let [left, right] = Player::BOTH.map(|player| {
                let options = atom.options(player).collect_vec();
                options
                    .iter()
                    .copied()
                    .permutations(options.len())
                    .collect_vec()
            });
            for (left, right) in iproduct!(&left, &right) {
                assert_eq!(Atom::with_options(left, right), Some(atom));
            }
        }
    }
}
