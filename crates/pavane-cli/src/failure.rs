//! How a command ends: the exit statuses that scripts rely on, and failures on their way to one.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use pavane::format::printable;

/// The exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The question was answered. A count of 0 is an answer, and so is an explanation.
    Answered = 0,
    /// A solution was asked for and there is none.
    NoSolution = 1,
    /// Bad input or usage, or a stated limit was passed.
    BadInput = 2,
    /// The time limit came first.
    OutOfTime = 3,
    /// A signal came first.
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Why a command gave up. `?` makes one from any error.
#[derive(Debug)]
pub enum Failure {
    /// There is nothing more to say, and this is the status.
    Exit(Status),
    /// Something is wrong, and this says what.
    Message(String),
}

impl Failure {
    /// A failure that prints `message` and exits with [`Status::BadInput`].
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// The same for a fault in some file or flag.
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::Message(format!("{place}: {cause}"))
    }

    /// Tells the user, and gives the status to exit with.
    pub fn report(self) -> Status {
        match self {
            Self::Exit(status) => status,
            Self::Message(message) => {
                note(format_args!("error: {message}"));
                Status::BadInput
            }
        }
    }
}

/// Returns a [`Failure`] with a formatted message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::failure::Failure::new(format_args!($($message)*)))
    };
}
pub(crate) use fail;

impl From<Status> for Failure {
    fn from(status: Status) -> Self {
        Self::Exit(status)
    }
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let first: &dyn std::error::Error = &error;
        let closed_pipe = std::iter::successors(Some(first), |cause| cause.source())
            .filter_map(|cause| cause.downcast_ref::<io::Error>())
            .any(|cause| cause.kind() == ErrorKind::BrokenPipe);
        if closed_pipe {
            // Whoever was reading the output has left, as `head` does. That is no fault.
            Self::Exit(Status::Answered)
        } else {
            Self::new(error)
        }
    }
}

/// Writes lines to standard error, with nothing in them that could drive a terminal. Unlike
/// `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let message = message.to_string();
    let lines = message.split('\n').map(|line| printable(line) + "\n");
    // There is nowhere left to report a failure to report.
    let _ = io::stderr().write_all(lines.collect::<String>().as_bytes());
}

/// Writes a warning to standard error.
pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}
