//! The rule registry: every rule by name, run on any reading of the dice.
