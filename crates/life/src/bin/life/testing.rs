//! `--test`: one generation as a problem for the user's own program.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use life::census::Haul;
use life::check::{Mistake, Suite};
use life::{Error, Grid, Rule, RuleFiles, World, WorldChoice};
use serde::Serialize;
use shell::{Comparison, Exit, Problem, Test};

use crate::check;
use crate::exit::bad_flag;
use crate::output::OutputFlags;
use crate::source::Source;

/// The flags that `--test` has no use for.
const OTHER_FLAGS: [&str; 20] = [
    "input",
    "more",
    "pattern",
    "add",
    "soup",
    "shape",
    "rules",
    "generations",
    "check",
    "out_dir",
    "history",
    "stats",
    "format",
    "transform",
    "crop",
    "rewind",
    "text",
    "fit",
    "invert",
    "member",
];

#[derive(Debug, clap::Args)]
#[command(mut_arg("test", |flag| flag.conflicts_with_all(OTHER_FLAGS)))]
pub struct TestFlags {
    #[command(flatten)]
    pub program: Test,

    /// Give --test only boards of this width and height
    #[arg(long, value_name = "WxH", value_parser = shell::size, requires = "test", help_heading = shell::DEBUGGING)]
    size: Option<(u64, u64)>,
}

struct Generation(Suite);

/// A board, which is text in JSON as it is for the program.
#[derive(Clone, PartialEq)]
struct Matrix(Grid<u8>);

pub fn run(flags: &TestFlags, source: &Source, output: &OutputFlags, force: bool) -> Result<()> {
    #[derive(Serialize)]
    struct More {
        rule: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        alternatives: Vec<Vec<&'static str>>,
    }

    let (problem, path) = (Generation(suite(source, flags.size)?), output.output.as_deref());
    path.filter(|_| !force).map_or(Ok(()), check_no_haul)?;
    let findings = flags.program.run(&problem, problem.0.boards(), path)?;

    let runs = findings.evidence().iter();
    let runs = runs.filter_map(|(board, found)| Some((board.clone(), found.clone()?.0)));
    let diagnosis = problem.0.diagnose(runs);
    let mistakes = check::report(&diagnosis);
    if output.json {
        let rule = if findings.agrees() { problem.0.birth_and_survival() } else { diagnosis.rule };
        let names = |set: &Vec<Mistake>| set.iter().map(|it| it.name).collect();
        let alternatives = diagnosis.alternatives.iter().map(names).collect();
        return findings
            .print_json(mistakes, More { rule: rule.map(|it| it.to_string()), alternatives });
    }
    let next = "Count that cell's neighbours in the input by hand.";
    findings.print(&mistakes, next, |out, in_colour, board, found| {
        working(out, in_colour, &problem.solve(board).0, found)
    })?;
    shell::print(|out, _| Ok(check::write_other_world(out, &diagnosis)?))
}

fn suite(source: &Source, size: Option<(u64, u64)>) -> Result<Suite> {
    let rule = source.rule.as_deref().map(|it| World::parse_with_rule(it, &RuleFiles::default()));
    let (rule, grid) =
        rule.unwrap_or(Ok((Rule::LIFE, None))).map_err(|it| bad_flag("--rule", &it))?;
    let world = source.world.as_deref().map(str::parse).transpose();
    let mut world = match (world.map_err(|it| bad_flag("--world", &it))?, grid) {
        (Some(_), Some(_)) => {
            return Err(
                Exit::Usage.because("--test takes a grid in --rule or --world, and not both")
            );
        }
        (world, grid) => world.or(grid.map(WorldChoice::Given)).unwrap_or(WorldChoice::Torus),
    };
    if let Some((width, height)) = size {
        let sized = world.sized(width, height).map_err(|error| bad_flag("--size", &error))?;
        if (sized.width(), sized.height()) != (Some(width), Some(height)) {
            return Err(Exit::Usage.because("--size contradicts the size of the world"));
        }
        world = WorldChoice::Given(sized);
    }
    Suite::new(rule, world).map_err(|error| match error {
        Error::Input(fault) => bad_flag("--test", &fault),
        other => other.into(),
    })
}

fn check_no_haul(path: &Path) -> Result<()> {
    if !disk::replaced_start(path).is_some_and(|start| Haul::is_haul(&start)) {
        return Ok(());
    }
    let name = text::quoted(&path.to_string_lossy());
    Err(Exit::Usage
        .because(format!("saving over {name} would lose a haul; name a new file, or add --force")))
}

/// Shows the user's generation beside the right one, or else that one alone.
fn working(
    out: &mut dyn Write,
    in_colour: bool,
    right: &Grid<u8>,
    found: Option<&Matrix>,
) -> io::Result<()> {
    let is_wrong = |found: &Grid<u8>| right.rect().points().find(|&at| found[at] != right[at]);
    let Some((found, wrong)) = found.and_then(|Matrix(found)| Some((found, is_wrong(found)?)))
    else {
        let (width, height) = (right.width(), right.height());
        return writeln!(
            out,
            "It is {width} wide and {height} high. If your board has one size, add --size WxH."
        );
    };
    let (row, column) = (wrong.y + 1, wrong.x + 1);
    writeln!(out, "Your next generation is first wrong at row {row}, column {column}.\n")?;
    Comparison { frame: right.rect(), wrong }.write(out, in_colour, |at| [found[at], right[at]])
}

impl Problem for Generation {
    type Input = Grid<u8>;
    type Answer = Matrix;

    fn text(&self, board: &Grid<u8>) -> String {
        packed(board)
    }

    fn solve(&self, board: &Grid<u8>) -> Matrix {
        Matrix(self.0.next(board).expect("the suite makes only boards that it can run"))
    }

    fn read(&self, board: &Grid<u8>, output: &str) -> Result<Matrix, String> {
        self.0.read(board, output).map(Matrix).map_err(|error| error.message().into())
    }

    fn parts(&self, board: &Grid<u8>) -> Vec<usize> {
        self.0.parts(board).into()
    }

    fn without(&self, board: &Grid<u8>, kind: usize, parts: Range<usize>) -> Option<Grid<u8>> {
        self.0.without(board, kind, parts)
    }
}

impl Serialize for Matrix {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&packed(&self.0))
    }
}

fn packed(board: &Grid<u8>) -> String {
    board.digit_rows().map(|row| row + "\n").collect()
}
