//! Conway's Life and its kin: on the infinite plane, on a torus, and in worlds of any shape.
//!
//! ```
//! use life::{Format, Pattern, Settings, Universe};
//!
//! let glider: Pattern = "x = 3, y = 3\nbo$2bo$3o!".parse()?;
//! let mut universe = Universe::new(glider, Settings::default())?;
//! universe.run(4_000_000_000_000u64)?;
//! assert_eq!(universe.cells().population(), 5u8.into());
//!
//! let mut saved = Vec::new();
//! Format::Rle.write(&universe.pattern(), &mut saved)?;
//! assert!(saved.starts_with(b"#CXRLE Pos=1000000000000,1000000000000"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Pattern`] is [`Cells`] with a [`Rule`] and a [`World`], and a [`Universe`] runs one. A
//! [`Timeline`] can also go back, an [`Analysis`] finds its [`Fate`], and each [`Change`] can be
//! logged and [`Replay`]ed. Generations, populations and coordinates are exact at any size.
//!
//! It is fast because the rule is a circuit of logic gates that steps a whole SIMD vector of cells
//! at once, and because three [`Engine`]s feed that circuit: packed bits for a full world, sleeping
//! tiles for chaos, and HashLife for order. The universe changes between them as it runs.
//!
//! The default feature `cli` builds the program. A library user turns it off, and may turn on
//! `threads`, with which a large finite world uses [`Settings::threads`].

mod analysis;
mod bits;
mod cells;
mod classics;
mod engine;
mod error;
mod format;
mod history;
mod kernel;
mod pattern;
mod prefetch;
mod rule;
mod scene;
mod simd;
mod soup;
mod table;
mod timeline;
mod universe;
mod world;

pub use grid::{Grid, Point, Rect};
pub use num_bigint::{BigInt, BigUint};
pub use show;
pub use text::{Error as InputError, ErrorKind as InputErrorKind, Note};

pub use analysis::{Analysis, Fate};
pub use cells::{Bounds, Cells, Position};
pub use classics::Classic;
pub use engine::Engine;
pub use error::Error;
pub use format::{Format, ReadOptions};
pub use history::{Change, Replay};
pub use pattern::Pattern;
pub use rule::Rule;
pub use scene::Scene;
pub use simd::Simd;
pub use timeline::Timeline;
pub use universe::{Settings, Universe};
pub use world::{Shape, World, WorldChoice};
