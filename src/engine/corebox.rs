//! Corebox as the engine offers it: named rules, and games over JSON.
