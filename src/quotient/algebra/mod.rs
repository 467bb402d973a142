//! A quotient as an algebraist sees it: names, a presentation, its structure, and isomorphism.
//!
//! ```
//! use misere::quotient::{Search, algebra::BipartiteMonoid};
//! use misere::{Budget, HeapGame};
//!
//! let budget = Budget::default();
//! let quotient = Search::heaps(&HeapGame::nim()).max_heap(3).run(&budget)?.quotient;
//! assert_eq!(quotient.presentation().to_string(), "<a,b | a^2=1, b^3=b>");
//!
//! let published = BipartiteMonoid::new(&"<x,y | y^2=1, x^3=x>".parse()?, ["y", "x^2"], &budget)?;
//! assert!(quotient.monoid().is_isomorphic(&published, &budget)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bipartite;
mod isomorphism;
mod names;
mod presentation;
mod relations;
mod rewriting;
mod structure;

pub use bipartite::{BipartiteMonoid, MonoidError};
pub use names::Names;
pub use presentation::Presentation;
pub use structure::ElementPeriod;
