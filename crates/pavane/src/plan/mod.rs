//! The one place that picks a method, and can say why.

pub(crate) mod counting;
pub(crate) mod finding;
mod prepare;
mod settings;

use crate::engine::Search;
use crate::engine::links::Links;
use crate::reduce::Residual;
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
    pub(crate) fn new(_residual: &Residual, _settings: Settings) -> Self {
        Self {
            engine: Engine::Links,
            reason: "dancing links handles every feature".into(),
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
pub(crate) fn search(residual: &Residual, _settings: Settings) -> Box<dyn Search> {
    Box::new(Links::new(residual))
}
