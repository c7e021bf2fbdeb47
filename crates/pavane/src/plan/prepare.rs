//! Work on the root of a search, before listing or counting.

use super::{Engine, Settings};
use crate::problem::Matrix;
use crate::proof::{self, Attempt};
use crate::reduce::Residual;
use crate::reduce::simplify::{Effort, simplify};
use crate::solve::{Control, Stop};

/// The ticks that proofs get, and then simplification, before anything is known of the search:
/// dozens of passes over a small matrix, a millisecond for a middling one, and a few passes over a
/// huge one.
pub(crate) fn glance(matrix: &Matrix) -> u64 {
    let size = (matrix.entries().len() + matrix.item_count()) as u64;
    (200 * size).min(500_000 + 20 * size)
}

/// A residual with the same solutions, perhaps smaller; `None` if there are none. It depends on
/// nothing but the residual and the engine.
pub(crate) fn prepare(
    residual: Residual,
    settings: Settings,
    control: &Control,
) -> Result<Option<Residual>, Stop> {
    control.check()?;
    if settings.engine != Engine::Auto {
        return Ok(Some(residual));
    }
    let mut effort = Effort::new(glance(&residual.matrix), control);
    let Some(residual) = simplify(residual, &mut effort) else {
        return Ok(None);
    };
    control.check()?;
    let (attempt, _) = proof::attempt(&residual.matrix, glance(&residual.matrix), control);
    control.check()?;
    Ok((attempt != Attempt::Proved).then_some(residual))
}
