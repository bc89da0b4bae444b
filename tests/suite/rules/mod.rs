//! Dice, scripts, `run` and `odds`.
