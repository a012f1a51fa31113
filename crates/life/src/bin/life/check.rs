//! `--check`: the user's own result beside the true one.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use life::check::{Check, Diagnosis, Mismatch, Mistake, Verdict};
use life::{BigUint, Pattern, Point, World};
use shell::{Common, Comparison, Input, MistakeReport, write_paragraph};
use text::{grouped, plural};

use crate::drive::finish;
use crate::source::Source;

pub fn run(
    source: &Source,
    generations: &BigUint,
    path: &Path,
    is_json: bool,
    common: &Common,
) -> Result<()> {
    let settings = source.settings(common);
    let start = source.load(&settings, common)?;
    let mut input = Input::open(path, common)?;
    let check = input.parse(|text| Check::new(&start, generations.clone(), text, settings))?;
    input.tell(check.notes());
    let verdict = finish(check)?;

    let Verdict { agrees, grids, mismatch, .. } = &verdict;
    let (last, asked) = (grouped(&verdict.generation), grouped(&start.generation + generations));
    shell::print(|out, in_colour| {
        Ok(match mismatch {
            _ if is_json => shell::write_json(out, "check", &verdict),
            Some(mismatch) => write_mismatch(out, in_colour, &start, &verdict, mismatch),
            None if !agrees => {
                writeln!(out, "Your grids are right, but end at generation {last} and not {asked}.")
            }
            None if *grids == 1 => writeln!(out, "Your generation {last} is right."),
            None => {
                writeln!(out, "All {} are right, up to generation {last}.", plural(grids, "grid"))
            }
        }?)
    })
}

fn write_mismatch(
    out: &mut dyn Write,
    in_colour: bool,
    start: &Pattern,
    Verdict { generation, grids, .. }: &Verdict,
    Mismatch { found, expected, frame, cell, diagnosis, .. }: &Mismatch,
) -> io::Result<()> {
    let Point { x, y } = *cell - frame.corner;
    let (row, column, wrong) = (grouped(y + 1), grouped(x + 1), grouped(generation));
    writeln!(out, "Your generation {wrong} is first wrong at row {row}, column {column}.\n")?;
    Comparison { frame: *frame, wrong: *cell }
        .write(out, in_colour, |at| [found, expected].map(|cells| cells.state(&at.into())))?;

    if diagnosis.mistakes.is_empty() && !diagnosis.is_replayed {
        let advice = if start.world == World::PLANE {
            "This ran on the infinite plane. If your grid has edges, add --world box or --world torus."
        } else {
            "The usual mistakes are tried only on a small torus or box, \
             for a few generations of a birth and survival rule without B0."
        };
        return write_paragraph(out, advice);
    }
    let next = if *generation > &start.generation + 1u8 {
        "Print every generation, and check that, to find the first wrong one."
    } else {
        "Count that cell's neighbours in the input by hand."
    };
    report(diagnosis).write(out, if *grids == 1 { "your grid" } else { "all your grids" }, next)?;
    write_other_world(out, &diagnosis.mistakes)
}

pub fn report(diagnosis: &Diagnosis) -> MistakeReport<'_> {
    let Diagnosis { mistakes, alternatives, may_be_chance, .. } = diagnosis;
    MistakeReport::together(mistakes, alternatives).by_chance(if *may_be_chance {
        mistakes.len()
    } else {
        0
    })
}

/// If the program's edges are those of another world, says how to choose that one.
pub fn write_other_world(out: &mut dyn Write, mistakes: &[Mistake]) -> io::Result<()> {
    let has = |name| mistakes.iter().any(|mistake| mistake.name == name);
    let world = match (has("dead edges"), has("edges that wrap")) {
        (true, _) => "box",
        (_, true) => "torus",
        _ => return Ok(()),
    };
    write_paragraph(out, &format!("If those are the edges that you mean, add --world {world}."))
}
