//! A page for each row of data.
