//! All that passes between the page and a session.
//!
//! A number that may outgrow a double travels as text, and so does one that the user has typed: the
//! session checks it. Pixels are the canvas's own, as `[x, y]`.

#![expect(missing_docs, reason = "a field is described only where its name leaves a doubt")]

mod census;
mod command;
mod event;
mod snapshot;
mod status;

pub use census::*;
pub use command::*;
pub use event::*;
pub use snapshot::*;
pub use status::*;
