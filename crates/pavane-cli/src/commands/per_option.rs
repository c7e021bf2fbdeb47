//! `pavane count --per-option`.
