//! A GIF of the pattern as it is shown: one seamless period if it has one, or else its next generations.

use life::{Analysis, Look, Loop, Pattern, Scene, Timeline, Work};
use show::{Recording, Theme};

use crate::fault::Fault;
use crate::limits::{SLICE, settings};
use crate::protocol::{Event, Task};
use crate::save;

/// The most work that goes into the search for a loop.
const MAX_WORK: Work = 1_000_000_000;
/// The memory for going back, which a film seldom does.
const CHECKPOINT_BYTES: u64 = 1 << 20;

pub struct Gif {
    pattern: Pattern,
    theme: Theme,
    stage: Stage,
}

enum Stage {
    Analysing(Analysis),
    Recording(Box<Recording>),
}

impl Gif {
    pub fn start(pattern: Pattern, theme: Theme) -> Result<Self, life::Error> {
        let stage =
            Stage::Analysing(Analysis::with_max_work(pattern.clone(), settings(), MAX_WORK)?);
        Ok(Self { pattern, theme, stage })
    }

    /// Does a slice of the work, and tells what is left of it.
    pub fn work(&mut self, events: &mut Vec<Event>) -> Result<Option<Task>, Fault> {
        let Self { pattern, theme, stage } = self;
        match stage {
            Stage::Analysing(analysis) => {
                let done = analysis.work() as f64 / MAX_WORK as f64;
                if let Some(fate) = analysis.advance(SLICE)? {
                    let (facts, mut look) =
                        (analysis.facts().cloned().unwrap_or_default(), Look::default());
                    look.cycle = Loop::find(pattern, settings(), (&fate, &facts), None)?;
                    look.is_plain = look.cycle.is_none();
                    if look.is_plain {
                        let note = "no loop was found, so the GIF shows the next generations";
                        events.push(Event::Notes { notes: vec![note.into()] });
                    }
                    let scene =
                        Scene::new(Timeline::new(pattern.clone(), settings(), CHECKPOINT_BYTES)?);
                    *stage = Stage::Recording(Recording::new(scene.with_look(look), *theme).into());
                }
                Ok(Some(Task { label: "Looking for a loop", done }))
            }
            Stage::Recording(recording) => {
                let Some(bytes) = recording.advance(SLICE)? else {
                    return Ok(Some(Task { label: "Recording", done: recording.done() }));
                };
                events.push(Event::File { name: save::name(pattern, "gif"), bytes });
                Ok(None)
            }
        }
    }
}
