//! The class `Pattern`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use life::search::Search;
use life::show::{Theme, brief};
use life::{Analysis, Bounds, Cells, Ending, Filming, Format, Job, Position, Run, Settings};
use life::{Finder, Rewind, Survey};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::drive::Options;
use crate::errors::{Error, Result, warn};
use crate::numbers::{Count, Int, rectangle, sides};
use crate::study::record;
use crate::{read, search};

/// The most bytes in a text or a list of coordinates that is made of a pattern.
const MAX_BYTES: usize = 1 << 30;
/// The most matches that are listed. As Python objects, they take about as many bytes.
const MAX_MATCHES: u32 = 2_000_000;

/// Cells with their rule and their world, at some generation. A pattern never changes.
///
/// `source` is a name, an apgcode or the text of any pattern file; or an array or nested lists of
/// states, which is a torus unless `world` says otherwise; or another pattern.
///
/// >>> glider = life.Pattern("glider")
/// >>> glider[4] == glider.shift(1, 1)
/// True
/// >>> life.Pattern([[1, 1, 1]], rule="HighLife", world="box")[1].to_numpy()
/// array([[0, 1, 0]], dtype=uint8)
/// >>> life.Pattern(glider.crop(0, 0, 20, 10), world="torus").world
/// 'torus:20x10'
///
/// `|`, `&`, `^` and `-` treat two patterns of one rule as sets of cells. The result has the world
/// and the generation of the left one, and no name. Patterns are equal if their cells, rule and
/// world are.
///
/// >>> (glider | glider.shift(10, 0)).population
/// 10
#[pyclass(module = "life", frozen, mapping)]
pub struct Pattern {
    pub inner: life::Pattern,
    /// The rectangle that it was cropped to or read from, which `to_numpy` gives.
    pub frame: Option<Bounds>,
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (source, *, rule=None, world=None))]
    fn new(source: &Bound<'_, PyAny>, rule: Option<&str>, world: Option<&str>) -> Result<Self> {
        if let Ok(text) = source.cast::<PyString>() {
            read::text(source.py(), text.to_str()?, rule, world)
        } else if let Ok(pattern) = source.cast::<Self>() {
            read::copy(source.py(), pattern.get(), rule, world)
        } else {
            read::array(source, rule, world)
        }
    }

    /// How many cells live.
    #[getter]
    fn population(&self) -> Int {
        Int(self.inner.population().into())
    }

    /// The number of this generation.
    #[getter]
    fn generation(&self) -> Int {
        Int(self.inner.generation.clone().into())
    }

    /// The rule in its canonical spelling, such as "B3/S23".
    #[getter]
    fn rule(&self) -> String {
        self.inner.rule.to_string()
    }

    /// The world, such as "plane" or "torus:40x30".
    #[getter]
    fn world(&self) -> String {
        self.inner.world.to_string()
    }

    /// The name that its file gives it, or None.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.inner.name.as_deref()
    }

    /// The (x, y, width, height) around the live cells, or None if there are none. y grows downwards.
    #[getter]
    fn bounds(&self) -> Option<(Int, Int, Int, Int)> {
        self.inner.living().bounds().map(sides)
    }

    /// The pattern so many generations later. `pattern[n]` is short for `pattern.run(n)`.
    ///
    /// >>> life.Pattern("gosper-gun").run(30 * 10**30).population
    /// 5000000000000000000000000000036
    #[pyo3(signature = (generations, **options))]
    fn run(
        &self,
        py: Python<'_>,
        generations: Count,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Result<Self> {
        let options = Options::new(py, options)?;
        let run = Run::new(self.inner.clone(), generations.0, options.settings);
        Ok(options.finish(run)?.pattern.into())
    }

    /// The pattern moved right by `x` and down by `y`. No cell may leave a bounded world.
    ///
    /// >>> life.Pattern("block").shift(5, -1).bounds
    /// (5, -1, 2, 2)
    fn shift(&self, x: Int, y: Int) -> Result<Self> {
        let mut pattern = self.inner.clone();
        pattern.shift(Position { x: x.0, y: y.0 })?;
        Ok(pattern.into())
    }

    /// The pattern turned about (0, 0) by "flip-x", "flip-y", "rotate90", "rotate180" or "rotate270",
    /// or on a hexagonal grid by "rotate60" and so on. Rotations are clockwise.
    ///
    /// >>> life.Pattern("3o!").turn("rotate90").bounds
    /// (0, 0, 1, 3)
    fn turn(&self, py: Python<'_>, turn: &str) -> Result<Self> {
        let (mut pattern, turn) = (self.inner.clone(), turn.parse()?);
        py.detach(|| pattern.turn(turn))?;
        Ok(pattern.into())
    }

    /// The cells in a rectangle, where they are. Its `to_numpy` gives that whole rectangle.
    ///
    /// >>> life.Pattern("block").crop(1, 0, 3, 1).to_numpy()
    /// array([[1, 0, 0]], dtype=uint8)
    fn crop(&self, py: Python<'_>, x: Int, y: Int, width: Count, height: Count) -> Result<Self> {
        let (mut inner, frame) = (self.inner.clone(), rectangle((x, y, width, height)));
        inner.cells = py.detach(|| inner.cells.crop(&frame))?;
        Ok(Self { inner, frame: Some(frame) })
    }

    /// The states as an array of uint8, by row and then column. It covers the rectangle of a `crop`
    /// or of the array that this was made from, or else a finite world, or else all the cells.
    ///
    /// >>> life.Pattern("glider").to_numpy().tolist()
    /// [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    fn to_numpy<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<u8>>> {
        let frame = self.frame.clone().unwrap_or_else(|| self.inner.frame());
        let board = py.detach(|| self.inner.to_board(&frame))?;
        let shape = [board.height(), board.width()];
        Ok(PyArray1::from_vec(py, board.into_cells()).reshape(shape)?)
    }

    /// The x and y of each live cell, in reading order, as an (N, 2) array of int64.
    ///
    /// >>> life.Pattern("3o!").coords().tolist()
    /// [[0, 0], [1, 0], [2, 0]]
    fn coords<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<i64>>> {
        let (cells, most) = (self.inner.living(), MAX_BYTES / size_of::<[i64; 2]>());
        let count = usize::try_from(cells.population()).ok().filter(|&count| count <= most);
        let count = count.ok_or_else(|| {
            life::Error::TooLarge(format!("the list would have over {} cells", text::grouped(most)))
        })?;
        let mut list = Vec::with_capacity(2 * count);
        py.detach(|| cells.points().map(|all| list.extend(all.flat_map(|cell| [cell.x, cell.y]))))?;
        Ok(PyArray1::from_vec(py, list).reshape([count, 2])?)
    }

    /// The text of a file in the format with this ending: "rle", "cells", "lif", "mc", "txt", "csv"
    /// or "json".
    ///
    /// >>> print(life.Pattern("3o!").to_text(), end="")
    /// #CXRLE Pos=0,0 Gen=0
    /// x = 3, y = 1, rule = B3/S23
    /// 3o!
    #[pyo3(signature = (format="rle"))]
    fn to_text(&self, py: Python<'_>, format: &str) -> Result<String> {
        let format =
            format.parse::<Ending>().map_err(|error| Error::in_file(&error, format))?.format();
        let text = py.detach(|| format.text(&self.inner, MAX_BYTES))?;
        warn(py, "<text>", format.loss(&self.inner))?;
        Ok(text)
    }

    /// Saves it in the format that the name's ending gives, such as .rle or .mc.gz. An old file is
    /// replaced only once the new one is whole. It warns of anything that the format cannot hold.
    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        let notes = py.detach(|| life::save(&self.inner, &path))?;
        Ok(warn(py, &path.to_string_lossy(), notes)?)
    }

    /// What becomes of it, with proof. The result has the fields of `life analyze --json`.
    ///
    /// Its kind is "unknown" after `max_generations`, or by default after about twenty seconds' work.
    ///
    /// >>> facts = life.Pattern("glider").analyze()
    /// >>> facts.kind, facts.period, facts.dx, facts.dy
    /// ('spaceship', 4, 1, 1)
    #[pyo3(signature = (*, max_generations=None, **options))]
    fn analyze<'py>(
        &self,
        py: Python<'py>,
        max_generations: Option<Count<u64>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Result<Bound<'py, PyAny>> {
        let (pattern, options) = (self.inner.clone(), Options::new(py, options)?);
        let analysis = match max_generations {
            Some(Count(limit)) => Analysis::new(pattern, options.settings, limit),
            None => Analysis::with_max_work(pattern, options.settings, Analysis::DEFAULT_WORK),
        };
        record(py, "Analysis", &options.finish(analysis?)?)
    }

    /// What is there now, ordered by y and then x: rows of `apgcode`, `name`, `x`, `y`, `width`,
    /// `height`, `period`, `dx` and `dy`. A part that is still changing has no apgcode.
    ///
    /// >>> print(*(row.name for row in life.Pattern("2o5b3o$2o!").objects()))
    /// block blinker
    #[pyo3(signature = (**options))]
    fn objects<'py>(
        &self,
        py: Python<'py>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Result<Bound<'py, PyAny>> {
        let options = Options::new(py, options)?;
        let survey = py.detach(|| Survey::new(&self.inner, options.settings))?;
        record(py, "Rows", &options.finish(survey)?)
    }

    /// Each place where `sought` lies with no other live cell touching it, as rows of `x`, `y`, `turn`
    /// and `phase`. It may be in any orientation and phase, unless the match is to be `exact`.
    ///
    /// >>> life.Pattern("2o5b3o$2o!").find(life.Pattern("3o!"))
    /// [{'x': 7, 'y': 0, 'turn': None, 'phase': 0}]
    #[pyo3(signature = (sought, *, exact=false))]
    fn find<'py>(&self, py: Python<'py>, sought: &Self, exact: bool) -> Result<Bound<'py, PyAny>> {
        let find = if exact { Finder::exact } else { Finder::new };
        let finder = py.detach(|| find(&sought.inner, &self.inner))?;
        let matches = Options::new(py, None)?.finish(finder)?;
        let matches = py.detach(|| {
            if matches.count() > MAX_MATCHES.into() {
                let (count, most) = (text::grouped(matches.count()), text::grouped(MAX_MATCHES));
                let cause = format!("there are {count} matches, and at most {most} are listed");
                return Err(life::Error::TooLarge(cause));
            }
            Ok(matches.list()?.collect::<Vec<_>>())
        })?;
        record(py, "Rows", &matches)
    }

    /// The pattern so many generations earlier, if it is only separate objects that did not meet in
    /// that time. For any other there is `parent`.
    ///
    /// >>> life.Pattern("glider").rewind(40).bounds
    /// (-10, -10, 3, 3)
    #[pyo3(signature = (generations, **options))]
    fn rewind(
        &self,
        py: Python<'_>,
        generations: Count,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Result<Self> {
        let options = Options::new(py, options)?;
        let rewind = Rewind::new(self.inner.clone(), generations.0, options.settings)?;
        Ok(options.finish(rewind)?.pattern.into())
    }

    /// A pattern that becomes just this one in so many generations, or None if there is none. It
    /// searches for as long as that takes; `search_parents` has a timeout, and more choices.
    ///
    /// >>> glider = life.Pattern("glider")
    /// >>> glider.parent(2)[2] == glider
    /// True
    #[pyo3(signature = (generations=Count(1), **options))]
    #[pyo3(text_signature = "($self, generations=1, **options)")]
    fn parent(
        &self,
        py: Python<'_>,
        generations: Count<u64>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Result<Option<Self>> {
        let (options, mut wanted) = (Options::new(py, options)?, life::search::Options::default());
        wanted.settings = options.settings;
        let search = py.detach(|| Search::parent(&self.inner, generations.0, None, &wanted))?;
        Ok(options.finish(search)?.patterns.pop().map(Self::from))
    }

    /// Searches for what becomes just this pattern, within `margin` cells of its rectangle. Without a
    /// margin, ever wider ones are tried. The other keywords and the answer are as for `life.search`.
    ///
    /// >>> life.Pattern("block").search_parents(margin=1, goal="smallest").population
    /// 3
    #[pyo3(signature = (generations=Count(1), *, margin=None, goal="any", symmetry="C1", timeout=None, **options))]
    #[pyo3(text_signature = "($self, generations=1, *, margin=None, goal='any', symmetry='C1', \
        timeout=None, **options)")]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn search_parents<'py>(
        &self,
        py: Python<'py>,
        generations: Count<u64>,
        margin: Option<Count<u64>>,
        goal: &str,
        symmetry: &str,
        timeout: Option<f64>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Result<Bound<'py, PyAny>> {
        search::answer(&Options::new(py, options)?, goal, symmetry, timeout, |wanted| {
            Search::parent(&self.inner, generations.0, margin.map(|margin| margin.0), wanted)
        })
    }

    fn __getitem__(&self, py: Python<'_>, generations: Count) -> Result<Self> {
        self.run(py, generations, None)
    }

    fn __or__(&self, other: &Self) -> Result<Self> {
        self.combined(other, Cells::with, &[self, other])
    }

    fn __and__(&self, other: &Self) -> Result<Self> {
        self.combined(other, Cells::within, &[self])
    }

    fn __xor__(&self, other: &Self) -> Result<Self> {
        self.combined(other, Cells::either, &[self, other])
    }

    fn __sub__(&self, other: &Self) -> Result<Self> {
        self.combined(other, Cells::without, &[self])
    }

    fn __bool__(&self) -> bool {
        !self.inner.living().is_empty()
    }

    fn __eq__(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.inner, &other.inner);
        // Where the rule alternates, the same cells have one future in each phase.
        ours.is_in_odd_phase() == theirs.is_in_odd_phase()
            && (ours.rule, &ours.world, &ours.cells) == (theirs.rule, &theirs.world, &theirs.cells)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.inner.cells, self.inner.rule).hash(&mut hasher);
        hasher.finish()
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> Result<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(Error::value("a pattern is no array, so it has to be copied"));
        }
        let array = self.to_numpy(py)?.into_any();
        Ok(match dtype {
            Some(dtype) => array.call_method1("astype", (dtype,))?,
            None => array,
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let macrocell = py.detach(|| Format::Macrocell.text(&self.inner, MAX_BYTES))?;
        let parts = (macrocell, self.inner.rule.file(), self.frame.clone().map(sides));
        Ok((py.import("life._core")?.getattr("unpickle_v1")?, parts).into_bound_py_any(py)?)
    }

    fn __repr__(&self) -> String {
        format!("<life.Pattern: {}>", self.summary())
    }

    fn _repr_html_<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let film = || Filming::preview(self.inner.clone(), Theme::Light, Settings::default());
        let gif = py.detach(|| film()?.finish())?;
        let parts = (BASE64_STANDARD.encode(gif.bytes), self.name(), self.summary());
        Ok(py.import("life._records")?.call_method1("figure", parts)?)
    }
}

impl Pattern {
    /// The result of a set operation, with the labels of those that are `labelled`.
    fn combined(
        &self,
        other: &Self,
        operation: fn(&Cells, &Cells) -> std::result::Result<Cells, life::Error>,
        labelled: &[&Self],
    ) -> Result<Self> {
        let mut pattern = self.inner.clone();
        // The left one's name and author would be untrue of the result.
        (pattern.name, pattern.author, pattern.comments) = (None, None, Vec::new());
        pattern.combine(&other.inner, operation)?;
        pattern.add_labels(labelled.iter().flat_map(|it| it.inner.labels()));
        Ok(pattern.into())
    }

    fn summary(&self) -> String {
        let life::Pattern { rule, world, generation, .. } = &self.inner;
        let (population, generation) = (brief(self.inner.population()), brief(generation));
        format!("population {population}, generation {generation}, {rule}, {world}")
    }
}

impl From<life::Pattern> for Pattern {
    fn from(inner: life::Pattern) -> Self {
        Self { inner, frame: None }
    }
}
