//! Standard output for results that may come a million a second, or one an hour.
//!
//! A flood must be buffered, and a trickle must not sit in the buffer. So text collects until
//! there is a pipeful, and a second thread writes out whatever has waited.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

/// What a pipe holds on Linux; larger writes save nothing.
const PIPEFUL: usize = 1 << 16;

/// The longest that text waits: too short for a person to notice.
const PATIENCE: Duration = Duration::from_millis(40);

/// Buffered standard output that never lags. It only ever writes whole appended pieces.
pub struct Stream {
    pending: Arc<Mutex<Pending>>,
    pieces: u64,
    /// Whether the second thread is running.
    watched: bool,
}

#[derive(Default)]
struct Pending {
    text: Vec<u8>,
    /// What the second thread met, kept for the first to report.
    error: Option<io::Error>,
}

impl Stream {
    pub fn new() -> Self {
        Self {
            pending: Arc::default(),
            pieces: 0,
            watched: false,
        }
    }

    /// Lets `write` add a piece of text. This blocks while the reader is behind.
    pub fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        self.pieces += 1;
        // A single answer does not pay for a thread.
        if self.pieces == 2 {
            let pending = Arc::downgrade(&self.pending);
            self.watched = std::thread::Builder::new()
                .spawn(move || watch(&pending))
                .is_ok();
        }
        let mut pending = lock(&self.pending);
        write(&mut pending.text);
        if !self.watched || pending.text.len() >= PIPEFUL || pending.error.is_some() {
            pending.flush()?;
        }
        Ok(())
    }

    /// Writes out whatever is still buffered.
    pub fn finish(self) -> io::Result<()> {
        lock(&self.pending).flush()
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // A command that is failing for another reason still hands over what it found.
        let _ = lock(&self.pending).flush();
    }
}

impl Pending {
    fn flush(&mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let written = match self.error.take() {
            Some(error) => Err(error),
            None => out.write_all(&self.text).and_then(|()| out.flush()),
        };
        self.text.clear();
        written
    }
}

fn watch(pending: &Weak<Mutex<Pending>>) {
    loop {
        std::thread::sleep(PATIENCE);
        let Some(pending) = pending.upgrade() else {
            return;
        };
        let mut pending = lock(&pending);
        pending.error = pending.flush().err();
    }
}

fn lock(pending: &Mutex<Pending>) -> MutexGuard<'_, Pending> {
    pending.lock().unwrap_or_else(PoisonError::into_inner)
}
