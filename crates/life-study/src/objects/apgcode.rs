//! The canonical apgcode of an object, such as `xq4_153`.

use grid::Point;

use super::cycle::{Cycle, bounds};
use super::orientation::Orientation;
use super::stepper::ListStepper;

/// A phase is passed over if its box, with a cell to spare on each side, or its code is larger.
const MAX_AREA: i64 = 40_000;
const MAX_LENGTH: usize = 1280;

/// The shortest code over all phases and orientations, and of those the first in ASCII order. It is
/// taken only from those that give the same object again: the rule's symmetries, and the cycle's
/// [starts](Cycle::starts).
pub fn apgcode(cycle: &Cycle, stepper: &ListStepper) -> String {
    let cycle = cycle.shortest(stepper);
    let kind = match cycle.period() {
        period if cycle.shift() != Point::ORIGIN => format!("q{period}"),
        1 => format!("s{}", cycle.phases[0].len()),
        period => format!("p{period}"),
    };
    let phases = cycle.starts(stepper).map(|time| &cycle.phases[time]);
    let codes =
        phases.flat_map(|phase| stepper.symmetries.iter().filter_map(|&turn| strips(phase, turn)));
    let best = codes
        .filter(|code| code.len() <= MAX_LENGTH)
        .min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    best.map_or_else(|| format!("ov_{kind}"), |code| format!("x{kind}_{code}"))
}

/// The cells in one orientation, as strips of five rows with a character for each column.
fn strips(cells: &[Point], orientation: Orientation) -> Option<String> {
    let turned = cells.iter().map(|&cell| orientation.apply(cell));
    let bounds = bounds(turned.clone())?;
    if (bounds.width + 2).saturating_mul(bounds.height + 2) > MAX_AREA {
        return None;
    }
    let mut columns = vec![vec![0; bounds.width as usize]; (bounds.height as usize).div_ceil(5)];
    for Point { x, y } in turned.map(|cell| cell - bounds.corner) {
        columns[y as usize / 5][x as usize] |= 1 << (y % 5);
    }
    Some(columns.iter().map(|strip| strip_code(strip)).collect::<Vec<_>>().join("z"))
}

/// `w` is two empty columns, `x` three, and `y` four more than the next character.
fn strip_code(columns: &[u32]) -> String {
    let digit = |value: u32| char::from_digit(value, 36).expect("it is below 36");
    let (mut code, mut gap) = (String::new(), 0);
    for &column in columns {
        if column == 0 {
            gap += 1;
            continue;
        }
        while gap >= 40 {
            code.push_str("yz");
            gap -= 39;
        }
        match std::mem::take(&mut gap) {
            gap @ 0..=3 => code.push_str(["", "0", "w", "x"][gap as usize]),
            gap => code.extend(['y', digit(gap - 4)]),
        }
        code.push(digit(column));
    }
    code
}
