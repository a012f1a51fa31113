//! A soup in any world.

use life::{Cells, Pattern, Point, Rule, World};
use text::{Error, grouped};

use super::fresh;
use crate::Soup;

/// The longest side of a soup. A larger world gets one of this size in its middle.
const MAX_SIDE: u64 = 4096;

/// Unmirrored, its cells are those of `life generate` for the same size, density and seed.
pub fn make(soup: &Soup, rule: Rule, world: World) -> Result<Pattern, Error> {
    if u64::from(soup.side) > MAX_SIDE {
        let limit = grouped(MAX_SIDE);
        return Err(Error::limit(format!("a soup may be at most {limit} cells across")));
    }
    let side = |side: Option<u64>| side.unwrap_or(soup.side.into()).min(MAX_SIDE);
    let plain =
        Pattern::soup(side(world.width()), side(world.height()), soup.density, soup.seed.into())?;
    let cells = if soup.mirrored { mirror(&plain) } else { plain.cells };
    let mut pattern = fresh(cells, rule, World::PLANE);
    // That a shape's corners are cut off is no news.
    pattern.move_to(world)?;
    pattern.name = Some(if soup.mirrored { "Kaleidoscope" } else { "Soup" }.into());
    pattern.comments = plain.comments;
    pattern.comments.extend(soup.mirrored.then(|| "Its quarters mirror each other.".into()));
    Ok(pattern)
}

/// The top-left quarter, reflected into the other three.
fn mirror(soup: &Pattern) -> Cells {
    let rect = soup.world.rect().expect("a soup is a torus");
    let cells =
        soup.cells.density(&rect.corner.into(), 0, rect.width as usize, rect.height as usize);
    let source = |Point { x, y }| Point::new(x.min(rect.width - 1 - x), y.min(rect.height - 1 - y));
    let live = cells.rect().points().filter(|&cell| cells[source(cell)] > 0.0);
    live.map(|cell| cell + rect.corner).collect()
}
