//! A GIF of a pattern: one seamless period if it has one, or else its next generations.

use std::fmt;

use show::{Recording, Theme};

use crate::{Analysis, Error, Job, Look, LoopSearch, Pattern, Scene, Settings, Work};

/// The most work that goes into the search for a period: about a second.
const MAX_WORK: Work = 1_000_000_000;
/// A preview plays for so many generations, if neither side of the pattern is longer than this.
const PREVIEW_GENERATIONS: u8 = 60;
const PREVIEW_SIDE: u8 = 128;

/// The bytes of a GIF of the pattern, as a [`Filming`] makes it.
///
/// # Errors
/// If the pattern outgrows the default [`Settings`].
pub fn gif(pattern: Pattern) -> Result<Vec<u8>, Error> {
    Ok(Filming::new(pattern, Theme::default(), Settings::default())?.finish()?.bytes)
}

/// A finished film.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gif {
    /// The file.
    pub bytes: Vec<u8>,
    /// Whether it shows one period. If not, it shows the pattern's next generations.
    pub is_loop: bool,
}

/// The [`Job`] of making a [`Gif`]. It follows a ship or a puffer, and stays on an oscillator or a gun.
pub struct Filming {
    pattern: Pattern,
    theme: Theme,
    settings: Settings,
    stage: Stage,
}

enum Stage {
    Analysing(Analysis),
    Framing(Box<LoopSearch>),
    Recording { recording: Box<Recording>, is_loop: bool },
    Ended(Gif),
}

impl Filming {
    /// A film with no frames yet.
    ///
    /// # Errors
    /// As for [`Analysis::new`].
    pub fn new(pattern: Pattern, theme: Theme, settings: Settings) -> Result<Self, Error> {
        let stage = Stage::Analysing(Analysis::with_max_work(pattern.clone(), settings, MAX_WORK)?);
        Ok(Self { pattern, theme, settings, stage })
    }

    /// A film that is quick to make, and starts with the pattern as it is. A small pattern plays for
    /// 60 generations, and any other is a single frame.
    ///
    /// # Errors
    /// As for [`Scene::of`].
    pub fn preview(mut pattern: Pattern, theme: Theme, settings: Settings) -> Result<Self, Error> {
        // A script could make it long, or show only a part.
        pattern.comments.clear();
        let frame = pattern.frame();
        let is_small = frame.width.max(frame.height) <= PREVIEW_SIDE.into();
        let plays = is_small && pattern.rule.range().is_none();
        let last = &pattern.generation + if plays { PREVIEW_GENERATIONS } else { 0 };
        let look = Look { is_plain: true, ..Look::default() };
        let scene = Scene::of(pattern.clone(), settings)?.with_look(look).ending_at(last);
        let recording = Recording::new(scene, theme).into();
        Ok(Self { pattern, theme, settings, stage: Stage::Recording { recording, is_loop: false } })
    }
}

impl Job for Filming {
    type Output = Gif;

    fn resume(&mut self, budget: Work) -> Result<Option<Gif>, Error> {
        let Self { pattern, theme, settings, stage } = self;
        match stage {
            Stage::Analysing(analysis) => {
                if let Some(findings) = analysis.resume(budget)? {
                    *stage = Stage::Framing(
                        LoopSearch::new(pattern, *settings, &findings, None)?.into(),
                    );
                }
            }
            Stage::Framing(search) => {
                if let Some(cycle) = search.resume(budget)? {
                    let is_loop = cycle.is_some();
                    let look = Look { is_plain: !is_loop, cycle, ..Look::default() };
                    let scene = Scene::of(pattern.clone(), *settings)?.with_look(look);
                    *stage = Stage::Recording {
                        recording: Recording::new(scene, *theme).into(),
                        is_loop,
                    };
                }
            }
            Stage::Recording { recording, is_loop } => {
                if let Some(bytes) = recording.advance(budget)? {
                    *stage = Stage::Ended(Gif { bytes, is_loop: *is_loop });
                }
            }
            Stage::Ended(gif) => return Ok(Some(gif.clone())),
        }
        Ok(None)
    }

    fn done(&self) -> f64 {
        let (stage, done) = match &self.stage {
            Stage::Analysing(analysis) => (0.0, analysis.done()),
            Stage::Framing(search) => (1.0, search.done()),
            Stage::Recording { recording, .. } => (2.0, recording.done()),
            Stage::Ended(_) => (2.0, 1.0),
        };
        (stage + done) / 3.0
    }

    fn status(&self) -> String {
        if let Stage::Recording { .. } = self.stage { "Recording" } else { "Looking for a loop" }
            .into()
    }
}

impl fmt::Debug for Filming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filming").field("pattern", &self.pattern).finish_non_exhaustive()
    }
}
