//! The dedicated 9×9 solver.
