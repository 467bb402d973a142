//! The ways in which code under test can fail to answer.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::budget::Exhausted;
use crate::rules::SearchError;

/// Why an engine or a function gave no answer.
#[derive(Clone)]
pub(super) enum Refusal {
    /// It does not apply, or ran out of room. This is counted.
    Declined(String),
    /// It failed on rules that are known to be sound. This is a disagreement.
    Broken(String),
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self::Declined(reason.to_owned())
    }
}

impl From<Exhausted> for Refusal {
    fn from(limit: Exhausted) -> Self {
        Self::Declined(limit.to_string())
    }
}

impl From<SearchError> for Refusal {
    fn from(error: SearchError) -> Self {
        if error.is_exhaustion() || matches!(error, SearchError::Limit(_)) {
            Self::Declined(error.to_string())
        } else {
            Self::Broken(error.to_string())
        }
    }
}

/// Runs code under test. A panic is caught, so that the report can name the position.
pub(super) fn guarded<T>(call: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|payload| {
        let message = (payload.downcast_ref::<String>().map(String::as_str))
            .or_else(|| payload.downcast_ref::<&str>().copied());
        Refusal::Broken(format!("a panic: {}", message.unwrap_or("with no message")))
    })?
}

/// A user's answer, which may be `None` to decline.
pub(super) fn answered<T>(answer: impl Into<Option<T>>) -> Result<T, Refusal> {
    Ok(answer.into().ok_or("it returned None")?)
}
