//! "Check my output": what somebody's own Life program has printed, beside the truth.

use life::check::{Check, Mismatch, Verdict};
use life::{BigUint, Bounds, Job, Pattern, ReadOptions, Rect, WorldChoice};
use show::Frame;

use super::document::Document;
use crate::fault::Fault;
use crate::limits::{MAX_MEMORY, SLICE, settings};
use crate::protocol::{Diagnosis, Edges, Event, Exercise, Task};
use crate::{field, overlay};

const MAX_GENERATIONS: u64 = 1_000_000_000;
const TITLE: &str = "My board";

pub struct Checking {
    /// The revision of the document that shows the board.
    revision: u32,
    /// Until there is a verdict.
    check: Option<Check>,
    /// The generation and the cell at which the output first goes wrong.
    fault: Option<(BigUint, Bounds)>,
}

impl Checking {
    /// Opens the board, unless it is open already, and starts to compare. If an input is bad, nothing changes.
    pub fn new(
        Exercise { board, output, edges, generations }: &Exercise,
        document: &mut Document,
        events: &mut Vec<Event>,
    ) -> Result<Self, Fault> {
        let generations =
            field::number("the number of generations", generations, 1..=MAX_GENERATIONS)?;
        let mut options = ReadOptions::default();
        let world = if *edges == Edges::Dead { WorldChoice::Box } else { WorldChoice::Torus };
        (options.world, options.max_memory) = (Some(world), MAX_MEMORY);
        let (mut start, notes) =
            Pattern::read(board, &options).map_err(|error| Fault::in_file("my board", &error))?;
        start.name = Some(TITLE.into());
        let check = Check::new(&start, generations, output, settings())
            .map_err(|error| Fault::in_file("my output", &error))?;

        let of_board = notes.iter().map(|note| note.in_file("my board"));
        let notes: Vec<_> =
            of_board.chain(check.notes().iter().map(|note| note.in_file("my output"))).collect();
        events.extend((!notes.is_empty()).then_some(Event::Notes { notes }));
        if *document.start() != start {
            document.open(start, true)?;
        }
        Ok(Self { revision: document.revision(), check: Some(check), fault: None })
    }

    /// Whether the document still shows the board.
    pub fn applies_to(&self, document: &Document) -> bool {
        self.revision == document.revision()
    }

    /// Does a slice of the comparison. At its end the document goes to the first wrong generation.
    pub fn work(
        &mut self,
        document: &mut Document,
        events: &mut Vec<Event>,
    ) -> Result<Option<Task>, life::Error> {
        let Some(mut check) = self.check.take() else { return Ok(None) };
        let Some(verdict) = check.resume(SLICE)? else {
            return Ok(Some(Task::new("Checking", self.check.insert(check).done())));
        };
        events.push(Event::Diagnosis { diagnosis: in_words(&verdict) });
        let cell = verdict.mismatch.map(|it| Rect::new(it.cell, 1, 1).into());
        self.fault = cell.map(|cell| (verdict.generation.clone(), cell));
        document.player.go_to(verdict.generation);
        Ok(None)
    }

    pub fn cancel(&mut self) {
        self.check = None;
    }

    /// The wrong cell is marked in the generation before too, which is where its neighbours are counted.
    pub fn draw(&self, frame: &mut Frame, document: &Document) {
        let Some((wrong, cell)) = &self.fault else { return };
        let (_, shown) = document.moment();
        if shown == *wrong || shown + 1u8 == *wrong {
            overlay::fault(frame, document.player.playback.camera().view(), cell);
        }
    }
}

fn in_words(verdict: &Verdict) -> Diagnosis {
    let Some(Mismatch { found, cell, diagnosis, .. }) = &verdict.mismatch else {
        return Diagnosis {
            verdict: verdict.to_string(),
            is_right: verdict.agrees,
            ..Diagnosis::default()
        };
    };
    let [yours, right] =
        if found.get(&(*cell).into()) { ["alive", "dead"] } else { ["dead", "alive"] };
    let mistakes = &diagnosis.mistakes;
    let advice = [
        (mistakes.len() > 1, "Together, these mistakes give your output."),
        (
            diagnosis.other_edges().is_some(),
            "If those are the edges that you mean, choose them above.",
        ),
        (
            diagnosis.may_be_chance,
            "So few cells are wrong that this may fit by chance: try a larger board.",
        ),
        (!diagnosis.alternatives.is_empty(), "Other mistakes would give these cells too."),
        (mistakes.is_empty() && diagnosis.is_replayed, "None of the usual mistakes gives that."),
        (mistakes.is_empty(), verdict.advice()),
    ];
    Diagnosis {
        verdict: format!("{verdict} You have that cell {yours}, and it should be {right}."),
        mistakes: mistakes.iter().map(|it| [it.cause.clone(), it.remedy.into()]).collect(),
        advice: advice.into_iter().filter(|&(applies, _)| applies).map(|(_, it)| it).collect(),
        ..Diagnosis::default()
    }
}
