//! Limits on long work: time, memory, a cancel flag, and a progress callback.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How much a computation may spend. Clones share the deadline and the cancel flag.
///
/// ```
/// use std::time::Duration;
/// use misere::Budget;
///
/// let budget = Budget::default().with_timeout(Duration::from_secs(5)).with_max_memory(1 << 30);
/// assert!(budget.check(1 << 20).is_ok());
/// assert!(budget.check(1 << 31).is_err());
/// ```
#[derive(Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    max_memory: usize,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<Arc<ProgressCallback>>,
}

type ProgressCallback = dyn Fn(Progress<'_>) + Send + Sync;

/// The limit that ended a computation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Exhausted {
    /// The deadline passed.
    #[error("the time limit was reached")]
    Time,
    /// The working memory would pass its limit.
    #[error("the memory limit was reached")]
    Memory,
    /// The cancel flag was raised.
    #[error("the run was interrupted")]
    Cancelled,
}

/// How far a computation has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What `done` counts, such as `"heap"`.
    pub unit: &'a str,
    /// Units finished.
    pub done: u64,
    /// Units in all, when that is known.
    pub total: Option<u64>,
}

impl Default for Budget {
    /// No time limit, and [`Budget::DEFAULT_MAX_MEMORY`].
    fn default() -> Self {
        Self {
            deadline: None,
            max_memory: Self::DEFAULT_MAX_MEMORY,
            cancel: None,
            progress: None,
        }
    }
}

impl Budget {
    /// 4 GiB, or the whole address space where that is smaller.
    pub const DEFAULT_MAX_MEMORY: usize = (1_usize << 30).saturating_mul(4);

    /// Ends the work `timeout` from now.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.deadline = Instant::now().checked_add(timeout);
        self
    }

    /// Removes the deadline, and keeps the other limits.
    #[must_use]
    pub fn without_timeout(mut self) -> Self {
        self.deadline = None;
        self
    }

    /// Bounds the working memory, which each engine estimates from the size of its tables.
    #[must_use]
    pub fn with_max_memory(mut self, bytes: usize) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Ends the work soon after `flag` becomes true.
    #[must_use]
    pub fn with_cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Calls `callback` now and then, possibly from several threads.
    #[must_use]
    pub fn with_progress(
        mut self,
        callback: impl Fn(Progress<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.progress = Some(Arc::new(callback));
        self
    }

    /// The bound on working memory, in bytes.
    pub fn max_memory(&self) -> usize {
        self.max_memory
    }

    /// Whether work that holds `bytes` of memory may go on.
    pub fn check(&self, bytes: usize) -> Result<(), Exhausted> {
        if self
            .cancel
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
        {
            Err(Exhausted::Cancelled)
        } else if bytes > self.max_memory {
            Err(Exhausted::Memory)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Err(Exhausted::Time)
        } else {
            Ok(())
        }
    }

    /// The budget for checking a result whose search has ended: no deadline, and no cancel flag if
    /// that is what ended the search.
    pub(crate) fn for_finishing(&self) -> Self {
        let cancel = self
            .cancel
            .clone()
            .filter(|flag| !flag.load(Ordering::Relaxed));
        Self {
            deadline: None,
            cancel,
            ..self.clone()
        }
    }

    pub(crate) fn report(&self, unit: &str, done: u64, total: Option<u64>) {
        if let Some(callback) = &self.progress {
            callback(Progress { unit, done, total });
        }
    }

    pub(crate) fn meter(&self) -> Meter {
        Meter {
            budget: self.clone(),
            ticks: 0,
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("deadline", &self.deadline)
            .field("max_memory", &self.max_memory)
            .finish_non_exhaustive()
    }
}

/// Checks a budget from an inner loop, where reading the clock at every step would cost too much.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    budget: Budget,
    ticks: u32,
}

impl Meter {
    const TICKS_PER_CHECK: u32 = 1024;

    /// Counts one small step. `bytes` gives the memory in use, and is called only now and then.
    #[inline]
    pub(crate) fn tick(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Exhausted> {
        let due = self.ticks.is_multiple_of(Self::TICKS_PER_CHECK);
        self.ticks = self.ticks.wrapping_add(1);
        if due {
            self.budget.check(bytes())
        } else {
            Ok(())
        }
    }

    /// Counts the making of something of `size` bytes, with `held` in use. A large thing counts as
    /// several steps, or a few of them would overrun the budget between two checks.
    pub(crate) fn charge(
        &mut self,
        size: usize,
        held: impl Fn() -> usize,
    ) -> Result<(), Exhausted> {
        const BYTES_PER_STEP: usize = 256;
        (0..=size / BYTES_PER_STEP).try_for_each(|_| self.tick(&held))
    }
}
