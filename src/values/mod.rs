//! Nim values and their periods.
//!
//! ```
//! use misere::values::Search;
//! use misere::{Budget, HeapGame};
//!
//! let kayles = Search::new(&HeapGame::kayles()).run(&Budget::default());
//! assert_eq!(kayles.period().map(|found| (found.period, found.from)), Some((12, 71)));
//! assert_eq!(kayles.value(1_000_000_000_000_000_000), Some(1));
//! ```

mod heaps;
mod mex;
mod parts;

pub use heaps::{HeapValues, Method, Search};
pub use parts::nim_values;
