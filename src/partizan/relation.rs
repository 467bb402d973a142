//! How two games compare.

use std::fmt;

use serde::{Serialize, Serializer};

/// How one game stands to another, as Left sees it. It is written `=`, `<`, `>` or `||`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// Either may replace the other in any sum.
    Equal,
    /// The first is never better for Left, and is sometimes worse.
    Less,
    /// The first is never worse for Left, and is sometimes better.
    Greater,
    /// Each is better for Left in some sum.
    Incomparable,
}

impl Relation {
    pub(super) const fn new(at_least: bool, at_most: bool) -> Self {
        match (at_least, at_most) {
            (true, true) => Self::Equal,
            (true, false) => Self::Greater,
            (false, true) => Self::Less,
            (false, false) => Self::Incomparable,
        }
    }

    /// Whether the first game is greater than or equal to the second.
    pub const fn is_at_least(self) -> bool {
        matches!(self, Self::Equal | Self::Greater)
    }

    /// Whether the first game is less than or equal to the second.
    pub const fn is_at_most(self) -> bool {
        matches!(self, Self::Equal | Self::Less)
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["=", "<", ">", "||"][*self as usize])
    }
}

impl Serialize for Relation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
