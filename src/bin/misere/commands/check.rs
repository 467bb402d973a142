//! `misere check`.

use crate::context::Context;
use crate::failure::{Exit, Failure};

/// Not built yet
#[derive(Debug, clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(&self, _context: &Context) -> Result<Exit, Failure> {
        Err(Failure::bad_input("this command is not built yet"))
    }
}
