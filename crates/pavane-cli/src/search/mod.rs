//! The flags that every search takes.
