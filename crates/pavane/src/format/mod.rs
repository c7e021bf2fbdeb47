//! Reading and writing problems.
