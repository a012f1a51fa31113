//! A small pattern as text.

use std::collections::BTreeSet;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use life::{Bounds, Cells, Pattern, Point, Rect};
use text::printable;

/// The letters for states from 1 up. The first 24 are those of RLE, and all past the last are `#`.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// `O` lives, `.` is dead, and a blank is outside the world. More states get letters, and below the
/// picture the names that their rule has for them.
pub fn write(
    pattern: &Pattern,
    living: &Cells,
    frame: &Bounds,
    in_colour: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let Pattern { rule, world, .. } = pattern;
    let size = Rect::new(Point::ORIGIN, (&frame.width).try_into()?, (&frame.height).try_into()?);
    let corner = frame.corner.to_point().unwrap_or_default();
    let has_letters = rule.states() > 2 && rule.unmarked().is_none();
    let symbol = |state: u8| {
        let (letter, style) = match usize::from(state) {
            0 => ('.', Style::new().dimmed()),
            1 => (if has_letters { 'A' } else { 'O' }, AnsiColor::Green.on_default().bold()),
            state => (LETTERS.get(state - 1).map_or('#', |&letter| letter.into()), Style::new()),
        };
        if in_colour { format!("{style}{letter}{style:#}") } else { letter.into() }
    };
    let mut shown = BTreeSet::new();
    writeln!(out)?;
    for y in size.rows() {
        let symbols = size.columns().map(|x| Point::new(x, y)).map(|place| {
            let state = living.state(&(&frame.corner + &place.into()));
            shown.insert(state);
            if state > 0 || world.contains(corner + place) { symbol(state) } else { " ".into() }
        });
        let (indent, gap) =
            if rule.is_hexagonal() { ((size.height - 1 - y) as usize, " ") } else { (0, "") };
        let text = " ".repeat(indent) + &symbols.collect::<Vec<_>>().join(gap);
        writeln!(out, "{}", text.trim_end())?;
    }
    let names =
        shown.into_iter().filter_map(|state| Some((symbol(state), rule.state_name(state)?)));
    for (index, (symbol, name)) in names.enumerate() {
        writeln!(out, "{}{symbol}  {}", if index == 0 { "\n" } else { "" }, printable(name))?;
    }
    Ok(())
}
