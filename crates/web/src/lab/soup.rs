//! A soup in any world.

use life::{Cells, Pattern, Point, Rect, Rule, Turn, World};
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
        pattern.cells = mirror(&pattern)?;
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
fn mirror(soup: &Pattern) -> Result<Cells, life::Error> {
    let Rect { corner, width, height } = soup.world.rect().expect("a soup is a torus");
    let quarter = soup.cells.crop(&Rect::new(corner, (width + 1) / 2, (height + 1) / 2).into())?;
    // A flip is about the origin, which is half a cell from the middle of an even side.
    let left = Point::new(width % 2 - 1, 0).into();
    let up = Point::new(0, height % 2 - 1).into();
    let half = quarter.with(&quarter.turned(Turn::FlipX).moved(&left))?;
    half.with(&half.turned(Turn::FlipY).moved(&up))
}
