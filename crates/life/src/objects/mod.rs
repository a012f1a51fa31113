//! Objects in their places: listing, finding, comparing, rewinding and colliding them.

mod collide;
mod diff;
mod rewind;

pub use collide::{CollideOptions, Collider, collide};
pub use diff::{Difference, diff};
pub use rewind::{Rewind, rewind};

use crate::{Error, Finder, Job, Matches, Pattern, Settings, Sighting, Survey, Work};

/// What a pattern holds now, ordered by y and then x: its still lifes, oscillators and ships, and the parts
/// that are still changing.
///
/// ```
/// let ash = life::run(life::pattern("r-pentomino")?, 1103u32)?;
/// let gliders = life::objects(&ash)?.into_iter().filter(|it| it.name == Some("glider"));
/// assert_eq!(gliders.count(), 6);
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// As for [`Survey::new`].
pub fn objects(pattern: &Pattern) -> Result<Vec<Sighting>, Error> {
    Survey::new(pattern, Settings::default())?.finish()
}

/// Every place where `sought` lies in a pattern with no other live cell touching it, in any orientation and phase.
///
/// ```
/// let stream = life::run(life::pattern("gosper-gun")?, 30_000_000_000u64)?;
/// let gliders = life::find(&life::pattern("glider")?, &stream)?;
/// assert_eq!(gliders.count(), 1_000_000_000u32.into());
/// assert_eq!(gliders.replace(&life::Pattern::default())?.population(), 36u8.into());
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// As for [`Finder::new`].
pub fn find(sought: &Pattern, pattern: &Pattern) -> Result<Matches, Error> {
    Finder::new(sought, pattern)?.finish()
}

impl Job for Finder {
    type Output = Matches;

    fn resume(&mut self, budget: Work) -> Result<Option<Matches>, Error> {
        Ok(self.advance(budget)?.cloned())
    }

    fn done(&self) -> f64 {
        self.share_done()
    }

    fn status(&self) -> String {
        "looking for matches".into()
    }
}

impl Job for Survey {
    type Output = Vec<Sighting>;

    fn resume(&mut self, budget: Work) -> Result<Option<Vec<Sighting>>, Error> {
        Ok(self.advance(budget).then(|| self.found().to_vec()))
    }

    fn done(&self) -> f64 {
        self.share_done()
    }

    fn status(&self) -> String {
        "telling the objects apart".into()
    }
}
