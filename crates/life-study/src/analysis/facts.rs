//! What a wiki's fact box would say of a pattern, besides its fate.

use std::fmt;

use grid::Point;
use life_pattern::{Bounds, Error, World};
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use text::grouped;

use super::ash::{self, Objects, listed};
use super::fate::Fate;
use super::primes::prime_factors;
use super::subject::{Snapshot, Subject};
use super::trend::Apparent;
use crate::objects::{Cycle, ListStepper, apgcode, bounds, name};

/// The work for all the figures of one cell in one phase.
pub const CELL_WORK: u64 = 500;
/// The most cells, over all phases, for which those are worked out.
pub const MAX_CELLS: u64 = 10_000_000;
/// To fetch a phase costs as much as so many more cells in it.
const PHASE_CELLS: u64 = 30;

/// What is known of a pattern besides its [`Fate`]. Each fact is there only where it applies,
/// and most need a rule of two states and range 1. It prints as a line for each.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Facts {
    /// If it dies, recurs or settles: the first generation from which there are only the final objects.
    #[serde(serialize_with = "with_every_digit")]
    pub lifespan: Option<BigUint>,
    /// The canonical code of what recurs, if it does so on the plane.
    pub apgcode: Option<String>,
    /// What people call that, if the rule is Life.
    pub name: Option<&'static str>,
    /// The first generation at which it recurs, perhaps turned or mirrored.
    #[serde(rename = "mod")]
    pub modulus: Option<u64>,
    /// Births and deaths in a generation, on average.
    pub heat: Option<f64>,
    /// Over one period.
    pub population: Option<Extremes<u64>>,
    /// The isotropic rules in which it runs alike.
    pub rules: Option<Extremes<String>>,
    /// Of what stays in place: how many cells change.
    pub rotor: Option<u64>,
    /// How many always live.
    pub stator: Option<u64>,
    /// The box around both.
    #[serde(rename = "box")]
    pub size: Option<Size>,
    /// The rotor's share of both.
    pub volatility: Option<f64>,
    /// The share that has the full period.
    pub strict_volatility: Option<f64>,
    /// The objects that are left in the end, if there are several. The commonest are first.
    pub objects: Option<Vec<Objects>>,
    /// Those of them that leave, by direction. For what grows, the ships that have left and are in no stream.
    pub escaping: Option<Vec<Objects>>,
    /// If the fate is unknown: what was last seen, in words.
    pub seen: Option<String>,
    /// If the fate is unknown: what the population seems to do. It is no proof.
    pub apparent: Option<Apparent>,
    /// Whether the fate is unknown because the memory ran out.
    #[serde(skip)]
    pub is_out_of_memory: bool,
    /// If it grows: a generation, and a box around the gun or the puffer then, with room for its next period.
    #[doc(hidden)]
    #[serde(skip)]
    pub source: Option<(BigUint, Bounds)>,
}

/// The least and the greatest of something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Extremes<T> {
    /// The least.
    pub min: T,
    /// The greatest.
    pub max: T,
}

/// The size of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Size {
    /// Its columns.
    pub width: u64,
    /// Its rows.
    pub height: u64,
}

impl Facts {
    pub(super) fn of_ash(objects: Vec<Objects>) -> Self {
        let ships = objects.iter().filter(|objects| objects.direction.is_some());
        Self {
            escaping: Some(ships.cloned().collect()),
            objects: Some(by_kind(objects)),
            ..Self::default()
        }
    }

    /// Goes through one period of a run that recurs, unless that has too many cells. The fate's period
    /// is halved if that shows a [shorter](Cycle::shortest) one.
    pub(super) async fn of_recurrence(
        subject: &Subject<'_>,
        in_cycle: &Snapshot<'_>,
        fate: &mut Fate,
    ) -> Result<Self, Error> {
        let (Some(stepper), Fate::Recurs { period, dx, dy, .. }) =
            (ListStepper::new(subject.start.rule), fate)
        else {
            return Ok(Self::default());
        };
        let (first, max_memory) = (subject.even_from(in_cycle.time), subject.settings.max_memory);
        let (mut runner, mut memory) = (subject.run_from(in_cycle)?, subject.meter.reserve(0));
        let origin = -&subject.shifts.anchor(&runner.go_to(first).await?.cells);
        let (mut phases, mut total) = (Vec::new(), 0);
        for time in 0..=*period {
            let cells = subject.living(&runner.go_to(first + time).await?).moved(&origin);
            let cost = cells.population() + PHASE_CELLS;
            let expected = &cost * (*period + 1 - time) + total;
            let bytes = &expected * Cycle::CELL_BYTES + &cost * ListStepper::CELL_BYTES;
            let fits = expected <= MAX_CELLS.into() && bytes <= max_memory.into();
            let Some(points) = fits.then(|| cells.points().ok()).flatten() else {
                return Ok(Self::default());
            };
            let phase: Vec<Point> = points.collect();
            total += phase.len() as u64 + PHASE_CELLS;
            memory.resize(total * Cycle::CELL_BYTES);
            subject.meter.spend(CELL_WORK * phase.len() as u64).await;
            phases.push(phase);
        }
        drop(runner);
        let whole = Cycle { phases };
        let cycle = whole.shortest(&stepper);
        if cycle.period() < whole.period() {
            (*period, *dx, *dy) = (*period / 2, *dx / 2, *dy / 2);
        }
        Ok(Self::of_cycle(&cycle, &stepper, subject))
    }

    fn of_cycle(cycle: &Cycle, stepper: &ListStepper, subject: &Subject<'_>) -> Self {
        let populations = cycle.phases.iter().map(|phase| phase.len() as u64);
        let extremes = populations.clone().min().zip(populations.max());
        let population = extremes.map(|(min, max)| Extremes { min, max });
        let mut facts = Self { heat: Some(cycle.heat()), population, ..Self::default() };
        if cycle.shift() == Point::ORIGIN {
            facts.add_rotor(cycle);
        }
        let is_as_on_plane =
            |time: usize| stepper.step(&cycle.phases[time], time) == cycle.phases[time + 1];
        let (rule, is_plane) = (subject.start.rule, subject.start.world == World::PLANE);
        if is_plane || (0..cycle.period()).all(is_as_on_plane) {
            let code = apgcode(cycle, stepper);
            (facts.name, facts.apgcode) = (name(&code, rule), Some(code));
            facts.modulus = Some(cycle.modulus(stepper) as u64);
            let rules = rule.agreeing_rules(&cycle.used_indices());
            facts.rules =
                rules.map(|[min, max]| Extremes { min: min.to_string(), max: max.to_string() });
            let period = cycle.period().next_multiple_of(stepper.phases());
            let objects =
                by_kind(ash::objects(vec![cycle.phases[0].clone()], period, stepper, rule));
            facts.objects = (objects.len() > 1 || objects[0].count > 1).then_some(objects);
        }
        facts
    }

    fn add_rotor(&mut self, cycle: &Cycle) {
        let (envelope, mut changing) = (cycle.envelope(), cycle.changing(1));
        let share = |cells: usize| cells as f64 / envelope.len() as f64;
        self.rotor = Some(changing.len() as u64);
        self.stator = Some((envelope.len() - changing.len()) as u64);
        self.volatility = Some(share(changing.len()));
        for factor in prime_factors(cycle.period() as u64) {
            let differing = cycle.changing(cycle.period() / factor as usize);
            changing.retain(|cell| differing.contains(cell));
        }
        self.strict_volatility = Some(share(changing.len()));
        let bounds = bounds(envelope.iter().copied());
        self.size =
            bounds.map(|rect| Size { width: rect.width as u64, height: rect.height as u64 });
    }

    /// Each fact that is known, in words, with its label.
    pub fn lines(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let changes = self.heat != Some(0.0);
        let population = |Extremes { min, max }: &Extremes<u64>| {
            if min == max { grouped(min) } else { format!("{} to {}", grouped(min), grouped(max)) }
        };
        let volatility = |(all, strict)| format!("{all:.2}, and {strict:.2} at the full period");
        let cells = |(rotor, stator)| {
            format!("{} in the rotor, and {} in the stator", grouped(rotor), grouped(stator))
        };
        let some = |kinds: &Option<Vec<Objects>>| {
            kinds.as_deref().filter(|kinds| !kinds.is_empty()).map(listed)
        };
        let lines = [
            ("Name", self.name.map(String::from)),
            ("apgcode", self.apgcode.clone()),
            ("Population", self.population.as_ref().map(population)),
            ("Box", self.size.map(|size| format!("{}x{}", size.width, size.height))),
            ("Mod", self.modulus.filter(|_| changes).map(grouped)),
            ("Heat", self.heat.filter(|_| changes).map(|heat| format!("{heat:.1}"))),
            (
                "Volatility",
                self.volatility.zip(self.strict_volatility).filter(|_| changes).map(volatility),
            ),
            ("Cells", self.rotor.zip(self.stator).filter(|_| changes).map(cells)),
            ("Rules", self.rules.as_ref().map(|Extremes { min, max }| format!("{min} to {max}"))),
            ("Objects", some(&self.objects)),
            ("Escaping", some(&self.escaping)),
            ("Seen", self.seen.clone()),
            (
                "Apparent",
                self.apparent.map(|it| format!("no proof, but the population seems to {it}")),
            ),
        ];
        lines.into_iter().filter_map(|(label, value)| Some((label, value?)))
    }
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().try_for_each(|(label, value)| writeln!(f, "{:12}{value}", format!("{label}:")))
    }
}

#[expect(clippy::ref_option, reason = "serde passes a reference to the field")]
fn with_every_digit<S: Serializer>(number: &Option<BigUint>, to: S) -> Result<S::Ok, S::Error> {
    let digits = number.as_ref().map(|number| RawValue::from_string(number.to_string()));
    digits.transpose().map_err(serde::ser::Error::custom)?.serialize(to)
}

pub fn by_kind(objects: Vec<Objects>) -> Vec<Objects> {
    ash::merged(objects.into_iter().map(|objects| Objects { direction: None, ..objects }).collect())
}
