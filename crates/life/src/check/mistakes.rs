//! The ways in which a program's [`Method`] can depart from the right one, and their words.

use grid::Edges;
use text::{Mistake, listed};

use super::method::{Border, Commit, Method};

/// Indices into [`SIDES`], or into [`NEIGHBOURS`].
type Places = &'static [usize];

const SIDES: [&str; 4] = ["left", "right", "top", "bottom"];
const ALL_SIDES: Places = &[0, 1, 2, 3];
const EACH_SIDE: [Places; 4] = [&[0], &[1], &[2], &[3]];
/// The sides that one modulo serves, and those that one comparison does.
const OPPOSITE_SIDES: [Places; 2] = [&[0, 1], &[2, 3]];
const LOW_AND_HIGH_SIDES: [Places; 2] = [&[0, 2], &[1, 3]];

const NEIGHBOURS: [&str; 8] =
    ["north-west", "north", "north-east", "west", "east", "south-west", "south", "south-east"];
const EACH_NEIGHBOUR: [Places; 8] = [&[0], &[1], &[2], &[3], &[4], &[5], &[6], &[7]];
const DIAGONALS: Places = &[0, 2, 5, 7];
/// The neighbours that are lost if a loop over -1, 0 and 1 stops short: for x, for y, and for both.
const PAST_SHORT_LOOPS: [Places; 3] = [&[2, 4, 7], &[5, 6, 7], &[2, 4, 5, 6, 7]];

/// One thing that a program does differently.
#[derive(Clone, Copy, Debug)]
pub enum Departure {
    Commit(Commit),
    CountsItself,
    Misses(Places),
    CountsTwice(usize),
    ExtraGenerations(i64),
    Edges(Places, Edges),
    Border(Places, Border),
    /// The outermost cells at these sides are not counted as neighbours.
    TightBounds(Places),
    /// The rule differs for a cell in this state with so many neighbours.
    Transition(usize, usize),
}

impl Departure {
    /// Every departure but those in the rule, the most common first.
    pub fn all() -> Vec<Self> {
        let mut all = vec![
            Self::Commit(Commit::AtOnceByRows),
            Self::CountsItself,
            Self::Misses(DIAGONALS),
            Self::ExtraGenerations(1),
            Self::ExtraGenerations(-1),
        ];
        let usual = [Edges::Dead, Edges::Wrapped, Edges::Clamped];
        let edges = usual.into_iter().chain([Edges::NegativeWrapped, Edges::Leaking]);
        all.extend(edges.map(|edges| Self::Edges(ALL_SIDES, edges)));
        for sides in [ALL_SIDES].into_iter().chain(LOW_AND_HIGH_SIDES).chain(EACH_SIDE) {
            all.extend([Border::Kept, Border::Cleared].map(|border| Self::Border(sides, border)));
            all.push(Self::TightBounds(sides));
        }
        all.extend(
            [Commit::AtOnceByColumns, Commit::AfterRow, Commit::AfterColumn].map(Self::Commit),
        );
        all.extend(EACH_NEIGHBOUR.into_iter().chain(PAST_SHORT_LOOPS).map(Self::Misses));
        all.extend((0..NEIGHBOURS.len()).map(Self::CountsTwice));
        for sides in OPPOSITE_SIDES.into_iter().chain(EACH_SIDE) {
            all.extend(usual.map(|edges| Self::Edges(sides, edges)));
        }
        all
    }

    /// Every departure in the rule.
    pub fn transitions() -> impl Iterator<Item = Self> {
        (0..2).flat_map(|state| (0..=8).map(move |count| Self::Transition(state, count)))
    }

    pub fn applied_to(self, mut method: Method) -> Method {
        let Method { table, weights, sides, .. } = &mut method;
        match self {
            Self::Commit(commit) => method.commit = commit,
            Self::CountsItself => method.counts_itself = true,
            Self::Misses(places) => places.iter().for_each(|&it| weights[it] = 0),
            Self::CountsTwice(place) => weights[place] = 2,
            Self::ExtraGenerations(count) => method.extra_generations = count,
            Self::Edges(places, edges) => places.iter().for_each(|&it| sides[it].edges = edges),
            Self::Border(places, border) => places.iter().for_each(|&it| sides[it].border = border),
            Self::TightBounds(places) => places.iter().for_each(|&it| sides[it].is_counted = false),
            Self::Transition(state, count) => table[state][count] ^= true,
        }
        method
    }

    /// Its words, in a world whose edges are `right`. Those in the rule are told together, by [`other_rule`].
    pub fn mistake(self, right: Edges) -> Option<Mistake> {
        const OFFSETS: &str = "count each offset from -1 to 1, both included, once in x and in y.";
        Some(match self {
            Self::Commit(commit) => early_commit(commit),
            Self::CountsItself => Mistake::new(
                "counting the cell itself",
                "The count of neighbours includes the cell itself.",
                "skip it, or subtract it.",
            ),
            Self::Misses(DIAGONALS) => Mistake::new(
                "no diagonals",
                "Only four neighbours are counted, and not the diagonal ones.",
                "count all eight.",
            ),
            Self::Misses(places) => {
                let names = listed(places.iter().map(|&it| NEIGHBOURS[it]), "or");
                let cause =
                    format!("No neighbour to the {names} is counted. North is the row above.");
                Mistake::new("a neighbour that is missed", cause, OFFSETS)
            }
            Self::CountsTwice(place) => {
                let name = NEIGHBOURS[place];
                let cause = format!(
                    "The neighbour to the {name} is counted twice. North is the row above."
                );
                Mistake::new("a neighbour that is counted twice", cause, OFFSETS)
            }
            Self::ExtraGenerations(1) => Mistake::new(
                "a generation too many",
                "The result is a generation ahead, as if the loop ran once too often.",
                "call the input generation 0.",
            ),
            Self::ExtraGenerations(_) => Mistake::new(
                "a generation too few",
                "The result is a generation behind, as if the loop stopped one step early.",
                "run it once more, or print after the step.",
            ),
            Self::Edges(sides, edges) => other_edges(sides, edges, right),
            Self::Border(sides, Border::Kept) => Mistake::new(
                "a border that never changes",
                format!("The cells on {} never change.", border(sides)),
                "let your loops cover every cell.",
            ),
            Self::Border(sides, _) => Mistake::new(
                "a border that is set to 0",
                format!("The cells on {} are set to 0.", border(sides)),
                "let your loops cover every cell; one that they skip stays dead in a new grid.",
            ),
            Self::TightBounds(sides) => Mistake::new(
                "a border that is not counted",
                format!("The cells on {} are never counted as neighbours.", border(sides)),
                "accept every index from 0 to the size minus 1, both included.",
            ),
            Self::Transition(..) => return None,
        })
    }
}

/// The mistake of following the rule of `found`, if that is not the `right` one.
pub fn other_rule(found: &Method, right: &Method) -> Option<Mistake> {
    let fates = [("dead", ["stays dead", "is born"]), ("live", ["dies", "survives"])];
    let mut sentences = Vec::new();
    for (state, (kind, verbs)) in fates.into_iter().enumerate() {
        for (verb, lives) in verbs.into_iter().zip([false, true]) {
            let differs =
                |&n: &usize| found.table[state][n] == lives && right.table[state][n] != lives;
            let counts = listed((0..=8).filter(differs), "or");
            let noun = if counts == "1" { "neighbour" } else { "neighbours" };
            if !counts.is_empty() {
                sentences.push(format!("A {kind} cell with {counts} live {noun} {verb}."));
            }
        }
    }
    (!sentences.is_empty()).then(|| {
        let (found, right, details) = (found.rule(), right.rule(), sentences.join(" "));
        let cause = format!("The rule is {found}, and not {right}. {details}");
        Mistake::new(
            "another rule",
            cause,
            "check your conditions on the count and on the cell's own state.",
        )
    })
}

fn early_commit(commit: Commit) -> Mistake {
    const REMEDY: &str = "write each generation to a new grid; a shallow copy shares its rows.";
    let line =
        if matches!(commit, Commit::AtOnceByRows | Commit::AfterRow) { "row" } else { "column" };
    if matches!(commit, Commit::AfterRow | Commit::AfterColumn) {
        let cause =
            format!("New states are committed after each {line}, so the next {line} sees them.");
        let remedy = "commit them only when the whole sweep is over.";
        return Mistake::new("committing during the sweep", cause, remedy);
    }
    let cause = format!(
        "Cells are updated in place, {line} by {line}, so later ones see the new values of earlier ones."
    );
    Mistake::new("updating in place", cause, REMEDY)
}

/// The names of the two mistakes that make a program right for another world.
pub const DEAD_EDGES: &str = "dead edges";
pub const WRAPPED_EDGES: &str = "edges that wrap";

fn other_edges(sides: Places, found: Edges, right: Edges) -> Mistake {
    let (cause, remedy) = text::wrong_edges(found, right);
    let (name, beyond) = match found {
        Edges::Dead => (DEAD_EDGES, "nothing"),
        Edges::Wrapped => (WRAPPED_EDGES, "the cell at the opposite edge"),
        Edges::Clamped => ("clamped indices", "the nearest cell inside, once more"),
        Edges::NegativeWrapped => ("an index of -1 that wraps", ""),
        Edges::Leaking => ("a row leaking into the next", ""),
    };
    if sides == ALL_SIDES {
        return Mistake::new(name, cause, remedy);
    }
    let cause = format!("For a neighbour beyond {}, the program counts {beyond}.", border(sides));
    Mistake::new("edges that differ", cause, remedy)
}

fn border(sides: Places) -> String {
    match sides {
        ALL_SIDES => "the border".into(),
        _ => format!("the {} edge", listed(sides.iter().map(|&it| SIDES[it]), "or")),
    }
}
