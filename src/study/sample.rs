//! Estimating a distribution from seeded runs.
