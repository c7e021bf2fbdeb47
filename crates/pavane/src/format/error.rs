//! What goes wrong in reading and writing, told so that a person can find it and mend it.

use std::fmt;
use std::io;

use super::Format;
use crate::text::printable;

/// How much of a long line an error shows on each side of the fault, so that it fits a terminal.
const CONTEXT: usize = 36;

/// Why a problem could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be had, or are not text.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The text does not describe a problem.
    #[error(transparent)]
    Parse(#[from] ParseError),
}

/// Why a problem could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The destination failed.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The format has no way to say something that the problem holds. Nothing was written.
    #[error("{} cannot spell {what}; JSON spells everything", format.description())]
    #[non_exhaustive]
    Unspellable {
        /// The format asked for.
        format: Format,
        /// The feature, and the first item or option that has it.
        what: String,
    },
    /// The format is one that pavane only reads.
    #[error("{} can be read but not written", .0.description())]
    ReadOnly(Format),
}

impl WriteError {
    pub(super) fn unspellable(format: Format, what: impl fmt::Display) -> Self {
        Self::Unspellable {
            format,
            what: printable(&what.to_string()).into_owned(),
        }
    }
}

/// A fault in a problem's text. It displays as its place and cause, over the offending line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    message: String,
    line: usize,
    column: usize,
    before: String,
    after: String,
    guessed: Option<Format>,
}

impl ParseError {
    /// Finds the line and column of a fault in `text`.
    pub(super) fn locate(fault: Fault, text: &str, guessed: Option<Format>) -> Self {
        let offset = (0..=fault.offset)
            .rfind(|&at| text.is_char_boundary(at))
            .unwrap_or(0);
        let (earlier, later) = text.split_at(offset);
        let before = earlier.rsplit('\n').next().unwrap_or_default();
        let after = later.lines().next().unwrap_or_default().trim_end();
        let (skipped, left) = (before.chars().count(), after.chars().count());
        let cut = |is_cut| if is_cut { "…" } else { "" };
        let shown_before = excerpt(before.chars().skip(skipped.saturating_sub(CONTEXT)));
        Self {
            message: printable(&fault.message).into_owned(),
            line: fault.line(text),
            column: skipped + 1,
            before: format!("{}{shown_before}", cut(skipped > CONTEXT)),
            after: excerpt(after.chars().take(CONTEXT)) + cut(left > CONTEXT),
            guessed,
        }
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of the fault in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The format that the text was taken to be in, if only its content said so.
    pub fn guessed_format(&self) -> Option<Format> {
        self.guessed
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            message,
            line,
            column,
            before,
            after,
            ..
        } = self;
        write!(f, "line {line}, column {column}: {message}")?;
        if before.trim().is_empty() && after.is_empty() {
            return Ok(());
        }
        let indent = " ".repeat(unicode_width::UnicodeWidthStr::width(before.as_str()));
        write!(f, "\n    {before}{after}\n    {indent}^")
    }
}

impl std::error::Error for ParseError {}

/// Part of a line, to be shown over a caret. A tab would move the two apart.
fn excerpt(text: impl Iterator<Item = char>) -> String {
    printable(&text.collect::<String>().replace('\t', " ")).into_owned()
}

/// A fault or a warning as the readers report it. They never count lines: a byte offset is enough.
#[derive(Debug)]
pub(super) struct Fault {
    pub offset: usize,
    pub message: String,
}

impl Fault {
    #[cold]
    pub fn new(offset: usize, message: impl fmt::Display) -> Self {
        Self {
            offset,
            message: message.to_string(),
        }
    }

    /// Its line in `text`, from 1.
    pub fn line(&self, text: &str) -> usize {
        let earlier = &text.as_bytes()[..self.offset.min(text.len())];
        memchr::memchr_iter(b'\n', earlier).count() + 1
    }

    /// This fault, with an afterthought.
    pub fn but(self, remark: impl fmt::Display) -> Self {
        Self::new(self.offset, format_args!("{} (but {remark})", self.message))
    }

    /// A fault at `part`, which is a slice of `text`.
    #[cold]
    pub fn at(text: &str, part: &str, message: impl fmt::Display) -> Self {
        Self::new(offset_in(text, part), message)
    }
}

/// Where `part`, a slice of `text`, starts.
#[inline]
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    debug_assert!(text.as_ptr() <= part.as_ptr());
    debug_assert!(part.as_bytes().as_ptr_range().end <= text.as_bytes().as_ptr_range().end);
    part.as_ptr().addr() - text.as_ptr().addr()
}
