//! How large a search will be.
