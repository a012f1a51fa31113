//! The census, collisions, and the library's results as Python objects.

use life::census::{Census, Haul, Symmetry};
use life::{CollideOptions, Collider, WorldChoice};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::drive::Options;
use crate::errors::{Error, Result};
use crate::numbers::Count;
use crate::pattern::Pattern;
use crate::read;

/// Runs so many random soups until they settle, and counts the objects that they leave.
///
/// A soup's seed is `seed` and then its number, from 0. The counts are those of apgsearch.
///
/// >>> life.census(100, seed="k_mine").objects[0].name
/// 'block'
#[pyfunction]
#[pyo3(signature = (soups, *, seed, rule="B3/S23", symmetry="C1", **options))]
pub fn census<'py>(
    py: Python<'py>,
    soups: Count<u64>,
    seed: &str,
    rule: &str,
    symmetry: &str,
    options: Option<&Bound<'py, PyDict>>,
) -> Result<Bound<'py, PyAny>> {
    let options = Options::new(py, options)?;
    let haul = Haul::new(plane_rule(rule)?, symmetry.parse()?, seed, soups.0);
    record(py, "Census", &options.finish(Census::new(haul, options.settings)?)?.report())
}

/// The soup with a seed that a census names.
///
/// >>> life.soup("k_mine0").to_numpy().shape
/// (16, 16)
#[pyfunction]
#[pyo3(signature = (seed, *, rule="B3/S23", symmetry="C1"))]
pub fn soup(seed: &str, rule: &str, symmetry: &str) -> Result<Pattern> {
    let mut soup = symmetry.parse::<Symmetry>()?.pattern(seed);
    soup.rule = plane_rule(rule)?;
    Ok(soup.into())
}

/// Every collision of two objects, or the compact ones of three, as rows of `rle`, `lifespan` and
/// the `objects` that are left.
///
/// `makes` keeps those that leave just that pattern, which may be empty, and `first` stops at one.
/// A third object lies at most `max_gap` cells from the other two.
///
/// >>> glider = life.Pattern("glider")
/// >>> len(life.collide(glider, life.Pattern("block")))
/// 6
/// >>> [row] = life.collide(glider, glider, makes=life.Pattern("pond"), first=True)
/// >>> life.Pattern(row.rle)[row.lifespan].analyze().name
/// 'pond'
#[pyfunction]
#[pyo3(signature = (*objects, makes=None, first=false, max_gap=None, **options))]
pub fn collide<'py>(
    py: Python<'py>,
    objects: Vec<PyRef<'py, Pattern>>,
    makes: Option<&Pattern>,
    first: bool,
    max_gap: Option<Count<u32>>,
    options: Option<&Bound<'py, PyDict>>,
) -> Result<Bound<'py, PyAny>> {
    let (options, mut wanted) = (Options::new(py, options)?, CollideOptions::default());
    (wanted.makes, wanted.stops_at_first) = (makes.map(|made| made.inner.clone()), first);
    wanted.max_gap = max_gap.map_or(wanted.max_gap, |gap| gap.0);
    let objects: Vec<_> = objects.iter().map(|object| object.inner.clone()).collect();
    record(py, "Rows", &options.finish(Collider::new(&objects, &wanted, options.settings)?)?)
}

/// A rule that names no bounded grid.
pub fn plane_rule(rule: &str) -> Result<life::Rule> {
    let (rule, world) = read::rule_and_world(rule, None)?;
    if let Some(WorldChoice::Given(world)) = world {
        life::census::check_world(&world)?;
    }
    Ok(rule)
}

/// A result as this class of `_records.py`, with the fields of the program's JSON.
pub fn record<'py>(
    py: Python<'py>,
    class: &str,
    result: &impl Serialize,
) -> Result<Bound<'py, PyAny>> {
    let json = serde_json::to_string(result).map_err(|error| Error::value(error.to_string()))?;
    let records = py.import("life._records")?;
    Ok(records.getattr(class)?.call1((records.call_method1("parse", (json,))?,))?)
}
