//! The book's language: its words, its numbers and its direction.

mod blank;
pub(crate) mod calls;
mod catalog;
pub(crate) mod cells;
pub(crate) mod filters;
pub(crate) mod formats;
mod own;
mod shipped;
mod tag;

pub use blank::{WordsFile, words_file};
pub use catalog::Catalog;
pub(crate) use catalog::no_language;
pub use tag::{direction, tidy};

/// Below `templates/`.
pub(crate) const FOLDER: &str = "words";
