//! Searches for a parent, for the rest of a still life, for a soup that turns into a picture, and for
//! an object's like.
//!
//! A search belongs to the moment at which it began. If the document leaves that moment, the search is dropped,
//! so its result never replaces other cells than those that it was asked about.

use life::search::{Ancestor, Ancestry, Answer, Goal, Options, Search, Verdict};
use life::{Bounds, Cells, Finder, Job, Matches, Pattern, Work};
use text::plural;

use super::credit;
use super::document::{Document, Moment};
use super::matching::Matching;
use crate::fault::Fault;
use crate::limits::{SLICE, settings};
use crate::protocol::{Event, Task};

/// The most cells in the rectangle that is searched. Stating a problem cannot be interrupted.
const MAX_AREA: u32 = 128 * 128;
/// In a rectangle of up to so many cells, the smallest result is sought. It is neater, and likelier to have a parent.
const MAX_AREA_TO_MINIMISE: u32 = 32 * 32;
/// How many cells a parent may reach beyond the pattern's rectangle.
const MARGIN: u64 = 3;
/// The work after which a search settles for the smallest result so far, and that after which it gives up.
const WORK_TO_MINIMISE: Work = 1_000_000_000;
const MAX_WORK: Work = 20_000_000_000;
/// The work for a soup that turns into a picture. All of it is usually spent, on a generation that is not found.
const WORK_FOR_SOUP: Work = 3_000_000_000;

pub struct Searching {
    moment: Moment,
    job: Wanted,
}

enum Wanted {
    /// With the search in the whole margin, while a narrow one is tried.
    Parent(Search, Option<Box<Search>>),
    StillLife(Search),
    Soup(Box<Ancestry>),
    /// With its result, once it is over.
    Alike(Box<Finder>, Option<Box<Matches>>),
}

impl Searching {
    /// A search for a parent of what is shown.
    pub fn parent(document: &Document) -> Result<Self, Fault> {
        if document.cells().is_empty() {
            return Err(Fault::new("there are no cells to find a parent of"));
        }
        let (pattern, options) = (document.pattern(), options(document.cells())?);
        let within = |margin| Search::parent(&pattern, 1, Some(margin), &options);
        // In a narrow margin, the same work gives a much smaller parent.
        let job = match options.goal {
            Goal::Smallest => Wanted::Parent(within(1)?, Some(within(MARGIN)?.into())),
            _ => Wanted::Parent(within(MARGIN)?, None),
        };
        Ok(Self { moment: document.moment(), job })
    }

    /// A search for the `unknown` cells that make what is shown a still life.
    pub fn still_life(document: &Document, unknown: &Cells) -> Result<Self, Fault> {
        let options = options(&document.cells().with(unknown)?)?;
        let search = Search::completion(&document.pattern(), unknown, &options)?;
        Ok(Self { moment: document.moment(), job: Wanted::StillLife(search) })
    }

    /// Opens a picture as a new document, and searches for a soup that turns into it.
    pub fn soup(document: &mut Document, picture: Pattern) -> Result<Self, Fault> {
        let mut options = options(&picture.cells)?;
        options.goal = Goal::Any;
        let ancestry = Ancestry::new(&picture, WORK_FOR_SOUP, &options)?;
        document.open(picture, false)?;
        Ok(Self { moment: document.moment(), job: Wanted::Soup(ancestry.into()) })
    }

    /// A search for these cells in what is shown, in any orientation and phase.
    pub fn alike(document: &Document, cells: Cells) -> Result<Self, Fault> {
        let mut sought = document.pattern();
        sought.cells = cells;
        let finder = Finder::new(&sought, &document.pattern())?;
        Ok(Self { moment: document.moment(), job: Wanted::Alike(finder.into(), None) })
    }

    /// Whether the document still shows what the search is about.
    pub fn applies_to(&self, document: &Document) -> bool {
        self.moment == document.moment()
    }

    /// Does a slice of the search, and tells what is left of it, if anything.
    pub fn work(&mut self) -> Result<Option<Task>, life::Error> {
        let (search, wider, label) = match &mut self.job {
            Wanted::Parent(search, wider) => (search, wider, "Searching for a parent"),
            Wanted::StillLife(search) => (search, &mut None, "Completing the still life"),
            Wanted::Soup(ancestry) => {
                let is_over = ancestry.resume(SLICE)?.is_some();
                let label = format!("Searching: {}", ancestry.status());
                return Ok((!is_over).then(|| Task { label, done: ancestry.done() }));
            }
            Wanted::Alike(finder, found) => {
                *found = finder.resume(SLICE)?.map(Box::new);
                return Ok(found.is_none().then(|| Task::new("Finding its like", finder.done())));
            }
        };
        let mut is_over = search.resume(SLICE)?.is_some() || search.work() > MAX_WORK;
        let (verdict, is_late) = (search.answer()?.verdict, search.work() > WORK_TO_MINIMISE);
        if verdict == Verdict::Found {
            is_over |= is_late;
        } else if let Some(wider) = wider.take_if(|_| is_late || verdict == Verdict::None) {
            (*search, is_over) = (*wider, false);
        }
        Ok((!is_over).then(|| Task::new(label, search.work() as f64 / MAX_WORK as f64)))
    }

    /// Puts the best result so far in place of the pattern, and says how the search came out. Matches
    /// go into `matching` instead.
    pub fn conclude(
        self,
        document: &mut Document,
        matching: &mut Option<Matching>,
    ) -> Result<Option<Event>, Fault> {
        let note = match self.job {
            Wanted::Parent(search, _) => step_back(search.answer()?, document)?,
            Wanted::StillLife(search) => complete(search.answer()?, document)?,
            Wanted::Soup(ancestry) => show_soup(ancestry.earliest(), document)?,
            Wanted::Alike(_, None) => "The search has stopped, so no matches are marked.".into(),
            Wanted::Alike(_, Some(matches)) => {
                *matching = Some(Matching::new(*matches, document)?);
                return Ok(None);
            }
        };
        Ok(Some(Event::note(note)))
    }
}

/// The options for a search among these cells.
fn options(cells: &Cells) -> Result<Options, Fault> {
    let Bounds { width, height, .. } = cells.bounds().unwrap_or_default();
    let area = &width * &height;
    if area > MAX_AREA.into() {
        let [width, height, most] = [width, height, MAX_AREA.into()].map(show::brief);
        return Err(Fault::new(format!(
            "this is {width}×{height} cells, and the page searches at most {most}"
        )));
    }
    let mut options = Options::default();
    options.goal = if area <= MAX_AREA_TO_MINIMISE.into() { Goal::Smallest } else { Goal::Any };
    options.settings = settings();
    Ok(options)
}

fn step_back(mut answer: Answer, document: &mut Document) -> Result<String, Fault> {
    let Some(mut parent) = answer.patterns.pop() else {
        return Ok(match answer.verdict {
            Verdict::None if answer.is_garden_of_eden == Some(true) => {
                "This is a Garden of Eden: nothing at all becomes it.".into()
            }
            Verdict::None => format!(
                "There is no parent within {MARGIN} cells of this pattern's rectangle. One may reach further."
            ),
            _ => "The search has stopped, so it is unknown whether there is a parent.".into(),
        });
    };
    let pattern = document.pattern();
    if parent.cells == pattern.cells {
        return Ok("The smallest parent that was found is this very pattern.".into());
    }
    let cells = plural(parent.population(), "cell");
    // Only the parent knows that a script is now a generation ahead, so it takes the pattern's place.
    (parent.name, parent.author) = (pattern.name, pattern.author);
    (parent.rule, parent.comments) = (pattern.rule, pattern.comments);
    credit::mark_edited(&mut parent);
    document.edit(parent)?;
    Ok(format!("This parent of {cells} is now the start. Undo leads back."))
}

fn complete(mut answer: Answer, document: &mut Document) -> Result<String, Fault> {
    let Some(still) = answer.patterns.pop() else {
        return Ok(match answer.verdict {
            Verdict::None => {
                "No choice of the unknown cells makes a still life. Mark more of them."
            }
            _ => "The search has stopped, so it is unknown whether there is such a still life.",
        }
        .into());
    };
    let cells = plural(still.population(), "cell");
    document.set_cells(still.cells, false)?;
    Ok(match answer.is_best {
        Some(true) => format!("This still life of {cells} is the smallest that fits."),
        _ => format!("This still life has {cells}. A smaller one may fit too."),
    })
}

fn show_soup(ancestor: &Ancestor, document: &mut Document) -> Result<String, Fault> {
    if ancestor.generations == 0 {
        return Ok("No soup was found that turns into this. Try a smaller or simpler one.".into());
    }
    let mut soup = document.pattern();
    soup.cells = ancestor.pattern.cells.clone();
    // As a script, the way to show it goes along in a link or a file.
    let last = ancestor.generations;
    soup.comments = vec![
        format!("This soup turns into its picture at generation {last}."),
        format!("[[ AUTOSTART GPS 1 STOP {last} PAUSE 1 ]]"),
    ];
    document.load(soup)?;
    let wait = plural(last, "generation");
    Ok(format!("This soup turns into the picture in {wait}. To share it, go to the start first."))
}
