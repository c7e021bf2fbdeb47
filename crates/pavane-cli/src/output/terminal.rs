//! What a terminal can show.

use std::io::IsTerminal;

/// Whether a stream is a terminal that understands escape sequences.
pub fn is_capable(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var("TERM").as_deref() != Ok("dumb")
}

/// Whether colours are welcome there too.
pub fn is_coloured(stream: &impl IsTerminal) -> bool {
    is_capable(stream) && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
