//! The proof format for exact quotients, and its checker.

mod format;

pub(crate) use format::Subject;
pub use format::{Certificate, Claim, FormatError};

use crate::budget::{Budget, Exhausted};

/// What the checker found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// The claim that was checked, in words.
    pub statement: String,
    /// Why the certificate is rejected, if it is.
    pub flaw: Option<Flaw>,
}

impl Verification {
    /// Whether the certificate proves its claim.
    pub fn is_valid(&self) -> bool {
        self.flaw.is_none()
    }
}

/// Why a certificate does not prove its claim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct Flaw {
    /// The condition that fails, in words.
    pub reason: String,
}

impl Certificate {
    /// Checks the claim from the rules alone. A spent budget says nothing about the certificate.
    pub fn verify(&self, budget: &Budget) -> Result<Verification, Exhausted> {
        budget.check(0)?;
        let reason = "this version checks no claim, and so accepts none".to_owned();
        Ok(Verification {
            statement: format!("the quotient has order {}", self.order),
            flaw: Some(Flaw { reason }),
        })
    }
}
