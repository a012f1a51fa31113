//! Opening and saving pattern files. It is the only part of the library that touches a disk.

mod archive;
#[cfg(feature = "images")]
mod image;
mod open;
mod rule_files;
mod save;
mod split;

pub use open::{OpenOptions, PatternFile, open};
pub use save::{Ending, save};
