//! Standard output for a listing, which hands over whole solutions in writes that a pipe takes
//! whole or not at all. Passing them on as they are lets a stop cut in at any moment.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};

use super::watchdog::Watchdog;

/// Files have no reader to wait for, and like long writes.
const FILE_BUFFER: usize = 1 << 17;

pub fn outlet(watchdog: &Watchdog) -> io::Result<Box<dyn Write + Send + '_>> {
    let out = unbuffered()?;
    let kind = match out.metadata() {
        Ok(metadata) if metadata.is_file() => Kind::File,
        _ if out.is_terminal() => Kind::Terminal,
        _ => Kind::Pipe,
    };
    let outlet = Outlet {
        out,
        kind,
        watchdog,
    };
    Ok(match kind {
        Kind::File => Box::new(BufWriter::with_capacity(FILE_BUFFER, outlet)),
        Kind::Terminal | Kind::Pipe => Box::new(outlet),
    })
}

#[derive(Clone, Copy)]
enum Kind {
    File,
    Terminal,
    /// Or a device.
    Pipe,
}

struct Outlet<'a> {
    out: File,
    kind: Kind,
    watchdog: &'a Watchdog,
}

impl Write for Outlet<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (watchdog, what) = (self.watchdog, "waiting for the reader of the output");
        match self.kind {
            Kind::File => watchdog.shielded(|| self.out.write_all(bytes)),
            Kind::Pipe => watchdog.abandonable(what, || self.out.write_all(bytes)),
            // Only the standard handle knows how to spell text for a Windows console.
            Kind::Terminal => watchdog.abandonable(what, || {
                watchdog.display.hold(|| io::stdout().write_all(bytes))
            }),
        }?;
        Ok(bytes.len())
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
