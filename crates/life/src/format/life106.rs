//! Life 1.06: the coordinates of one live cell on each line.

use std::io::Write;

use text::Error;

use super::draft::{Draft, MAX_REACH};
use super::{life105, spell_out, too_large_to_spell};
use crate::Pattern;
use crate::cells::{Position, Run};
use crate::world::centred;

/// The most live cells that are written.
const MAX_POPULATION: u64 = 50_000_000;

/// Whether a line is two whole numbers.
pub fn is_pair(line: &str) -> bool {
    let is_number =
        |word: &str| word.trim_start_matches(['-', '+']).bytes().all(|byte| byte.is_ascii_digit());
    let mut words = line.split_ascii_whitespace();
    words.clone().take(3).count() == 2 && words.all(is_number)
}

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let mut builder = draft.builder();
    for line in draft.source.lines() {
        if line.starts_with("#P") {
            let cause = "`#P` belongs to Life 1.05, but the cells are in Life 1.06";
            return Err(draft.source.error(line, cause));
        } else if line.starts_with('#') {
            life105::read_remark(draft, line)?;
        } else {
            let cell = Run { start: draft.point(line)?, length: 1 };
            builder.add_run(cell).map_err(|full| draft.at(line, full))?;
        }
    }
    draft.pattern.cells = builder.finish(&Position::default());
    draft.is_placed = true;
    Ok(())
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), crate::Error> {
    let listing = spell_out(pattern, &pattern.cells.population(), MAX_POPULATION, "live cells")?;
    let is_near = |rect| centred(2 * MAX_REACH, 2 * MAX_REACH).covers(rect);
    if pattern.cells.bounds().is_some_and(|bounds| !bounds.to_rect().is_some_and(is_near)) {
        return Err(too_large_to_spell("the pattern lies over 2^57 cells out"));
    }
    let runs = listing.near_origin()?.runs();
    writeln!(out, "#Life 1.06")?;
    for run in runs {
        for x in run.start.x..run.end().x {
            writeln!(out, "{x} {}", run.start.y)?;
        }
    }
    Ok(())
}
