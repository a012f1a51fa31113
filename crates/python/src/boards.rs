//! Batches of boards. `_arrays.py` converts any array to contiguous bytes, and calls back with those
//! and with a new array for the result.

use life::{Boards, WorldChoice};
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::drive::Options;
use crate::errors::{Error, Result};
use crate::numbers::{Count, Int};
use crate::read;

/// Up to this many contiguous bytes skip `_arrays.py`, which would take longer than their step.
const SMALL_ARRAY: usize = 1 << 16;

/// The boards so many generations later, as a new array of the same shape and dtype.
///
/// The last two axes are a board's rows and columns. Each board is a "torus" unless `world` says
/// otherwise: a "box" has dead edges, and on the "plane" a board is a window. Where two rules take
/// turns, `generations` must be even, because an array cannot say which rule is next.
///
/// >>> life.step([[0, 1, 0, 0]]).tolist()
/// [[1, 1, 1, 0]]
/// >>> life.step(np.ones((1000, 25, 25), bool), 5, rule="HighLife", world="box").shape
/// (1000, 25, 25)
#[pyfunction]
#[pyo3(signature = (boards, generations=Count(1u8.into()), *, rule="B3/S23", world=None, **options))]
#[pyo3(text_signature = "(boards, generations=1, *, rule='B3/S23', world=None, **options)")]
pub fn step<'py>(
    boards: &Bound<'py, PyAny>,
    generations: Count,
    rule: &str,
    world: Option<&str>,
    options: Option<&Bound<'py, PyDict>>,
) -> Result<Bound<'py, PyAny>> {
    let py = boards.py();
    if let Ok(cells) = boards.cast_exact::<PyArrayDyn<u8>>()
        && cells.is_c_contiguous()
        && matches!(cells.ndim(), 2 | 3)
        && cells.len() <= SMALL_ARRAY
    {
        let out = PyArrayDyn::zeros(py, cells.shape(), false);
        let cells = cells.try_readonly().map_err(PyErr::from)?;
        step_boards(cells, generations, rule, world, out.readwrite(), options)?;
        return Ok(out.into_any());
    }
    let arguments = (boards, Int(generations.0.into()), rule, world);
    Ok(py.import("life._arrays")?.call_method("step", arguments, options)?)
}

/// Writes the boards to `out` as they are so many generations later.
#[pyfunction]
pub fn step_boards(
    cells: PyReadonlyArrayDyn<'_, u8>,
    generations: Count,
    rule: &str,
    world: Option<&str>,
    mut out: PyReadwriteArrayDyn<'_, u8>,
    options: Option<&Bound<'_, PyDict>>,
) -> Result<()> {
    let options = Options::new(cells.py(), options)?;
    let out = out.as_slice_mut().map_err(PyErr::from)?;
    options.finish(boards(&cells, rule, world)?.step(generations.0, out, options.settings))
}

/// Writes each board's populations to a row of `out`.
#[pyfunction]
pub fn count_boards(
    cells: PyReadonlyArrayDyn<'_, u8>,
    generations: Count<usize>,
    rule: &str,
    world: Option<&str>,
    mut out: PyReadwriteArrayDyn<'_, u64>,
    options: Option<&Bound<'_, PyDict>>,
) -> Result<()> {
    let options = Options::new(cells.py(), options)?;
    let out = out.as_slice_mut().map_err(PyErr::from)?;
    options.finish(boards(&cells, rule, world)?.populations(generations.0, out, options.settings))
}

/// How many states a rule has.
#[pyfunction]
pub fn states(rule: &str) -> Result<u16> {
    Ok(read::rule_and_world(rule, None)?.0.states())
}

fn boards<'a>(
    cells: &'a PyReadonlyArrayDyn<'_, u8>,
    rule: &str,
    world: Option<&str>,
) -> Result<Boards<'a>> {
    let &[.., height, width] = cells.shape() else {
        return Err(Error::value("a board has rows and columns"));
    };
    let (rule, world) = read::rule_and_world(rule, world)?;
    let cells = cells.as_slice().map_err(PyErr::from)?;
    Ok(Boards::new(cells, width, height, rule, &world.unwrap_or(WorldChoice::Torus))?)
}
