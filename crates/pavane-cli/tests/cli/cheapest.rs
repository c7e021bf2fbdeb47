//! `cheapest`.
