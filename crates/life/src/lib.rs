//! Conway's Life and its kin: on the infinite plane, on a torus, and in worlds of any shape.
//!
//! ```
//! let glider = life::pattern("glider")?;
//! let later = life::run(glider, 4_000_000_000_000u64)?;
//! assert_eq!(later.cells.bounds().unwrap().corner.x, 1_000_000_000_000u64.into());
//! # Ok::<(), life::Error>(())
//! ```
//!
//! A [`Pattern`] is [`Cells`] with a [`Rule`] and a [`World`]. Generations, populations and
//! coordinates are exact at any size.
//!
//! It is fast because the rule is a circuit of logic gates that steps a whole SIMD vector of cells
//! at once, and because three [`Engine`]s feed that circuit: packed bits for a full world, sleeping
//! tiles for chaos, and HashLife for order. A run changes between them as it goes.
//!
//! # Everyday tasks
//!
//! ```
//! use life::{Grid, Pattern};
//!
//! // Make a pattern from points, set a cell, and count.
//! let mut row: Pattern = [(0, 0), (1, 0)].into_iter().collect();
//! row.set((2, 0), 1)?;
//! assert_eq!(row.population(), 3u8.into());
//!
//! // Go from a grid, which is a torus, and back.
//! let board = Pattern::from_grid(&Grid::new(4, 1, vec![0, 1, 0, 0]))?;
//! assert_eq!(life::run(board, 1u8)?.to_grid()?.cells(), [1, 1, 1, 0]);
//!
//! // Say what a pattern is.
//! assert_eq!(life::identify(row.clone())?.facts.name, Some("blinker"));
//!
//! // Take a census of a hundred soups.
//! assert_eq!(life::census::take("k_mine", 100)?.objects[0].name.as_deref(), Some("block"));
//!
//! # #[cfg(all(feature = "files", feature = "gif"))] {
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("row.rle.gz");
//! // Save a file, and open it.
//! life::save(&row, &path)?;
//! assert_eq!(life::open(&path)?, row);
//!
//! // Make a GIF.
//! assert!(life::gif(row)?.starts_with(b"GIF89a"));
//! # }
//! # Ok::<(), life::Error>(())
//! ```
//!
//! # Long work
//!
//! Those calls wait for their result, on one thread. Behind each is a [`Job`], which takes
//! [`Settings`], works a slice at a time, and tells its progress.
//!
//! | Job | Gives | Plain call |
//! |---|---|---|
//! | [`Run`] | A later generation, and logs on the way | [`run()`] |
//! | [`Populations`] | The population over time | |
//! | [`Batch`] | Many [`Boards`] of one size, later or as populations | |
//! | [`Analysis`] | A pattern's [`Fate`], with proof | [`identify()`] |
//! | [`Survey`] | The objects in one generation, each in its place | [`objects()`] |
//! | [`Finder`] | Every place where one pattern lies in another | [`find`] |
//! | [`Rewind`] | An earlier generation of separate objects | [`rewind()`] |
//! | [`Collider`] | The collisions of two or three objects | [`collide()`] |
//! | [`census::Census`] | What many soups leave | [`census::take`] |
//! | [`census::Leftovers`] | What one pattern leaves | |
//! | [`check::Check`] | The fault in the output of somebody's own program | [`check::compare`] |
//! | [`search::Search`] | A parent, a still life, an oscillator or a ship | [`search::parent`] |
//! | [`search::Ancestry`] | The earliest ancestor that a limit of work finds | |
//! | [`LoopSearch`] | A view in which one period repeats seamlessly | [`Loop::find`] |
//! | [`Mapping`] | A [`Map`] of each cell's heat or period | |
//! | [`SheetLayout`] | A [`Sheet`] of many patterns, with labels | [`sheet()`] |
//! | `Filming` | A GIF | `gif` |
//!
//! [`find()`] and [`diff()`] work on the quadtree, and are as quick as reading it.
//!
//! To keep an engine between runs, use a [`Universe`]. A [`Timeline`] can also go back, a [`Scene`]
//! draws one, and a [`Replay`] reads a run's history.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `files` | `open`, `save` and `PatternFile`. Nothing else but `solver` touches a disk. |
//! | `gif` | `gif` and `Filming` |
//! | `images` | `files`, which then also opens a PNG, a GIF, a JPEG or a Netpbm file as a board |
//! | `solver` | Handing a search to a SAT solver that is another program, through temporary files |
//! | `threads` | The use of [`Settings::threads`] |
//! | `cli`, the default | All of these, and the program. A library user turns it off. |

mod batch;
pub mod census;
pub mod check;
mod classics;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "gif")]
mod gif;
mod identify;
mod job;
mod lettering;
pub mod link;
mod objects;
mod read;
mod run;
mod scene;
pub mod search;
mod sheet;
mod silhouette;

use life_study::json;

pub use grid::{Edges, Grid, Point, Rect};
pub use life_engine::{Settings, Simd, Universe, Work};
pub use life_pattern::{
    Bounds, Cells, Engine, Error, Format, Label, Pattern, Position, ReadOptions, Shape, Turn,
    World, WorldChoice,
};
pub use life_rule::{Rule, RuleFile, RuleFiles, Transition};
pub use life_study::collide::Collision;
pub use life_study::{
    Analysis, Apparent, Change, Extremes, Facts, Fate, Finder, MapKind, Match, Matches, Objects,
    Replay, Sighting, Size, Survey, Timeline,
};
pub use num_bigint::{BigInt, BigUint};
pub use show;
pub use text::{Error as InputError, ErrorKind as InputErrorKind, Note, Setting as InputSetting};

pub use batch::{Batch, Boards};
pub use classics::{Classic, pattern, pattern_text};
#[cfg(feature = "files")]
pub use files::{Ending, OpenOptions, PatternFile, open, save};
#[cfg(feature = "gif")]
pub use gif::{Filming, Gif, gif};
pub use identify::{Findings, identify};
pub use job::Job;
pub use lettering::lettering;
pub use objects::{
    CollideOptions, Collider, Difference, Rewind, collide, diff, find, objects, rewind,
};
pub use read::read;
pub use run::{Outcome, Populations, Run, Sample, run};
pub use scene::{Look, Loop, LoopSearch, Map, MapOptions, Mapping, Scene};
pub use sheet::{Sheet, SheetLayout, sheet};
pub use silhouette::silhouette;
