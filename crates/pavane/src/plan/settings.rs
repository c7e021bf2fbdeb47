//! What a caller can say about the method.

use std::fmt;

/// Which search to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whatever suits the problem and the question, with every shortcut.
    #[default]
    Auto,
    /// Classic dancing links, with no shortcuts.
    Links,
    /// Bitsets and vector instructions, with no shortcuts.
    Tuned,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Links => "links",
            Self::Tuned => "tuned",
        })
    }
}

/// The most advanced vector instructions to use where the processor has them. Results, and their
/// order, are the same under each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vectors {
    /// Only what every processor of the target has.
    Portable,
    /// AVX2 and BMI2.
    Avx2,
    /// The best there are.
    Best,
}

impl Default for Vectors {
    /// [`Vectors::Best`], unless the environment variable `PAVANE_VECTORS` says `portable` or
    /// `avx2`.
    fn default() -> Self {
        match std::env::var("PAVANE_VECTORS").as_deref() {
            Ok("portable") => Self::Portable,
            Ok("avx2") => Self::Avx2,
            _ => Self::Best,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub engine: Engine,
    pub vectors: Vectors,
}
