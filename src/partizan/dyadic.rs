//! Exact fractions whose denominator is a power of two.

use std::fmt;
use std::ops::Neg;

use crate::rules::SearchError;

/// An exact number of size at most 2<sup>63</sup> − 1, with a denominator of at most 2<sup>64</sup>.
///
/// ```
/// use misere::partizan::Dyadic;
///
/// let three_quarters = Dyadic::new(6, 8).unwrap();
/// assert_eq!(three_quarters.checked_add(Dyadic::from(1)).unwrap().to_string(), "7/4");
/// assert_eq!(Dyadic::new(1, 3), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Dyadic(
    /// The number times 2^64. At most `GREATEST` in size.
    i128,
);

const FRACTION_BITS: u32 = 64;
const UNIT: i128 = 1 << FRACTION_BITS;
/// The greatest number is whole, so the options of a number in range are in range too.
const GREATEST: i128 = i64::MAX as i128 * UNIT;

pub(super) const RANGE: &str =
    "a number is at most 2^63-1 in size, with a denominator of at most 2^64";

/// Turns the `None` of checked arithmetic into its error.
pub(super) fn exact<T>(result: Option<T>) -> Result<T, SearchError> {
    result.ok_or_else(|| {
        SearchError::Limit(format!(
            "overflow: {RANGE}, and a count of ups must be below 2^63"
        ))
    })
}

impl Dyadic {
    /// The number 0.
    pub const ZERO: Self = Self(0);

    /// The fraction, or `None` if it is out of range or its reduced denominator is no power of two.
    pub fn new(numerator: i128, denominator: u128) -> Option<Self> {
        let common = num_integer::gcd(numerator.unsigned_abs(), denominator).max(1);
        let denominator = Some(denominator / common).filter(|d| d.is_power_of_two())?;
        let scale = 1 << FRACTION_BITS.checked_sub(denominator.ilog2())?;
        Self::scaled((numerator / i128::try_from(common).ok()?).checked_mul(scale))
    }

    fn scaled(raw: Option<i128>) -> Option<Self> {
        raw.filter(|raw| (-GREATEST..=GREATEST).contains(raw))
            .map(Self)
    }

    /// The numerator, in lowest terms.
    pub fn numerator(self) -> i128 {
        self.0 >> self.spare_bits()
    }

    /// The denominator, in lowest terms.
    pub fn denominator(self) -> u128 {
        1 << (FRACTION_BITS - self.spare_bits())
    }

    /// The nearest floating-point number, for drawing.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }

    /// The sum, or `None` on overflow.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Self::scaled(self.0.checked_add(other.0))
    }

    /// The difference, or `None` on overflow.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(-other)
    }

    /// Half of the number, or `None` if the denominator would overflow.
    pub fn checked_half(self) -> Option<Self> {
        (self.0 % 2 == 0).then_some(Self(self.0 / 2))
    }

    fn spare_bits(self) -> u32 {
        self.0.trailing_zeros().min(FRACTION_BITS)
    }

    /// One over the denominator.
    pub(super) fn grain(self) -> Self {
        Self(1 << self.spare_bits())
    }

    /// The Left option of the number's canonical form.
    pub(super) fn left_option(self) -> Option<Self> {
        (self.0 > 0 || self.denominator() > 1).then(|| Self(self.0 - self.grain().0))
    }

    /// The next number up that can be represented.
    pub(super) fn successor(self) -> Option<Self> {
        self.checked_add(Self(1))
    }

    /// The simplest number from `low` to `high` inclusive, where `None` is no bound. Gives `None` if
    /// no number that can be represented lies there.
    pub(super) fn simplest(low: Option<Self>, high: Option<Self>) -> Option<Self> {
        let low = low.map_or(-GREATEST, |low| low.0);
        let high = high.map_or(GREATEST, |high| high.0);
        let (sign, low, high) = if high < 0 {
            (-1, -high, -low)
        } else {
            (1, low, high)
        };
        let rounded_up = |bits: u32| {
            let mask = (1 << bits) - 1;
            (low.max(0) + mask) & !mask
        };
        let mut candidates = (0..=FRACTION_BITS).rev().map(rounded_up);
        candidates
            .find(|&raw| raw <= high)
            .map(|raw| Self(sign * raw))
    }
}

impl From<i32> for Dyadic {
    fn from(integer: i32) -> Self {
        Self(i128::from(integer) * UNIT)
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator() {
            1 => self.numerator().fmt(f),
            denominator => f.pad(&format!("{}/{denominator}", self.numerator())),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
