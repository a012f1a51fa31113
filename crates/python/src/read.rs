//! From texts, files, arrays and pickles to patterns.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use life::{
    Bounds, Classic, Grid, InputError, Note, OpenOptions, PatternFile, ReadOptions, Rule, RuleFile,
    RuleFiles, World, WorldChoice,
};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::{Error, Result, warn};
use crate::numbers::{Count, Int, rectangle};
use crate::pattern::Pattern;

/// What messages call a pattern that was given as a string.
const TEXT: &str = "<pattern>";

/// The names of the built-in patterns, which `Pattern` takes.
///
/// >>> life.names()[0]
/// 'glider'
#[pyfunction]
pub fn names() -> Vec<String> {
    Classic::ALL.iter().map(Classic::to_string).collect()
}

/// Opens a pattern file of any format: RLE, plaintext, macrocell, a matrix and others, also
/// gzipped or in a zip archive. `rule` and `world` replace the file's own.
///
/// >>> import pathlib, tempfile
/// >>> with tempfile.TemporaryDirectory() as folder:
/// ...     path = pathlib.Path(folder, "acorn.mc.gz")
/// ...     life.Pattern("acorn")[1000].save(path)
/// ...     life.load(path).generation
/// 1000
#[pyfunction]
#[pyo3(signature = (path, *, rule=None, world=None))]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    rule: Option<&str>,
    world: Option<&str>,
) -> Result<Pattern> {
    let (name, options) = (path.to_string_lossy(), OpenOptions::default());
    let (pattern, notes) = py.detach(|| {
        let mut bytes = Vec::new();
        File::open(&path)
            .and_then(|file| file.take(options.max_input + 1).read_to_end(&mut bytes))
            .map_err(|cause| io::Error::new(cause.kind(), format!("{name}: {cause}")))?;
        let locate = |error| Error::in_file(&error, &name);
        let file = PatternFile::new(bytes, Some(&path), &options).map_err(locate)?;
        read(&file, rule, world, locate)
    })?;
    warn(py, &name, notes)?;
    Ok(pattern.into())
}

/// The pattern with this name, or else in this text of a file.
pub fn text(
    py: Python<'_>,
    text: &str,
    rule: Option<&str>,
    world: Option<&str>,
) -> Result<Pattern> {
    let line = text.trim();
    let typed = (!line.contains('\n')).then(|| life::pattern_text(line));
    // A single line that no reader takes was most likely meant as a name, or as a path.
    let locate = |error: InputError| match &typed {
        Some(Err(unknown)) => Error::value(format!(
            "{} is no pattern (for a file, use life.load): {unknown}; life.names() lists the names",
            text::quoted(line)
        )),
        _ => Error::in_file(&error, TEXT),
    };
    let (pattern, notes) = py.detach(|| {
        let bytes = typed.as_ref().and_then(|it| it.as_deref().ok()).unwrap_or(text).into();
        let file = PatternFile::new(bytes, None, &OpenOptions::default()).map_err(locate)?;
        read(&file, rule, world, locate)
    })?;
    warn(py, TEXT, notes)?;
    Ok(pattern.into())
}

/// The pattern in an array or in nested lists.
pub fn array(cells: &Bound<'_, PyAny>, rule: Option<&str>, world: Option<&str>) -> Result<Pattern> {
    let py = cells.py();
    let (rule, world) = rule_and_world(rule.unwrap_or("B3/S23"), world)?;
    let cells = py.import("life._arrays")?.call_method1("board", (cells, rule.states()))?;
    let cells: PyReadonlyArray2<'_, u8> = cells.extract()?;
    let (height, width) = (cells.shape()[0], cells.shape()[1]);
    let board = Grid::new(width, height, cells.as_slice().map_err(PyErr::from)?.to_vec());
    let world = world.unwrap_or(WorldChoice::Torus);
    let (mut pattern, frame) = py.detach(|| life::Pattern::from_board(&board, rule, &world))?;
    let frame = pattern.world.rect().is_none().then_some(frame);
    // This opens a single row in a Wolfram rule as a tube.
    pattern.set_rule(rule)?;
    Ok(Pattern { inner: pattern, frame })
}

/// A pattern in another rule or world. A torus or a box without a size is what `to_numpy` covers.
pub fn copy(
    py: Python<'_>,
    source: &Pattern,
    rule: Option<&str>,
    world: Option<&str>,
) -> Result<Pattern> {
    let (mut pattern, mut frame) = (source.inner.clone(), source.frame.clone());
    let world = match rule {
        Some(rule) => {
            let (rule, world) = rule_and_world(rule, world)?;
            warn(py, TEXT, pattern.set_rule(rule)?)?;
            world
        }
        None => choice(None, world)?,
    };
    if let Some(world) = world {
        if let (Some(frame), WorldChoice::Torus | WorldChoice::Box) = (frame.take(), &world) {
            pattern = pattern.cut_out(&frame)?;
        }
        let Bounds { width, height, .. } = pattern.frame();
        let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(u64::MAX));
        warn(py, TEXT, pattern.move_to(world.sized(width, height)?)?)?;
    }
    pattern.world.check_rule(pattern.rule)?;
    Ok(Pattern { inner: pattern, frame })
}

/// Makes a pattern again from its pickle: a macrocell file, its rule file, and its rectangle.
/// Stored pickles name this function, so its name and its arguments must stay.
#[pyfunction]
pub fn unpickle_v1(
    macrocell: &str,
    rule_file: Option<(String, bool)>,
    frame: Option<(Int, Int, Count, Count)>,
) -> Result<Pattern> {
    let file =
        rule_file.map(|(text, is_embedded)| RuleFile { path: TEXT.into(), text, is_embedded });
    let mut options = ReadOptions::default();
    (options.rule_files, options.max_memory) =
        (RuleFiles::new(move |_| Ok(file.clone())), u64::MAX);
    Ok(Pattern { inner: life::Pattern::read(macrocell, &options)?.0, frame: frame.map(rectangle) })
}

/// A rule, whose file may be in the current folder or in Golly, and the world that was chosen with it.
pub fn rule_and_world(rule: &str, world: Option<&str>) -> Result<(Rule, Option<WorldChoice>)> {
    thread_local! {
        /// Reading a rule takes longer than stepping a small board, so a loop does it only once.
        static LAST: RefCell<Option<(String, Rule, Option<World>)>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| {
        // A rule file is always read again, since it may have been edited.
        let (_, rule, grid) = match last {
            Some(last) if last.0 == rule && last.1.file().is_none() => last,
            _ => {
                let (read, grid) =
                    World::parse_with_rule(rule, &OpenOptions::default().rule_files())?;
                last.insert((rule.into(), read, grid))
            }
        };
        Ok((*rule, choice(grid.clone(), world)?))
    })
}

/// The world that was chosen, by a `grid` after the rule or else by name.
fn choice(grid: Option<World>, world: Option<&str>) -> Result<Option<WorldChoice>> {
    match (grid, world) {
        (Some(_), Some(_)) => {
            Err(Error::value("the rule names a grid, so world= must be left out"))
        }
        (Some(grid), None) => Ok(Some(WorldChoice::Given(grid))),
        (None, world) => Ok(world.map(str::parse).transpose()?),
    }
}

fn read(
    file: &PatternFile,
    rule: Option<&str>,
    world: Option<&str>,
    locate: impl Fn(InputError) -> Error,
) -> Result<(life::Pattern, Vec<Note>)> {
    let (rule, grid) = rule.map(|rule| file.rule(rule)).transpose()?.unzip();
    let mut options = ReadOptions::default();
    (options.rule, options.world) = (rule, choice(grid.flatten(), world)?);
    file.read(&options).map_err(locate)
}
