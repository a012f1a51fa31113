//! Frames, fades and playback; behind features, a terminal player, GIF, PNG and SVG.
//!
//! A [`Scene`] goes to a step within a budget, and draws any moment of that step on a [`Frame`]. A
//! [`Playback`] turns time into steps and moments, and moves the [`Camera`], along the scene's [`Tour`]
//! if it has one. A frame holds [`Ink`], not colours, so one drawing serves a terminal, a GIF and a
//! canvas, in any [`Theme`]. None of these reads a clock or knows what it shows.
//!
//! ```
//! use show::{BigUint, Frame, Hue, InputError, Playback, Scene, Script, Seek, Status, Theme, View};
//!
//! /// A lamp that comes on during odd steps and goes off during even ones.
//! struct Lamp(BigUint);
//!
//! impl Scene for Lamp {
//!     fn script(&self) -> Script {
//!         Script::new(0u8, 1.0)
//!     }
//!     fn step(&self) -> BigUint {
//!         self.0.clone()
//!     }
//!     fn seek(&mut self, step: &BigUint, _budget: u64) -> Result<Seek, InputError> {
//!         self.0 = step.clone();
//!         Ok(Seek::Arrived)
//!     }
//!     fn draw(&mut self, frame: &mut Frame, _: &View, phase: f32) {
//!         let level = if self.0.bit(0) { phase } else { 1.0 - phase };
//!         frame.fill(frame.rect(), Hue::Fire.at(level));
//!     }
//!     fn status(&self) -> Status {
//!         Status::new("step")
//!     }
//! }
//!
//! let mut playback = Playback::new(Lamp(BigUint::ZERO), 60.0);
//! playback.advance(0.5);
//! while playback.work(1_000_000)?.is_underway() {}
//!
//! let mut frame = Frame::new(4, 4);
//! playback.draw(&mut frame);
//! assert_eq!(frame.pixels().cells(), [Hue::Fire.at(0.5); 16]);
//!
//! let mut rgba = [0; 4 * 16];
//! frame.paint(&Theme::Dark.palette(), &mut rgba);
//! # Ok::<(), InputError>(())
//! ```
//!
//! The feature `film` adds GIF, `render` the other encoders and a line chart, and `watch` the terminal
//! player. They serve this workspace's programs, and may change in any release.

#[cfg(feature = "render")]
mod args;
mod blocks;
mod camera;
mod fade;
mod figure;
#[cfg(feature = "film")]
mod film;
mod frame;
mod ink;
mod lettering;
mod number;
mod playback;
#[cfg(feature = "render")]
mod render;
mod scene;
mod stencil;
mod tour;
mod view;
#[cfg(feature = "watch")]
mod watch;

pub use grid::{Grid, Point, Rect};
pub use num_bigint::{BigInt, BigUint};
pub use text::{Error as InputError, ErrorKind as InputErrorKind};

pub use blocks::Blocks;
pub use camera::Camera;
pub use fade::{ease, mix};
#[cfg(feature = "film")]
pub use film::{PictureFormat, Recording};
pub use frame::{Align, Frame, Label};
pub use ink::{Hue, Ink, Palette, Theme};
pub use number::{approximate, brief};
pub use playback::Playback;
#[cfg(feature = "render")]
pub use render::{Chart, RenderArgs, encode, render};
pub use scene::{Pacing, Scene, Script, Seek, Status, Work};
pub use tour::{Motion, Tour, Waypoint};
pub use view::{Subject, View};
#[cfg(feature = "watch")]
pub use watch::{Saver, WatchArgs, watch};
