//! Saving a search and going on with it.
