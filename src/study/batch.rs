//! Many games of Corebox, tallied.
