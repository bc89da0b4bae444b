//! Rhai rules and inline expressions.
