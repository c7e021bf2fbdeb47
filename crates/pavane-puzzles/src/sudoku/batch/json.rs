//! An answer as a JSON object on a line.

use std::fmt::Display;
use std::io::Write;

/// Which puzzle an answer is for.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// From 1.
    pub puzzle: u64,
    pub line: u64,
}

/// Appends an object with the place and these fields, whose values are JSON already.
pub(super) fn write(text: &mut Vec<u8>, place: Place, fields: &[(&str, &dyn Display)]) {
    let Place { puzzle, line } = place;
    let mut attempt = || {
        write!(text, r#"{{"puzzle":{puzzle},"line":{line}"#)?;
        for (name, value) in fields {
            write!(text, r#","{name}":{value}"#)?;
        }
        writeln!(text, "}}")
    };
    attempt().expect("a vector takes any bytes");
}
