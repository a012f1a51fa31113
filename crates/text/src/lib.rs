//! From bytes to clean lines, and errors that know their place.
//!
//! A file reaches a reader in two steps, so that no reader need know how it was saved. [`decode`]
//! undoes compression and encodings, and [`Source`] undoes line endings and every kind of
//! quoting. Neither moves a line, so an [`Error`] points where the user's editor does. Rows of
//! numbers, however they are written, are then read as a [`Table`]. The grids in the output of
//! somebody's own program are found by [`printed_grids`].
//!
//! ```
//! use text::Source;
//!
//! let source = Source::new("```\r\n12\r\n3x\r\n```\r\n")?;
//! let error = source.digits(9).unwrap_err();
//! assert_eq!(error.in_file("in.txt"), "\
//! in.txt:3:2: expected a digit from 0 to 9, found `x`
//!   |
//! 3 | 3x
//!   |  ^");
//! # Ok::<(), text::Error>(())
//! ```
//!
//! The libraries hand [`Error`], [`ErrorKind`], [`Note`] and [`Mistake`] on to their users, so those
//! are kept from release to release. The rest serves this workspace, and may change.

mod count;
mod decode;
mod error;
mod kind;
mod majority;
mod mistake;
mod printed;
mod quoting;
mod source;
mod table;
mod tidy;
mod words;

pub use count::{MAX_DIGITS, MAX_STORED_DIGITS, count, stored_count};
pub use decode::{decode, is_encoded};
pub use error::{Error, ErrorKind, Note, Setting};
pub use kind::InputKind;
pub use majority::odd_one_out;
pub use mistake::{Mistake, wrong_edges};
pub use printed::{PrintedGrid, printed_grids, without_escapes};
pub use source::Source;
pub use table::{Row, Table, whole_number};
pub use words::{grouped, has_word, listed, plural, printable, quoted, verdict};
