//! The steps of dancing links.
