//! Shares of a search for many machines.
