//! `game` and `batch`.
