//! From a program's output to the generations that it claims.
//!
//! This module only finds where the results stand. [`Pattern::read`] reads a result that stands alone
//! and the rows of any picture, and [`text::printed_grids`] cuts a trace into its grids.

use text::{PrintedGrid, Source, plural};

use super::transcript;
use crate::{
    BigUint, Cells, InputError, Note, Pattern, ReadOptions, Rect, Replay, Rule, World, WorldChoice,
};

/// What the user's program gives for one generation.
pub struct Claim {
    /// Counted from the input's own.
    pub generations: BigUint,
    /// In a finite world they are in their place. On the plane they may be anywhere.
    pub cells: Cells,
    /// Whether every cell of a finite world was given, and not only those unlike the background.
    pub is_grid: bool,
    /// Whether the reader had to guess which of a picture's two symbols is the live one.
    pub is_guess: bool,
}

/// The claims in an output, in order: the result of so many `generations` from `start`, or a trace.
pub fn read(
    output: &str,
    start: &Pattern,
    generations: &BigUint,
    max_memory: u64,
) -> Result<(Vec<Claim>, Vec<Note>), InputError> {
    let mut output = text::without_escapes(output);
    if let Some(world) = start.world.rect() {
        output = with_blank_cells_as_digits(&output, world).into();
    }
    let output = transcript::last_output(&Source::new(&output)?);
    let source = Source::new(&output)?;
    let mut options = ReadOptions::default();
    (options.rule, options.max_memory) = (Some(start.rule), max_memory);
    options.world = Some(WorldChoice::Given(start.world.clone()));
    let pattern_file = |text: &str| {
        let (Pattern { cells, .. }, notes) = crate::read(text, &options)?;
        Ok((
            vec![Claim {
                generations: generations.clone(),
                cells,
                is_grid: false,
                is_guess: false,
            }],
            notes,
        ))
    };
    let is_file = || Replay::is_log(source.as_str()) || source.lines().any(marks_pattern_file);
    let Some(world) = start.world.rect().filter(|_| !is_file()) else {
        return transcript::skipping_remarks(&source, pattern_file);
    };

    let (width, height) = (world.width as usize, world.height as usize);
    let trace = |text: &str, is_guess| {
        of_grids(&text::printed_grids(text, width, height)?, start, generations, is_guess)
    };
    let matrices = trace(source.as_str(), false).map(|claims| (claims, Vec::new()));
    let with_pictures = with_pictures_as_digits(&source, width, max_memory)
        .map(|(digits, notes)| trace(&digits, !notes.is_empty()).map(|claims| (claims, notes)));
    // The reading that finds more grids wins, so that neither kind is passed over.
    let count = |it: &Result<(Vec<_>, _), _>| it.as_ref().map_or(0, |(claims, _)| claims.len());
    let as_trace = match with_pictures {
        Some(all) if count(&all) > count(&matrices) || matrices.is_err() => all,
        _ => matrices,
    };
    let alone = |text: &str| {
        let is_picture = text.lines().next_back().is_some_and(|last| symbols(last).is_some());
        if !is_picture && text.parse().is_ok_and(|own: Pattern| own.world == World::PLANE) {
            return pattern_file(text);
        }
        let (cells, frame, notes) = read_grid(text, max_memory)?;
        if (frame.width, frame.height) != (world.width, world.height) {
            let (rows, cells) = (plural(frame.height, "row"), plural(frame.width, "cell"));
            let cause =
                format!("this grid has {rows} of {cells}, but should have {height} of {width}");
            let source = Source::new(text)?;
            return Err(source.error(source.as_str().trim_ascii_start(), cause));
        }
        let cells = cells.moved(&(world.corner - frame.corner).into());
        Ok((
            vec![Claim { generations: generations.clone(), cells, is_grid: true, is_guess: false }],
            notes,
        ))
    };
    // If neither reading works, the one that got further is the likelier to have met the real fault.
    let reach = |error: &InputError| error.line().unwrap_or(usize::MAX);
    as_trace.or_else(|first| {
        transcript::skipping_remarks(&source, alone)
            .map_err(|second| std::cmp::max_by_key(first, second, reach))
    })
}

/// Whether a line shows that the output is in a format that need not cover the world, such as RLE.
fn marks_pattern_file(line: &str) -> bool {
    ["#Life", "#P ", "#MCell", "[M2]"].iter().any(|mark| line.starts_with(mark))
        || line.contains("x = ") && line.contains(", y = ")
        || line.len() > 1 && line.contains('$') && transcript::is_rle(line)
}

/// Reads a picture or a matrix of any size: its live cells, and the rectangle that it covers.
fn read_grid(text: &str, max_memory: u64) -> Result<(Cells, Rect, Vec<Note>), InputError> {
    let mut options = ReadOptions::default();
    (options.rule, options.world) = (Some(Rule::LIFE), Some(WorldChoice::Box));
    options.max_memory = max_memory;
    let (Pattern { cells, world, .. }, notes) = Pattern::read(text, &options)?;
    Ok((cells, world.rect().unwrap_or_default(), notes))
}

/// The text with 0 and 1 in place of each picture of the world's size whose dead cells are blanks.
///
/// This comes before any tidying, which would lose the blanks at the ends of rows, and whole rows.
fn with_blank_cells_as_digits(output: &str, world: Rect) -> String {
    let digits = |line: &str| -> Option<String> {
        let symbol = line.trim_start_matches(' ').chars().next().unwrap_or('#');
        let is_row = !symbol.is_ascii_digit() && line.chars().all(|c| c == ' ' || c == symbol);
        let row: Vec<char> = is_row.then(|| line.chars().collect())?;
        // A cell may be two characters wide.
        let cell_width = [1, 2].into_iter().find(|it| it * world.width as usize == row.len())?;
        Some(
            row.chunks(cell_width).map(|it| if it.contains(&symbol) { '1' } else { '0' }).collect(),
        )
    };
    let ending = if output.contains('\n') { '\n' } else { '\r' };
    let lines: Vec<_> =
        output.split(ending).map(|it| (it, digits(it.trim_end_matches('\r')))).collect();
    let mut changed = Vec::new();
    for group in lines.chunk_by(|a, b| a.1.is_some() && b.1.is_some()) {
        let has_blank =
            group.iter().any(|(_, row)| row.as_ref().is_some_and(|it| it.contains('0')));
        let is_picture = has_blank && group.len().is_multiple_of(world.height as usize);
        changed.extend(
            group.iter().map(|(line, row)| row.as_deref().filter(|_| is_picture).unwrap_or(line)),
        );
    }
    changed.join("\n")
}

/// The text with 0 and 1 in place of the rows of its pictures, if it has any.
///
/// All rows are read together as one tall picture, so that a symbol means the same in each of them.
fn with_pictures_as_digits(
    source: &Source,
    width: usize,
    max_memory: u64,
) -> Option<(String, Vec<Note>)> {
    // The first row that has both symbols tells them from those of a rule between two pictures.
    let has_both = |&(one, other, count): &_| one != other && count >= width;
    let pair =
        source.lines().filter_map(symbols).find(has_both).map(|(one, other, _)| [one, other]);
    let row_length = |line: &str| {
        let (one, other, count) = symbols(line)?;
        let is_row = pair.map_or(count == width, |it| it.contains(&one) && it.contains(&other));
        is_row.then_some(count)
    };
    let rows: Vec<&str> = source.lines().filter(|line| row_length(line).is_some()).collect();
    let longest = rows.iter().filter_map(|row| row_length(row)).max()?;
    let (cells, frame, notes) = read_grid(&rows.join("\n"), max_memory).ok()?;
    // Rows far shorter than the longest are no trace, and filling them out would take much memory.
    let is_trace =
        frame.height as usize == rows.len() && longest * rows.len() <= 2 * source.as_str().len();
    let grid = is_trace.then(|| super::matrix(&cells, frame))?;

    let (mut digit_rows, mut text) = (grid.digit_rows(), String::new());
    for line in source.as_str().lines() {
        match row_length(line) {
            // A short row stays short, and a cell may take two symbols.
            Some(length) => text.push_str(&digit_rows.next()?[..length * grid.width() / longest]),
            None => text.push_str(line),
        }
        text.push('\n');
    }
    Some((text, notes.into_iter().map(|note| source.note(rows[0], note.message)).collect()))
}

/// If a line could be a row of a picture: its two symbols, which may be the same, and how many it has.
fn symbols(line: &str) -> Option<(char, char, usize)> {
    // A variation selector only says how the symbol before it is drawn.
    let mut all = line.chars().filter(|c| !matches!(c, ' ' | '\t' | '\u{fe0e}' | '\u{fe0f}'));
    let one = all.clone().next()?;
    let other = all.clone().find(|&symbol| symbol != one).unwrap_or(one);
    let is_symbol = |c: char| (c == one || c == other) && !c.is_ascii_digit();
    all.try_fold(0, |count, c| is_symbol(c).then_some(count + 1)).map(|count| (one, other, count))
}

/// Gives each grid its generation.
fn of_grids(
    grids: &[PrintedGrid],
    start: &Pattern,
    generations: &BigUint,
    is_guess: bool,
) -> Result<Vec<Claim>, InputError> {
    let cells = grids.iter().map(|grid| cells_of(grid, start.rule.states()));
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    // Without headings, a trace starts with the input itself or with the generation after it.
    let is_numbered =
        grids.windows(2).all(|pair| pair[0].step.is_some() && pair[0].step < pair[1].step);
    let starts_with_input = cells[0] == start.cells;
    let time = |index: usize| match (grids.len(), grids[index].step) {
        (1, _) => generations.clone(),
        (_, Some(step)) if is_numbered => {
            // Some people call the input generation 1.
            (step - u64::from(starts_with_input && grids[0].step == Some(1))).into()
        }
        (2, _) if starts_with_input && generations.bits() > 0 => generations * index,
        _ => (index + usize::from(!starts_with_input)).into(),
    };
    Ok(cells
        .into_iter()
        .enumerate()
        .map(|(index, cells)| Claim { generations: time(index), cells, is_grid: true, is_guess })
        .collect())
}

fn cells_of(grid: &PrintedGrid, states: u16) -> Result<Cells, InputError> {
    let matrix = &grid.cells;
    if let Some(stray) = matrix.cells().iter().find(|&&state| !(0..states as i16).contains(&state))
    {
        let (line, last) = (grid.line, states - 1);
        return Err(InputError::new(format!(
            "the grid at line {line} has a {stray}, but a cell is from 0 to {last}"
        )));
    }
    Ok(Pattern::from_grid(&matrix.map(|&state| state as u8))?.cells)
}
