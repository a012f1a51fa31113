//! A soup in any world.

use life::{Cells, Pattern, Point, Rule, World};
use text::Error;

use crate::field;
use crate::protocol::{Soup, SoupPlace};

/// The longest side of a soup. A larger world gets one of this size in its middle.
const MAX_SIDE: u64 = 4096;

/// The world that a soup asks for, where `present` is the one that is shown.
pub fn world(soup: &Soup, present: &World) -> Result<World, Error> {
    match soup.place {
        SoupPlace::ThisWorld => Ok(present.clone()),
        SoupPlace::Torus => World::torus(side(soup)?, side(soup)?),
        SoupPlace::Plane => Ok(World::PLANE),
    }
}

/// Unmirrored, its cells are those of `life generate` for the same size, density and seed.
pub fn make(soup: &Soup, rule: Rule, world: World) -> Result<Pattern, Error> {
    let seed = field::number("the soup's seed", &soup.seed, 0..=u64::MAX)?;
    let extent = |own: Option<u64>| own.map_or_else(|| side(soup), |own| Ok(own.min(MAX_SIDE)));
    let density = f64::from(soup.percent) / 100.0;
    let mut pattern =
        Pattern::soup(extent(world.width())?, extent(world.height())?, density, seed)?;
    if soup.mirrored {
        pattern.cells = mirror(&pattern);
        pattern.comments.push("Its quarters mirror each other.".into());
    }
    // The note that a shape cuts off the soup's corners would be no news.
    pattern.move_to(world)?;
    pattern.rule = rule;
    pattern.name = Some(if soup.mirrored { "Kaleidoscope" } else { "Soup" }.into());
    Ok(pattern)
}

fn side(soup: &Soup) -> Result<u64, Error> {
    field::number("the soup's side", &soup.side, 1..=MAX_SIDE)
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
