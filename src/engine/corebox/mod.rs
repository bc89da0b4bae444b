//! Corebox as the engine offers it: named rules, and games over JSON.

mod board;
mod rules;
#[cfg(test)]
mod tests;
