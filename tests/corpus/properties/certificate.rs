//! Whatever the checker accepts, the oracle confirms.
//!
//! The input is a certificate. Random text is rarely a valid one, so input that does not start with
//! `{` is instead a code, whose true certificate then has some of its digits changed.

use misere::certificate::Certificate;
use misere::quotient::Search;
use misere::{Convention, HeapGame};

use super::{Reached, budget, claimed, decode};

pub fn check(data: &[u8]) -> Reached {
    let text = match data.first()? {
        b'{' => String::from_utf8(data.to_vec()).ok()?,
        _ => forged(data)?,
    };
    let certificate = Certificate::from_json(&text).ok()?;
    let written = certificate.to_json();
    assert_eq!(Certificate::from_json(&written).as_ref(), Ok(&certificate));
    certificate
        .verify(&budget())
        .ok()
        .filter(|found| found.is_valid())?;
    claimed::hold_against_the_oracle(&certificate)
}

fn forged(data: &[u8]) -> Option<String> {
    let (game, convention, max_heap, edits): (HeapGame, Convention, u8, &[u8]) = decode(data)?;
    let search = Search::heaps(&game)
        .convention(convention)
        .max_heap((max_heap % 24).into());
    let analysis = search.verify(false).run(&budget()).ok()?;
    let mut text = analysis.certificate().to_json().into_bytes();
    let mut digits: Vec<&mut u8> = text
        .iter_mut()
        .filter(|byte| byte.is_ascii_digit())
        .collect();
    for edit in edits.chunks_exact(2).take(3) {
        let place = usize::from(edit[0]) * digits.len() / 256;
        *digits[place] = b'0' + edit[1] % 10;
    }
    String::from_utf8(text).ok()
}
