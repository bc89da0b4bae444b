//! Writing to disk: the built site, and `--bless`'s edits to the pages.

mod bless;
mod folder;
mod staging;

pub use bless::bless;
pub use folder::output_folder;
pub use staging::Staging;
