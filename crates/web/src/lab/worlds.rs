//! From the page's choice of a world to the world, and back to words.

use life::{Point, Rect, Shape, World};
use text::{Error, grouped};

use crate::WorldPlan;

/// The most cells in a shape that is drawn by hand.
const MAX_DRAWN: usize = 1 << 22;

pub fn build(plan: &WorldPlan) -> Result<World, Error> {
    let (shape, &wrap) = match plan {
        WorldPlan::Grid { name } => return name.parse(),
        WorldPlan::Shape { name, wrap } => (name.parse()?, wrap),
        WorldPlan::Drawn { tiles, side, wrap } => (drawn(tiles, (*side).into())?, wrap),
    };
    if wrap { World::wrapped(shape) } else { Ok(World::shaped(shape)) }
}

fn drawn(tiles: &[[u8; 2]], side: i64) -> Result<Shape, Error> {
    if tiles.len().saturating_mul((side * side) as usize) > MAX_DRAWN {
        let limit = grouped(MAX_DRAWN);
        return Err(Error::limit(format!("a drawn shape may have at most {limit} cells")));
    }
    let square = |&[x, y]: &[u8; 2]| Rect::new(Point::new(x.into(), y.into()) * side, side, side);
    Shape::of(&tiles.iter().map(square).flat_map(Rect::points).collect())
}

pub fn describe(world: &World) -> String {
    let Some(shape) = world.shape() else { return world.to_string() };
    // A shape without a name prints as its cells.
    let name = Some(shape.to_string()).filter(|name| name.contains(':'));
    let name = name.unwrap_or_else(|| world.to_string());
    if world.wraps() { name + ", wrapped" } else { name }
}
