//! The `misere` command line.

mod commands;
mod context;
mod failure;
mod files;
mod input;
mod report;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use context::Context;

/// Tells who wins a combinatorial game, and proves it.
#[derive(Debug, Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  misere solve nim 1 3 5 7 --explain
  misere quotient kayles
  misere tables

Exit codes: 0 answered, 1 a check failed, 2 bad input, 3 the budget ran out."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

fn main() -> ExitCode {
    let Cli { command, context } = Cli::parse();
    let exit = command
        .run(&context)
        .unwrap_or_else(|failure| context.fail(&failure));
    ExitCode::from(exit as u8)
}
