//! Work on the root of a search, before listing or counting.

use super::Settings;
use crate::reduce::Residual;
use crate::solve::{Control, Stop};

/// A residual with the same solutions, perhaps smaller; `None` if there are none.
pub(crate) fn prepare(
    residual: Residual,
    _settings: Settings,
    control: &Control,
) -> Result<Option<Residual>, Stop> {
    control.check()?;
    Ok(Some(residual))
}
