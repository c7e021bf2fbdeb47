//! The one place that picks a method, and can say why.

pub(crate) mod counting;
pub(crate) mod finding;
mod mirroring;
mod prepare;
mod settings;

use crate::engine::Search;
use crate::engine::links::Links;
use crate::engine::tuned::{Misfit, Size, Tuned, simd};
use crate::reduce::Residual;
pub(crate) use mirroring::mirror;
pub(crate) use prepare::prepare;
pub(crate) use settings::Settings;
pub use settings::{Engine, Vectors};

/// The engine that lists a problem's solutions, and the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    engine: Engine,
    reason: String,
}

impl Plan {
    pub(crate) fn new(residual: &Residual, settings: Settings) -> Self {
        match tuned_size(residual, settings) {
            Err(reason) => Self {
                engine: Engine::Links,
                reason: reason.into(),
            },
            Ok(_) => {
                let vectors = instructions(settings);
                let reason = format!("the problem fits bitsets and byte counters ({vectors} code)");
                Self {
                    engine: Engine::Tuned,
                    reason,
                }
            }
        }
    }

    /// The engine, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Why, in words for people. The wording may change between versions.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

/// Starts listing the solutions of a residual.
pub(crate) fn search(residual: &Residual, settings: Settings) -> Box<dyn Search> {
    let Ok(size) = tuned_size(residual, settings) else {
        return Box::new(Links::new(residual));
    };
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2(settings) {
        return Box::new(Tuned::new(avx2, residual, &size));
    }
    Box::new(Tuned::new(simd::Portable, residual, &size))
}

/// What the tuned engine needs to start, or the reason to use dancing links.
fn tuned_size(residual: &Residual, settings: Settings) -> Result<Size, &'static str> {
    if settings.engine == Engine::Links {
        return Err("it was asked for");
    }
    Size::of(&residual.matrix).map_err(|misfit| match misfit {
        Misfit::LargeBound => "a bound is too large for the tuned engine's byte counters",
        Misfit::TooWide => "an item has too many options to copy a bitset for each",
        Misfit::TooSparse => {
            "the problem is so large and sparse that bitsets would be mostly empty"
        }
    })
}

#[cfg(target_arch = "x86_64")]
fn avx2(settings: Settings) -> Option<simd::Avx2> {
    simd::Avx2::detect().filter(|_| settings.vectors != Vectors::Portable)
}

/// The name of the instructions that the tuned engine would use.
fn instructions(settings: Settings) -> &'static str {
    match settings {
        #[cfg(target_arch = "x86_64")]
        _ if avx2(settings).is_some() => "AVX2",
        _ => "portable",
    }
}
