//! The built-in shapes. Saved files name them, so their cells never change.

use std::ops::Range;

use text::Error;

use crate::cells::Run;

/// The cells of the shape of this kind and these sizes.
pub fn runs(kind: &str, sizes: &[i64]) -> Result<Vec<Run>, Error> {
    let whole = |rows: i64, row: &dyn Fn(i64) -> Range<i64>| {
        (0..rows).map(|y| Run::new(y, row(y))).collect()
    };
    let mut runs: Vec<Run> = match (kind, sizes) {
        ("disc", &[d]) => whole(d, &|y| chord(d, d, y)),
        ("ring", &[outer, inner]) if inner < outer => (0..outer)
            .flat_map(|y| {
                match (chord(outer, outer, y), chord(outer, inner, y)) {
                    (row, hole) if hole.is_empty() => [row, 0..0],
                    (row, hole) => [row.start..hole.start, hole.end..row.end],
                }
                .map(|columns| Run::new(y, columns))
            })
            .collect(),
        ("ring", [_, _]) => {
            return Err(Error::new("a ring's hole must be smaller than the ring"));
        }
        ("diamond", &[d]) => whole(d, &|y| {
            let indent = (2 * y - (d - 1)).abs() / 2;
            indent..d - indent
        }),
        ("triangle", &[n]) => whole(n, &|y| -y..y + 1),
        ("hexagon", &[n]) => {
            // Each lower edge is cut to fit the upper edge opposite, so it always tiles.
            let (half, slope) = ((866 * n + 500) / 1000, n / 2);
            let upper = |y: i64| (slope * (2 * (half - y) - 1) + half) / (2 * half);
            whole(2 * half, &|y| {
                let indent = if y < half { upper(y) } else { slope - upper(y - half) };
                indent..2 * n - indent
            })
        }
        _ => {
            return Err(Error::new(
                "expected disc:D, ring:D,d, diamond:D, triangle:N or hexagon:N",
            ));
        }
    };
    runs.retain(|run| run.length > 0);
    Ok(runs)
}

/// In row `y` of a square, the cells whose centres are within a circle in its middle.
fn chord(square: i64, diameter: i64, y: i64) -> Range<i64> {
    let Some(reach) = (diameter.pow(2) - (2 * y - (square - 1)).pow(2)).checked_isqrt() else {
        return 0..0;
    };
    let indent = (square - reach) / 2;
    indent..square - indent
}
