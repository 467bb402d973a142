//! What a move is: the ruleset traits, positions, conventions, and the built-in games.
//!
//! This is the only code that the oracle, the engines and the certificate checker share.

mod any;
mod error;
mod game;
pub(crate) mod heap;
mod outcome;
pub mod partizan;
mod position;
mod ruleset;
mod table;

pub use any::{AnyPart, AnyRuleset};
pub use error::{MAX_DEPTH, MAX_MOVES, ParseError, SearchError};
pub use game::{Game, Pass, Sums, WithPass};
pub use heap::{HeapGame, Period};
pub use outcome::{Convention, Outcome};
pub use position::{Move, Position};
pub(crate) use ruleset::HeapView;
pub use ruleset::Ruleset;
pub(crate) use table::Graph;
pub use table::PartTable;
