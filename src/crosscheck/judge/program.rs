//! A child process that answers one line with another, and that cannot make its caller wait for ever.
//!
//! Each pipe has a thread of its own, so no read or write here can block. The threads end when the
//! pipes close.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::budget::{Budget, Exhausted};

/// The longest line that a judged program may answer with, in bytes.
pub const MAX_REPLY_BYTES: usize = 1 << 16;

/// How much of the end of its standard error is kept.
const KEPT_ERROR_BYTES: usize = 1024;
/// How often a wait looks at the budget.
const POLL: Duration = Duration::from_millis(5);
/// How long it has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(250);

/// What came of a question.
pub(super) enum Reply {
    Line(String),
    /// The start of a line that is over [`MAX_REPLY_BYTES`].
    TooLong(String),
    Silence,
    /// Its output ended. The status is there if the program ended too.
    Ended(Option<ExitStatus>),
}

pub(super) struct Program {
    /// `None` once it has been stopped.
    child: Option<Child>,
    questions: Option<Sender<String>>,
    replies: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Vec<u8>>>,
    /// Closes when all of standard error has been read.
    errors_read: Receiver<()>,
}

impl Program {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        // In a group of its own, so that whatever it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.stderr(Stdio::piped()).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (questions, to_write) = mpsc::channel::<String>();
        // With no room in the channel, a flood of lines waits in the pipe and not in our memory.
        let (heard, replies) = mpsc::sync_channel(0);
        let (reading_errors, errors_read) = mpsc::channel();
        let errors = Arc::default();
        let program = Self {
            child: Some(child),
            questions: Some(questions),
            replies,
            errors: Arc::clone(&errors),
            errors_read,
        };
        let (Some(mut input), Some(output), Some(error_output)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        thread::Builder::new().spawn(move || {
            (to_write.iter()).try_for_each(|line| input.write_all(line.as_bytes()))
        })?;
        thread::Builder::new()
            .spawn(move || lines(output).try_for_each(|line| heard.send(line)))?;
        thread::Builder::new().spawn(move || {
            keep_end(error_output, &errors);
            drop(reading_errors);
        })?;
        Ok(program)
    }

    pub fn is_running(&self) -> bool {
        self.child.is_some()
    }

    /// Writes `question` and waits for a line. If no whole line comes, the program is stopped.
    pub fn ask(
        &mut self,
        question: &str,
        limit: Duration,
        budget: &Budget,
    ) -> Result<Reply, Exhausted> {
        if let Some(questions) = &self.questions {
            // A program that has closed its input is still judged by what it writes.
            let _ = questions.send(format!("{question}\n"));
        }
        let asked = Instant::now();
        loop {
            match self.replies.recv_timeout(POLL) {
                Ok(bytes) => {
                    let text = String::from_utf8_lossy(&bytes).trim().to_owned();
                    if bytes.len() <= MAX_REPLY_BYTES {
                        return Ok(Reply::Line(text));
                    }
                    self.stop(Duration::ZERO);
                    return Ok(Reply::TooLong(text));
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(Reply::Ended(self.stop(GRACE))),
                // It may have ended and left its output open in a child of its own.
                Err(RecvTimeoutError::Timeout) if asked.elapsed() >= limit => {
                    let status = self.stop(Duration::ZERO);
                    return Ok(status.map_or(Reply::Silence, |_| Reply::Ended(status)));
                }
                Err(RecvTimeoutError::Timeout) => budget.check(0)?,
            }
        }
    }

    /// The last line that it wrote to standard error.
    pub fn last_error(&self) -> Option<String> {
        // Either result means that there is no more to wait for.
        let _ = self.errors_read.recv_timeout(GRACE);
        let errors = self.errors.lock().ok()?;
        let text = String::from_utf8_lossy(&errors);
        text.trim().lines().last().map(str::to_owned)
    }

    /// Ends the program and its process group. Gives its status if it ended by itself in `grace`.
    fn stop(&mut self, grace: Duration) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        self.questions = None;
        let closed = Instant::now();
        let status = loop {
            match child.try_wait() {
                Ok(None) if closed.elapsed() < grace => thread::sleep(POLL),
                status => break status.ok().flatten(),
            }
        };
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&child),
            rustix::process::Signal::KILL,
        );
        let _ = child.kill();
        let _ = child.wait();
        status
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.stop(GRACE);
    }
}

/// The lines of `output`, each cut off just past [`MAX_REPLY_BYTES`].
fn lines(output: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let mut limited = output.by_ref().take(MAX_REPLY_BYTES as u64 + 1);
        (limited.read_until(b'\n', &mut line).ok()? > 0).then_some(line)
    })
}

/// Reads all of `source`, and keeps only the end of it.
fn keep_end(source: impl Read, kept: &Mutex<Vec<u8>>) {
    for line in lines(source) {
        let Ok(mut kept) = kept.lock() else { return };
        kept.extend(line);
        let excess = kept.len().saturating_sub(KEPT_ERROR_BYTES);
        kept.drain(..excess);
    }
}
