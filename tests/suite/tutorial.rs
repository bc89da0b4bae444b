//! The tutorial, followed as it is written.
