//! Threads, stopping, checkpoints and parts.
