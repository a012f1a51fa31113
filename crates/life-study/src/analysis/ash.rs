//! Counts of objects by kind.

use std::fmt;

use grid::Point;
use life_rule::Rule;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::collection::Member;
use super::facts::{CELL_WORK, MAX_CELLS};
use super::subject::Subject;
use crate::objects::{Cycle, ListStepper, Object, name};

/// A cluster with more cells, over all its phases, counts as one object.
const MAX_SPLIT: usize = 1_000_000;
/// In a collection that has too many cells in all its phases to name, these are the most in a member that is named.
const SMALL_MEMBER: u64 = 20_000;

/// So many objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Objects {
    /// Their canonical code.
    pub apgcode: String,
    /// How many there are.
    pub count: u64,
    /// What people call one, if the rule is Life.
    pub name: Option<&'static str>,
    /// Where they are heading, such as `south-east`, if they are ships that are counted by that too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<&'static str>,
}

impl Objects {
    /// The period that their code gives.
    #[doc(hidden)]
    pub fn period(&self) -> u64 {
        let code = self.apgcode.strip_prefix("ov_").or(self.apgcode.strip_prefix('x'));
        let digits = code.and_then(|code| code.strip_prefix(['p', 'q'])?.split('_').next());
        digits.and_then(|digits| digits.parse().ok()).unwrap_or(1)
    }
}

/// The objects in clusters that each return within `period`, by kind and direction.
pub fn objects(
    clusters: Vec<Vec<Point>>,
    period: usize,
    stepper: &ListStepper,
    rule: Rule,
) -> Vec<Objects> {
    let mut shapes = FxHashMap::<Vec<Point>, u64>::default();
    for cells in clusters {
        *shapes.entry(cells.iter().map(|&cell| cell - cells[0]).collect()).or_default() += 1;
    }
    let mut all = Vec::new();
    for (cells, count) in shapes {
        let found = match Cycle::find(&cells, stepper, period as u64) {
            Some(cycle) if cycle.period() * cells.len() > MAX_SPLIT => {
                vec![Object::new(&cycle, stepper)]
            }
            Some(cycle) => Object::all_in(cycle, stepper),
            // It is too large to name.
            None => vec![Object { apgcode: format!("ov_p{period}"), ..Object::default() }],
        };
        all.extend(found.into_iter().map(|Object { apgcode, shift, .. }| Objects {
            name: name(&apgcode, rule),
            apgcode,
            count,
            direction: direction(shift),
        }));
    }
    merged(all)
}

/// The objects in a collection, by kind and direction. One that is too large to name is `ov_p` and its period.
pub async fn of_members(subject: &Subject<'_>, members: &[Member]) -> Vec<Objects> {
    let (rule, mut all, mut total) = (subject.start.rule, Vec::new(), 0);
    let cost = |member: &Member| member.cells.len() as u64 * member.even_period;
    let most =
        if members.iter().map(cost).sum::<u64>() > MAX_CELLS { SMALL_MEMBER } else { MAX_CELLS };
    let most = most.min(subject.settings.max_memory / Cycle::CELL_BYTES);
    let stepper = ListStepper::new(rule);
    for member in members {
        if let Some(stepper) =
            stepper.as_ref().filter(|_| cost(member) <= most && total <= MAX_CELLS)
        {
            total += cost(member);
            subject.meter.spend(CELL_WORK * cost(member)).await;
            all.extend(objects(vec![member.cells.clone()], member.period as usize, stepper, rule));
        } else {
            let direction = direction(member.shift);
            let apgcode =
                format!("ov_{}{}", if direction.is_some() { 'q' } else { 'p' }, member.period);
            all.push(Objects { apgcode, count: 1, name: None, direction });
        }
    }
    merged(all)
}

/// Adds up the counts of each kind and direction, and puts the commonest first.
pub fn merged(all: Vec<Objects>) -> Vec<Objects> {
    let mut kinds: Vec<Objects> = Vec::new();
    for objects in all {
        let is_alike = |kind: &&mut Objects| {
            (&kind.apgcode, kind.direction) == (&objects.apgcode, objects.direction)
        };
        match kinds.iter_mut().find(is_alike) {
            Some(kind) => kind.count += objects.count,
            None => kinds.push(objects),
        }
    }
    kinds.sort_unstable_by(|a, b| {
        (b.count, &a.apgcode, a.direction).cmp(&(a.count, &b.apgcode, b.direction))
    });
    kinds
}

/// The point of the compass for a step, unless it is none.
pub fn direction(step: Point) -> Option<&'static str> {
    const NAMES: [&str; 8] =
        ["north-west", "north", "north-east", "west", "east", "south-west", "south", "south-east"];
    let step = Point::new(step.x.signum(), step.y.signum());
    Point::AROUND.iter().position(|&around| around == step).map(|index| NAMES[index])
}

impl fmt::Display for Objects {
    /// `one glider to the south-east`, `8 blocks`, `2 × xs9_178ko`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = self.name.unwrap_or(&self.apgcode);
        let is_plain = |name: &str| {
            let is_word = name.chars().all(char::is_lowercase);
            is_word && !name.ends_with(['f', 's', 'x']) || name.ends_with("spaceship")
        };
        match self.count {
            1 => write!(f, "one {noun}"),
            count if noun == "loaf" => write!(f, "{} loaves", text::grouped(count)),
            count if self.name.is_some_and(is_plain) => f.write_str(&text::plural(count, noun)),
            count => write!(f, "{} × {noun}", text::grouped(count)),
        }?;
        self.direction.map_or(Ok(()), |direction| write!(f, " to the {direction}"))
    }
}

/// Some kinds of object, in a line.
pub fn listed(kinds: &[Objects]) -> String {
    kinds.iter().map(Objects::to_string).collect::<Vec<_>>().join(", ")
}
