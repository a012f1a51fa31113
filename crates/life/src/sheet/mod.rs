//! A sheet, or stamp collection: many patterns in labelled rows, as one pattern.

mod layout;
mod stamp;

use std::vec;

use text::{listed, plural, quoted};

use self::stamp::Stamp;
use crate::census::Haul;
use crate::{
    Analysis, Bounds, Error, InputError, Job, Look, Loop, LoopSearch, Note, Pattern, Rule, Scene,
    Settings, Work, World,
};

/// The most work to learn what one pattern is: about a second.
const MAX_WORK: Work = 1_000_000_000;
/// The work in one turn, which is about enough for a stage of a small object.
const TURN: Work = 200_000;
/// A note names at most so many patterns.
const MAX_NAMED: usize = 3;
/// A film ends just before generation 120, so that it loops seamlessly for all the common periods.
const LAST_GENERATION: u8 = 119;

/// Some patterns in labelled rows, grouped by what they are.
///
/// ```
/// let sheet = life::sheet(vec![life::pattern("glider")?, life::pattern("pulsar")?])?;
/// assert!(sheet.pattern.labels().iter().any(|label| label.text.contains("c/4 diagonal")));
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// As for [`SheetLayout::new`].
pub fn sheet(patterns: Vec<Pattern>) -> Result<Sheet, Error> {
    SheetLayout::new(patterns, Settings::default())?.finish()
}

/// A stamp collection. When it runs, its still lifes, oscillators and spaceships never meet each other.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// The cells, with the [labels](Pattern::labels) in its comments. A ship's label flies with it.
    pub pattern: Pattern,
    /// The [view](crate::Look::view) that shows all the cells and labels.
    pub view: Bounds,
    /// The pixels to a cell that the labels are sized for.
    pub scale: f64,
    /// What was left out, and what may disturb the rest.
    pub notes: Vec<Note>,
    ships: Vec<Loop>,
}

impl Sheet {
    /// The whole sheet as a picture, or as a film of 120 generations in which the ships fly on the spot.
    ///
    /// # Errors
    /// As for [`Scene::of`].
    pub fn into_scene(self, is_film: bool, settings: Settings) -> Result<Scene, Error> {
        let Self { mut pattern, view, ships, .. } = self;
        let mut labels = pattern.labels();
        for label in &mut labels {
            label.style.velocity = [0.0; 2];
        }
        pattern.comments.clear();
        pattern.add_labels(labels);
        let look = Look { view: Some(view), is_plain: is_film, ..Look::default() };
        let scene = Scene::of(pattern, settings)?.with_look(look).holding(ships);
        Ok(if is_film { scene.ending_at(LAST_GENERATION.into()) } else { scene })
    }
}

/// The [`Job`] of making a [`Sheet`]. It analyses each pattern, for its group, its label and the room that
/// it needs.
#[derive(Debug)]
pub struct SheetLayout {
    title: Option<String>,
    rule: Rule,
    settings: Settings,
    /// The patterns still to be looked at, each with its count if they are a haul's.
    waiting: vec::IntoIter<(Pattern, Option<u64>)>,
    stage: Option<Stage>,
    stamps: Vec<Stamp>,
    notes: Vec<Note>,
    sheet: Option<Sheet>,
}

#[derive(Debug)]
enum Stage {
    Analysing(Pattern, Option<u64>, Analysis),
    /// Finds the rectangle around all phases of an oscillator or a ship.
    Measuring(Stamp, Box<LoopSearch>),
}

impl SheetLayout {
    /// A sheet of these patterns, which are put on the plane and lose any marks of a History or a Super rule.
    ///
    /// # Errors
    /// If there are none, or they are not all in one rule. The job fails if one is over 2^30 cells across.
    pub fn new(patterns: Vec<Pattern>, settings: Settings) -> Result<Self, InputError> {
        Self::of(patterns.into_iter().map(|pattern| (pattern, None)).collect(), settings)
    }

    /// A sheet of one of each of a haul's objects, with their counts. What grows is left out, because its
    /// code holds no cells.
    ///
    /// # Errors
    /// If that leaves none.
    pub fn of_haul(haul: &Haul, settings: Settings) -> Result<Self, InputError> {
        let (report, mut objects, mut left_out) = (haul.report(), Vec::new(), Vec::new());
        for entry in &report.objects {
            if let Ok(mut pattern) = entry.apgcode.parse::<Pattern>() {
                pattern.rule = haul.rule;
                objects.push((pattern, Some(entry.seen.count)));
            } else {
                left_out.push(entry.name.as_deref().unwrap_or(&entry.apgcode));
            }
        }
        let mut this = Self::of(objects, settings)?;
        let soups = plural(report.soups, "soup");
        this.title = Some(format!("{soups} in {}/{}", report.rule, report.symmetry));
        let note = |names| Note::new(format!("left out what the haul has no cells for: {names}"));
        this.notes.extend(named(&left_out).map(note));
        Ok(this)
    }

    fn of(patterns: Vec<(Pattern, Option<u64>)>, settings: Settings) -> Result<Self, InputError> {
        let unmarked =
            |(pattern, count): (Pattern, _)| (pattern.without_marks().unwrap_or(pattern), count);
        let patterns: Vec<_> = patterns.into_iter().map(unmarked).collect();
        let Some((first, _)) = patterns.first() else {
            return Err(InputError::new("there is no object to put on a sheet"));
        };
        let rule = first.rule;
        if let Some((other, _)) = patterns.iter().find(|(pattern, _)| pattern.rule != rule) {
            let name = |pattern: &Pattern| pattern.name.as_deref().map_or("one".into(), quoted);
            let (first, second) = (name(first), name(other));
            let cause = format!("{first} is in {rule} and {second} in {}", other.rule);
            return Err(InputError::new(format!("a sheet has one rule, but {cause}")));
        }
        let has_labels = patterns.iter().any(|(it, _)| it.has_script() && !it.labels().is_empty());
        let note = has_labels.then(|| Note::new("the patterns' own labels are left out"));
        let (waiting, stamps, notes) = (patterns.into_iter(), Vec::new(), Vec::from_iter(note));
        Ok(Self { title: None, rule, settings, waiting, stage: None, stamps, notes, sheet: None })
    }

    /// Starts on a pattern, which is to be generation 0 on the plane.
    fn begin(&self, mut pattern: Pattern, count: Option<u64>) -> Result<Stage, Error> {
        pattern.world = World::PLANE;
        if pattern.is_in_odd_phase() {
            pattern = crate::Run::new(pattern, 1u8, self.settings).finish()?.pattern;
        }
        pattern.generation = 0u8.into();
        let analysis = Analysis::with_max_work(pattern.clone(), self.settings, MAX_WORK)?;
        Ok(Stage::Analysing(pattern, count, analysis))
    }

    /// Works on the present pattern, and returns its next stage, unless its stamp is done.
    fn go_on(&mut self, mut stage: Stage, budget: Work) -> Result<Option<Stage>, Error> {
        let stamp = match &mut stage {
            Stage::Analysing(pattern, count, analysis) => {
                let Some(mut findings) = analysis.resume(budget)? else { return Ok(Some(stage)) };
                let stamp = Stamp::new(std::mem::take(pattern), *count, &mut findings)?;
                if stamp.group.is_periodic() && !stamp.stays_in_room {
                    let search = LoopSearch::new(&stamp.pattern, self.settings, &findings, None)?;
                    return Ok(Some(Stage::Measuring(stamp, search.into())));
                }
                stamp
            }
            Stage::Measuring(stamp, search) => {
                let Some(cycle) = search.resume(budget)? else { return Ok(Some(stage)) };
                if let Some(cycle) = cycle {
                    stamp.make_room_for(&cycle);
                }
                stamp.clone()
            }
        };
        self.stamps.push(stamp);
        Ok(None)
    }

    fn lay_out(&mut self) -> Result<Sheet, Error> {
        let spreading = self.stamps.iter().filter(|stamp| !stamp.stays_in_room);
        let names: Vec<&str> = spreading.map(|stamp| stamp.name.as_str()).collect();
        let note = |names| Note::new(format!("when the sheet runs, {names} may disturb the rest"));
        let mut sheet = layout::arrange(&self.stamps, self.title.as_deref(), self.rule)?;
        sheet.notes = std::mem::take(&mut self.notes);
        sheet.notes.extend(named(&names).filter(|_| self.stamps.len() > 1).map(note));
        Ok(sheet)
    }
}

impl Job for SheetLayout {
    type Output = Sheet;

    fn resume(&mut self, budget: Work) -> Result<Option<Sheet>, Error> {
        // Most patterns take far less than a budget, so each call has several turns.
        for _ in 0..(budget / TURN).max(1) {
            if let Some(stage) = self.stage.take() {
                self.stage = self.go_on(stage, TURN)?;
            } else if let Some((pattern, count)) = self.waiting.next() {
                self.stage = Some(self.begin(pattern, count)?);
            } else if self.sheet.is_none() {
                self.sheet = Some(self.lay_out()?);
            } else {
                break;
            }
        }
        Ok(self.sheet.clone())
    }

    fn done(&self) -> f64 {
        let left = self.waiting.len() + usize::from(self.stage.is_some());
        self.stamps.len() as f64 / (self.stamps.len() + left).max(1) as f64
    }

    fn status(&self) -> String {
        plural(self.stamps.len(), "pattern")
    }
}

/// The first few of some names, if there are any.
fn named(names: &[&str]) -> Option<String> {
    let first = names.iter().take(MAX_NAMED).map(|name| quoted(name));
    let rest = (names.len() > MAX_NAMED).then(|| format!("{} more", names.len() - MAX_NAMED));
    (!names.is_empty()).then(|| listed(first.chain(rest), "and"))
}
