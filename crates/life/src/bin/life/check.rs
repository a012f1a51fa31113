//! `--check`: the user's own result beside the true one.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use life::check::{Check, Diagnosis, Mismatch, Verdict};
use life::{BigUint, Edges, Pattern, World};
use shell::{Common, Comparison, Input, MistakeReport, write_paragraph};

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

    shell::print(|out, in_colour| {
        Ok(match &verdict.mismatch {
            _ if is_json => shell::write_json(out, "check", &verdict),
            Some(mismatch) => write_mismatch(out, in_colour, &start, &verdict, mismatch),
            None => writeln!(out, "{verdict}"),
        }?)
    })
}

fn write_mismatch(
    out: &mut dyn Write,
    in_colour: bool,
    start: &Pattern,
    verdict: &Verdict,
    Mismatch { found, expected, frame, cell, diagnosis, .. }: &Mismatch,
) -> io::Result<()> {
    writeln!(out, "{verdict}\n")?;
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
    let result = if verdict.grids == 1 { "your grid" } else { "all your grids" };
    report(diagnosis).write(out, result, verdict.advice())?;
    write_other_world(out, diagnosis)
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
pub fn write_other_world(out: &mut dyn Write, diagnosis: &Diagnosis) -> io::Result<()> {
    let Some(edges) = diagnosis.other_edges() else { return Ok(()) };
    let world = if edges == Edges::Dead { "box" } else { "torus" };
    write_paragraph(out, &format!("If those are the edges that you mean, add --world {world}."))
}
