//! From seeds to statistics.

pub mod batch;
pub mod interval;
pub mod sample;
