//! From the patterns that a caller gives to the lists and rules that objects are worked out in.

use grid::Point;
use life_pattern::{Error, Pattern};

use super::ListStepper;

/// The most live cells in a pattern that is treated as an object.
const MAX_POPULATION: u32 = 200_000;

/// A pattern without any marks, and a stepper that starts at its generation.
///
/// # Errors
/// Unless its rule then has two states and range 1.
pub fn two_states(pattern: &Pattern) -> Result<(Pattern, ListStepper), Error> {
    let plain = pattern.without_marks().unwrap_or_else(|| pattern.clone());
    let Some(stepper) = ListStepper::new(plain.rule) else {
        let cause =
            format!("objects need a rule of two states and range 1, which {} is not", plain.rule);
        return Err(text::Error::new(cause).into());
    };
    let stepper = stepper.starting_at(&plain.generation);
    Ok((plain, stepper))
}

/// The live cells of a pattern, from the corner of their box. An error calls it by its `role`.
pub fn small_cells(pattern: &Pattern, max_side: u32, role: &str) -> Result<Vec<Point>, Error> {
    let cells = pattern.living();
    let bounds = cells.bounds().unwrap_or_default();
    if bounds.width.max(bounds.height) > max_side.into()
        || cells.population() > MAX_POPULATION.into()
    {
        let (side, population) = (text::grouped(max_side), text::grouped(MAX_POPULATION));
        return Err(Error::TooLarge(format!(
            "{role} is over {side} cells across, or has over {population} live cells"
        )));
    }
    Ok(cells.moved(&-&bounds.corner).points()?.collect())
}
