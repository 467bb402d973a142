//! Depth-first search over positions of kinds, with the line of play in flat vectors.

use super::kinds::Kinds;
use super::memo::Memo;
use crate::budget::{Budget, Exhausted, Meter};
use crate::rules::{Convention, Outcome};

pub(super) struct Search<'a, M> {
    kinds: &'a Kinds,
    /// The key of each part of the universe.
    root_codes: Vec<u64>,
    pass_code: u64,
    /// Kind `k` has the moves `first_move[k]..first_move[k + 1]`.
    first_move: Vec<usize>,
    /// What each move adds to a key.
    changes: Vec<u64>,
    /// What each move leaves.
    pieces: Vec<&'a [u32]>,
    /// Kept apart from the many N-positions, since most probes are for these.
    p_positions: M,
    n_positions: M,
    /// The parts of each position on the line, one list after another.
    parts: Vec<u32>,
    line: Vec<Frame>,
    held: usize,
    meter: Meter,
}

/// A position on the line of play, and the next of its moves to try.
#[derive(Clone, Copy)]
struct Frame {
    key: u64,
    /// Where its parts start.
    start: usize,
    /// The place of the part that is played in.
    at: usize,
    next_move: usize,
}

impl<'a, M: Memo> Search<'a, M> {
    /// `held` is the memory that the caller already uses.
    pub(super) fn new(
        kinds: &'a Kinds,
        codes: Vec<u64>,
        convention: Convention,
        held: usize,
        budget: &Budget,
    ) -> Self {
        let (mut first_move, mut changes, mut pieces) = (vec![0], Vec::new(), Vec::new());
        for (kind, code) in codes.iter().enumerate() {
            for option in kinds.graph.options(kind) {
                changes.push(key_of(&codes, option).wrapping_sub(*code));
                pieces.push(option);
            }
            first_move.push(changes.len());
        }
        let mut ends = M::default();
        ends.insert(0, &[]);
        if let Some(pass) = kinds.pass.filter(|_| kinds.held) {
            ends.insert(codes[pass as usize], &[pass]);
        }
        let (p_positions, n_positions) = match convention.terminal_outcome() {
            Outcome::P => (ends, M::default()),
            Outcome::N => (M::default(), ends),
        };
        Self {
            kinds,
            root_codes: kinds
                .roots
                .iter()
                .map(|root| key_of(&codes, root))
                .collect(),
            pass_code: key_of(&codes, kinds.pass.as_slice()),
            first_move,
            changes,
            pieces,
            p_positions,
            n_positions,
            parts: Vec::new(),
            line: Vec::new(),
            held,
            meter: budget.meter(),
        }
    }

    /// Who wins a sum of the universe's parts, with the pass if there is one.
    pub(super) fn outcome(&mut self, sum: &[usize]) -> Result<Outcome, Exhausted> {
        let kinds = self.kinds;
        let codes = sum.iter().map(|&part| self.root_codes[part]);
        let key = codes.fold(self.pass_code, u64::wrapping_add);
        let spell = |list: &mut Vec<u32>| {
            let parts = sum.iter().flat_map(|&part| &kinds.roots[part]);
            parts
                .chain(&kinds.pass)
                .for_each(|&kind| kinds.add(list, 0, kind));
        };
        if self.n_positions.contains(key, spell) {
            return Ok(Outcome::N);
        }
        if self.p_positions.contains(key, spell) {
            return Ok(Outcome::P);
        }
        spell(&mut self.parts);
        let mut finished = self.enter(key, 0)?;
        while let Some(frame) = self.line.pop() {
            finished = match finished {
                Some(Outcome::P) => Some(self.record(frame.key, frame.start, Outcome::N)),
                _ => self.resume(frame)?,
            };
        }
        Ok(Outcome::p_if(finished == Some(Outcome::P)))
    }

    /// Takes up the position `parts[start..]`. It is N if a known P-position is one move away, and
    /// otherwise it joins the line.
    #[inline]
    fn enter(&mut self, key: u64, start: usize) -> Result<Option<Outcome>, Exhausted> {
        /// More than can be recorded between two checks, save when a long line unwinds.
        const HEADROOM: usize = 2048;
        self.meter.tick(|| {
            let more = HEADROOM + self.line.len();
            let line = size_of::<Frame>() * self.line.capacity() + 4 * self.parts.capacity();
            self.held + line + self.p_positions.peak_bytes(more) + self.n_positions.peak_bytes(more)
        })?;
        let parts = &self.parts[start..];
        for (at, &kind) in parts.iter().enumerate() {
            if parts.get(at + 1) == Some(&kind) {
                continue;
            }
            let moves = self.first_move[kind as usize]..self.first_move[kind as usize + 1];
            for (&change, played) in self.changes[moves.clone()].iter().zip(moves) {
                let spell = |list: &mut _| spell(self.kinds, parts, at, self.pieces[played], list);
                if self.p_positions.contains(key.wrapping_add(change), spell) {
                    return Ok(Some(self.record(key, start, Outcome::N)));
                }
            }
        }
        let next_move = self.first_move[self.parts[start] as usize];
        self.line.push(Frame {
            key,
            start,
            at: start,
            next_move,
        });
        Ok(None)
    }

    /// Goes on to the next option of the last position that is not known to be N.
    #[inline]
    fn resume(&mut self, mut frame: Frame) -> Result<Option<Outcome>, Exhausted> {
        let parts = &self.parts[frame.start..];
        loop {
            let (kind, at) = (self.parts[frame.at], frame.at - frame.start);
            for played in frame.next_move..self.first_move[kind as usize + 1] {
                let key = frame.key.wrapping_add(self.changes[played]);
                let pieces = self.pieces[played];
                let spell = |list: &mut _| spell(self.kinds, parts, at, pieces, list);
                if self.n_positions.contains(key, spell) {
                    continue;
                }
                if self.p_positions.contains(key, spell) {
                    return Ok(Some(self.record(frame.key, frame.start, Outcome::N)));
                }
                frame.next_move = played + 1;
                self.line.push(frame);
                let end = self.parts.len();
                self.parts.extend_from_within(frame.start..frame.at);
                self.parts.extend_from_within(frame.at + 1..end);
                for &piece in pieces {
                    self.kinds.add(&mut self.parts, end, piece);
                }
                return self.enter(key, end);
            }
            let Some(next) = parts.iter().position(|&other| other > kind) else {
                return Ok(Some(self.record(frame.key, frame.start, Outcome::P)));
            };
            frame.at = frame.start + next;
            frame.next_move = self.first_move[parts[next] as usize];
        }
    }

    /// Remembers the outcome of the last position, and takes its parts off the line.
    #[inline]
    fn record(&mut self, key: u64, start: usize, outcome: Outcome) -> Outcome {
        let set = match outcome {
            Outcome::P => &mut self.p_positions,
            Outcome::N => &mut self.n_positions,
        };
        set.insert(key, &self.parts[start..]);
        self.parts.truncate(start);
        outcome
    }
}

fn key_of(codes: &[u64], parts: &[u32]) -> u64 {
    parts
        .iter()
        .fold(0, |key, &kind| key.wrapping_add(codes[kind as usize]))
}

/// Writes the position in which `parts[at]` has become `pieces`.
fn spell(kinds: &Kinds, parts: &[u32], at: usize, pieces: &[u32], list: &mut Vec<u32>) {
    list.extend(parts[..at].iter().chain(&parts[at + 1..]));
    for &piece in pieces {
        kinds.add(list, 0, piece);
    }
}
