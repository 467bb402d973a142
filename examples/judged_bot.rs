//! A bot under the judge: `cargo run --example judged_bot`.
//!
//! With the argument `play` this program is the bot, and uses nothing from `misere`. Without it, it
//! starts itself as the bot and judges that. The command line does the same for a bot in any language:
//!
//! ```text
//! misere judge nim --max-heap 7 --position-heaps 4 -- target/debug/examples/judged_bot play
//! ```

use std::error::Error;
use std::process::Command;
use std::{env, io};

use misere::crosscheck::Crosscheck;
use misere::{Convention, HeapGame};

/// Whether the player to move loses misère Nim.
fn is_lost(heaps: &[u64]) -> bool {
    let only_ones = heaps.iter().all(|&heap| heap <= 1);
    heaps.iter().fold(0, |sum, heap| sum ^ heap) == u64::from(only_ones)
}

/// The heaps after a winning move, or else after the first legal one.
fn reply(heaps: &[u64]) -> Option<Vec<u64>> {
    let mut options = (0..heaps.len()).flat_map(|at| {
        (0..heaps[at]).map(move |size| [&heaps[..at], &[size], &heaps[at + 1..]].concat())
    });
    let first = options.clone().next();
    options.find(|option| is_lost(option)).or(first)
}

/// Reads a position from each line, and answers it with a line.
fn play() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        let heaps: Result<Vec<u64>, _> = line?.split_whitespace().map(str::parse).collect();
        let after = reply(&heaps?).ok_or("the game is over")?;
        let after: Vec<String> = after.iter().map(u64::to_string).collect();
        println!("{}", after.join(" "));
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    if env::args().any(|argument| argument == "play") {
        return play();
    }
    let mut bot = Command::new(env::current_exe()?);
    bot.arg("play");
    let nim = Crosscheck::new(HeapGame::nim(), 1..=7).max_parts(4);

    let report = nim.judge(&mut bot, str::parse)?;
    report.assert_passed();
    println!("{report}\n");

    // The same bot does not know normal play.
    let report = nim
        .convention(Convention::Normal)
        .judge(&mut bot, str::parse)?;
    assert!(!report.passed());
    println!("{report}");
    Ok(())
}
