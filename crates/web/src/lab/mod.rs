//! Life's tab: a pattern to play, change, analyse and save.
//!
//! [`tab`] hands each command to the module for it. Most of those only make one pattern from
//! another, and [`document`] then shows it and keeps the old one for undo.

mod checking;
mod credit;
mod document;
mod gallery;
mod haul;
mod identify;
mod kinds;
mod labelling;
mod matching;
mod outlines;
mod pen;
mod pictures;
mod piece;
mod rule_files;
mod rules;
mod sampling;
mod searching;
mod selector;
mod soup;
mod stroke;
mod tab;
mod undo;
mod unknown;
mod worlds;

pub use rule_files::rule_name;
pub use tab::Lab;
