//! Standard output for answers. Each write must end with a whole solution, and then so does the
//! output, however the command is stopped.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};

use super::watchdog::Watchdog;

/// The most bytes that a pipe takes whole or not at all: `PIPE_BUF` on Linux.
pub const ATOMIC_WRITE: usize = 4096;

/// Files have no reader to wait for, and like long writes.
const FILE_BUFFER: usize = 1 << 17;

pub struct Stdout<'a> {
    handle: File,
    is_terminal: bool,
    /// Or a socket, or a device.
    is_pipe: bool,
    watchdog: &'a Watchdog,
}

impl<'a> Stdout<'a> {
    /// Only what goes to a file is buffered.
    pub fn open(watchdog: &'a Watchdog) -> io::Result<BufWriter<Self>> {
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
        #[cfg(windows)]
        let handle =
            std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
        let handle = File::from(handle);
        let is_file = handle.metadata().is_ok_and(|metadata| metadata.is_file());
        let is_terminal = handle.is_terminal();
        let stdout = Self {
            handle,
            is_terminal,
            is_pipe: !is_file && !is_terminal,
            watchdog,
        };
        let capacity = if is_file { FILE_BUFFER } else { 0 };
        Ok(BufWriter::with_capacity(capacity, stdout))
    }
}

impl Write for Stdout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_atomic = self.is_pipe && bytes.len() <= ATOMIC_WRITE;
        let watchdog = self.watchdog;
        watchdog.writing(is_atomic, || match self.is_terminal {
            // Only the standard handle knows how to spell text for a Windows console.
            true => watchdog.display.hold(|| io::stdout().write_all(bytes)),
            false => self.handle.write_all(bytes),
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
