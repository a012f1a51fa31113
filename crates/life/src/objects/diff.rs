//! How two patterns differ.

use std::fmt;

use serde::{Serialize, Serializer};
use text::plural;

use crate::json::Exact;
use crate::{BigInt, BigUint, Cells, Error, Pattern, Position, Turn};

/// How the cells of two patterns differ. It serialises to what `life diff --json` prints, and prints in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The cells of the first that the second lacks, or has in another state.
    pub only_first: Cells,
    /// The cells of the second that the first lacks, or has in another state.
    pub only_second: Cells,
    /// If the second is a copy of the first: how that was turned, and then how far its corner was moved.
    pub copy: Option<(&'static [Turn], Position)>,
}

/// Compares the cells of two patterns, whatever their rules and worlds. The turns are those of the first's grid.
///
/// ```
/// let glider = life::pattern("glider")?;
/// let difference = life::diff(&glider, &life::run(glider.clone(), 8u8)?)?;
/// assert_eq!(difference.copy, Some((&[][..], (2, 2).into())));
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// If the cells that differ would take over a gigabyte.
pub fn diff(first: &Pattern, second: &Pattern) -> Result<Difference, Error> {
    let only =
        |ours: &Cells, theirs: &Cells| ours.without(theirs)?.with(&ours.changed_from(theirs)?);
    Ok(Difference {
        only_first: only(&first.cells, &second.cells)?,
        only_second: only(&second.cells, &first.cells)?,
        copy: copy(&first.cells, &second.cells, first.rule.is_hexagonal())?,
    })
}

fn copy(
    first: &Cells,
    second: &Cells,
    is_hexagonal: bool,
) -> Result<Option<(&'static [Turn], Position)>, Error> {
    if first.population() != second.population() {
        return Ok(None);
    }
    let corner = |cells: &Cells| cells.bounds().unwrap_or_default().corner;
    let turn = |cells: Cells, &turn| {
        if is_hexagonal { cells.turned_hexagonally(turn) } else { Ok(cells.turned(turn)) }
    };
    for &turns in Turn::orientations(is_hexagonal) {
        let turned = turns.iter().try_fold(first.clone(), turn)?;
        if turned.moved(&(&corner(second) - &corner(&turned))) == *second {
            return Ok(Some((turns, &corner(second) - &corner(first))));
        }
    }
    Ok(None)
}

impl Difference {
    /// Whether both have the same cells in the same places.
    pub fn is_same(&self) -> bool {
        self.only_first.is_empty() && self.only_second.is_empty()
    }

    /// Every cell that differs. One that both have is in the first's state.
    ///
    /// # Errors
    /// If that would take over a gigabyte.
    pub fn cells(&self) -> Result<Cells, Error> {
        self.only_first.with(&self.only_second)
    }
}

impl Serialize for Difference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            same: bool,
            only_first: Exact<BigUint>,
            only_second: Exact<BigUint>,
            copy: bool,
            turn: Option<String>,
            dx: Option<Exact<&'a BigInt>>,
            dy: Option<Exact<&'a BigInt>>,
        }
        let copy = self.copy.as_ref();
        let json = Json {
            same: self.is_same(),
            only_first: Exact(self.only_first.population()),
            only_second: Exact(self.only_second.population()),
            copy: copy.is_some(),
            turn: copy.and_then(|(turns, _)| Turn::joined(turns)),
            dx: copy.map(|(_, shift)| Exact(&shift.x)),
            dy: copy.map(|(_, shift)| Exact(&shift.y)),
        };
        json.serialize(serializer)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_same() {
            return writeln!(f, "They have the same cells.");
        }
        for (label, cells) in
            [("Only the first has", &self.only_first), ("Only the second has", &self.only_second)]
        {
            let Some(bounds) = cells.bounds() else { continue };
            let (count, Position { x, y }) = (plural(cells.population(), "cell"), bounds.corner);
            writeln!(f, "{label} {count}, in {}x{} at ({x}, {y}).", bounds.width, bounds.height)?;
        }
        let Some((turns, Position { x, y })) = &self.copy else { return Ok(()) };
        match Turn::joined(turns) {
            Some(turns) => writeln!(
                f,
                "The second is the first after {turns}, with its corner moved by ({x}, {y})."
            ),
            None => writeln!(f, "The second is the first, moved by ({x}, {y})."),
        }
    }
}
