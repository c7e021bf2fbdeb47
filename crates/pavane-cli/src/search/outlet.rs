//! Standard output for a listing, which hands over whole solutions in writes that a pipe takes
//! whole or not at all. Passing them on as they are lets a stop cut in at any moment.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};

use super::watchdog::Watchdog;

/// Files have no reader to wait for, and like long writes.
const FILE_BUFFER: usize = 1 << 17;

pub fn outlet(watchdog: &Watchdog) -> io::Result<Box<dyn Write + Send + '_>> {
    let out = unbuffered()?;
    Ok(if out.metadata().is_ok_and(|metadata| metadata.is_file()) {
        Box::new(BufWriter::with_capacity(FILE_BUFFER, out))
    } else {
        let terminal = out.is_terminal();
        Box::new(Stream {
            out,
            terminal,
            watchdog,
        })
    })
}

/// A pipe, a terminal or a device.
struct Stream<'a> {
    out: File,
    terminal: bool,
    watchdog: &'a Watchdog,
}

impl Write for Stream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let watchdog = self.watchdog;
        watchdog.abandonable("waiting for the reader of the output", || {
            if self.terminal {
                // Only the standard handle knows how to spell text for a Windows console.
                watchdog.display.hold(|| io::stdout().write_all(bytes))?;
            } else {
                self.out.write_all(bytes)?;
            }
            Ok(bytes.len())
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(unix)]
fn unbuffered() -> io::Result<File> {
    use std::os::fd::AsFd;
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
fn unbuffered() -> io::Result<File> {
    use std::os::windows::io::AsHandle;
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}
