//! The search for parents, still lifes, oscillators and ships.

use std::time::Instant;

use life::search::{self, Goal, Region, Search, Velocity};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::drive::Options;
use crate::errors::{Error, Result};
use crate::numbers::{Count, Int};
use crate::pattern::Pattern;
use crate::study::{plane_rule, record};

/// Searches a region for a still life; or with a `period` for an oscillator; or with a `move` of
/// (dx, dy) in that period for a ship.
///
/// The region is a (width, height), or a picture with O for a live cell, . for a dead one and ? for
/// one to choose. The goal is "any", "smallest", "largest", "all" or "count". After `timeout`
/// seconds the answer is the best so far, or "unknown".
///
/// >>> life.search((3, 3), period=2).patterns[0].analyze().name
/// 'blinker'
/// >>> life.search((6, 6), period=3).outcome
/// 'none'
#[pyfunction]
#[pyo3(name = "search", signature = (
    region, *, period=Count(1), r#move=None, rule="B3/S23", goal="any", symmetry="C1", timeout=None, **options
))]
#[pyo3(
    text_signature = "(region, *, period=1, move=None, rule='B3/S23', goal='any', symmetry='C1', \
    timeout=None, **options)"
)]
#[expect(clippy::too_many_arguments, reason = "they are keywords")]
pub fn periodic<'py>(
    region: &Bound<'py, PyAny>,
    period: Count<u64>,
    r#move: Option<[Int; 2]>,
    rule: &str,
    goal: &str,
    symmetry: &str,
    timeout: Option<f64>,
    options: Option<&Bound<'py, PyDict>>,
) -> Result<Bound<'py, PyAny>> {
    let (options, rule, period) =
        (Options::new(region.py(), options)?, plane_rule(rule)?, period.0);
    let region = if let Ok(picture) = region.cast::<PyString>() {
        search::template(picture.to_str()?)?
    } else {
        let [Count(width), Count(height)] = region.extract()?;
        Region::Box(width, height)
    };
    let shift = r#move.map(|shift| shift.map(|Int(cells)| cells.try_into().unwrap_or(i64::MAX)));
    answer(&options, goal, symmetry, timeout, |wanted| match shift {
        Some([dx, dy]) => Search::ship(&region, Velocity { period, dx, dy }, rule, wanted),
        None => Search::oscillator(&region, period, rule, wanted),
    })
}

/// Makes a search, runs it for at most `timeout` seconds, and returns an `Answer` of `_records.py`.
pub fn answer<'py>(
    options: &Options<'py>,
    goal: &str,
    symmetry: &str,
    timeout: Option<f64>,
    make: impl FnOnce(&search::Options) -> std::result::Result<Search, life::Error> + Send,
) -> Result<Bound<'py, PyAny>> {
    let (start, mut wanted) = (Instant::now(), search::Options::default());
    wanted.settings = options.settings;
    wanted.symmetry = symmetry.parse().map_err(Error::value)?;
    wanted.goal = match goal {
        "any" => Goal::Any,
        "smallest" => Goal::Smallest,
        "largest" => Goal::Largest,
        "all" => Goal::All,
        "count" => Goal::Count,
        _ => return Err(Error::value("the goals are any, smallest, largest, all and count")),
    };
    let mut search = options.py.detach(|| make(&wanted))?;
    let has_time = || timeout.is_none_or(|seconds| start.elapsed().as_secs_f64() < seconds);
    let answer = options.drive(&mut search, has_time)?.map_or_else(|| search.answer(), Ok)?;
    let fields = record(options.py, "Answer", &answer)?;
    fields
        .set_item("patterns", answer.patterns.into_iter().map(Pattern::from).collect::<Vec<_>>())?;
    Ok(fields)
}
