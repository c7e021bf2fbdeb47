//! The vectors of each kind of processor, and the choice among them.
//!
//! Every back end has the same number of lanes and gives the same bits, so the search takes the
//! same steps on every processor.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use pavane::Vectors;

use super::job::Job;
use super::search::Search;

/// A back end that this processor is known to run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BackEnd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Extension),
}

impl BackEnd {
    /// Every back end that runs here, in the order portable, AVX2, AVX-512.
    pub fn available() -> impl Iterator<Item = Self> {
        let portable = std::iter::once(Self::Portable);
        #[cfg(target_arch = "x86_64")]
        return portable.chain(x86::Extension::available().map(Self::X86));
        #[cfg(not(target_arch = "x86_64"))]
        portable
    }

    /// The fastest back end that runs here and is no wider than `ceiling`.
    pub fn best(ceiling: Vectors) -> Self {
        let allowed = match ceiling {
            Vectors::Portable => 1,
            Vectors::Avx2 => 2,
            _ => usize::MAX,
        };
        Self::available()
            .take(allowed)
            .last()
            .unwrap_or(Self::Portable)
    }

    /// Calls [`Search::run`] with this back end's vectors.
    pub fn run(self, search: &mut Search, job: &mut Job, stop: &dyn Fn() -> bool) -> usize {
        match self {
            Self::Portable => search.run::<wide::u16x16>(job, stop),
            #[cfg(target_arch = "x86_64")]
            Self::X86(extension) => extension.run(search, job, stop),
        }
    }
}
