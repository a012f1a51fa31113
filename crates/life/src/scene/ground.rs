//! The floor and the outline of a bounded world.
//!
//! A wall is grey. Edges that are joined share a hue, and on a rectangle they brighten in step, so
//! a twist shows as two edges that brighten in opposite directions.

use grid::{Grid, Point, Rect};
use show::{Blocks, Frame, Hue, Ink, mix};

use super::exposure::RUN;
use crate::{Position, World};
use life_pattern::world::Span;

/// Past this zoom every world is far less than a pixel across.
const MAX_ZOOM: u32 = 40;
const SIDES: [Point; 4] =
    [Point::new(0, -1), Point::new(-1, 0), Point::new(1, 0), Point::new(0, 1)];

/// What a world puts in view, by block.
#[derive(Debug, Default)]
pub struct Ground {
    floor: Option<Grid<bool>>,
    /// A block of the world, the side on which it ends, and the ink for that.
    edges: Vec<(Point, Point, Ink)>,
}

impl Ground {
    pub fn new(world: &World, corner: &Position, blocks: &Blocks) -> Self {
        let in_reach = *world != World::PLANE && blocks.zoom <= MAX_ZOOM;
        let Some(corner) = corner.to_point().filter(|_| in_reach) else { return Self::default() };
        let (reach, zoom, side) = (world.reach(), blocks.zoom, 1 << blocks.zoom);
        // A block stands for its first cell that is within the world's rectangle.
        let cell_of = |block: Point| {
            let Point { x, y } = corner + block * side;
            Point::new(x.max(reach.corner.x), y.max(reach.corner.y))
        };

        let mut floor = Grid::filled(blocks.columns, blocks.rows, false);
        let columns =
            cell_of(Point::ORIGIN).x..reach.columns().end.min(corner.x + floor.rect().width * side);
        for (row, inside) in (0..).zip(floor.cells_mut().chunks_mut(blocks.columns)) {
            let y = cell_of(Point::new(0, row)).y;
            if (y - corner.y) >> zoom == row && reach.rows().contains(&y) {
                for span in world.spans(y, columns.clone()).filter(Span::is_original) {
                    let first = span.start.x - corner.x;
                    let last = first + span.length - 1;
                    inside[(first >> zoom) as usize..=(last >> zoom) as usize].fill(true);
                }
            }
        }

        let mut edges = Vec::new();
        let (width, inside) = (blocks.columns, floor.cells());
        for (index, _) in inside.iter().enumerate().filter(|&(_, &inside)| inside) {
            let around =
                [index.wrapping_sub(width), index.wrapping_sub(1), index + 1, index + width];
            let sides = SIDES.into_iter().zip(around);
            for (step, _) in sides.filter(|&(_, next)| inside.get(next) == Some(&false)) {
                let block = Point::new((index % width) as i64, (index / width) as i64);
                if floor.rect().contains(block + step) {
                    edges.push((block, step, edge_ink(world, cell_of(block), step, side)));
                }
            }
        }
        Self { floor: Some(floor), edges }
    }

    /// The ink for each index, with the floor wherever that ink is the fainter.
    pub fn under(&self, indices: &Grid<u8>, inks: &[Ink; 256]) -> Grid<Ink> {
        let Some(floor) = &self.floor else {
            let mut picture = Grid::filled(indices.width(), indices.height(), inks[0]);
            let runs = indices.cells().chunks(RUN).zip(picture.cells_mut().chunks_mut(RUN));
            for (run, picture) in
                runs.filter(|(run, _)| run.iter().fold(0, |any, it| any | it) != 0)
            {
                picture
                    .iter_mut()
                    .zip(run)
                    .for_each(|(ink, &index)| *ink = inks[usize::from(index)]);
            }
            return picture;
        };
        let paint = Hue::Grey.at(0.1);
        let inks = [*inks, inks.map(|ink| if ink.level() > paint.level() { ink } else { paint })];
        let blocks = indices.cells().iter().zip(floor.cells());
        let picture = blocks.map(|(&index, &inside)| inks[usize::from(inside)][usize::from(index)]);
        Grid::new(indices.width(), indices.height(), picture.collect())
    }

    pub fn draw_outline(&self, frame: &mut Frame, blocks: &Blocks) {
        let in_pictures = (blocks.size as i64 / 2).clamp(frame.scaled(2.0), frame.scaled(3.0));
        let thickness = if frame.is_terminal() { 1 } else { in_pictures };
        for &(block, step, ink) in &self.edges {
            let Rect { corner, width, height } = blocks.pixels(block);
            // Along one axis: before the block, beside it, or after it.
            let band = |step: i64, length: i64| match step {
                -1 => (-thickness, thickness),
                0 => (0, length),
                _ => (length, thickness),
            };
            let ((x, width), (y, height)) = (band(step.x, width), band(step.y, height));
            frame.fill(Rect::new(corner + Point::new(x, y), width, height), ink);
        }
    }
}

/// The ink for the edge that one meets within `distance` steps from `cell`.
fn edge_ink(world: &World, cell: Point, step: Point, distance: i64) -> Ink {
    let beyond = cell + step * distance;
    let across = world.spans(beyond.y, beyond.x..beyond.x + 1).next();
    let Some(across) = across.filter(|_| world.wraps()) else { return Hue::Grey.at(0.55) };
    if world.shape().is_some() {
        let shift = beyond - across.source;
        return match shift.x.signum() * shift.y.signum() {
            0 => Hue::Sea.at(0.7),
            1 => Hue::Fire.at(0.75),
            _ => Hue::Fire.at(0.45),
        };
    }
    let reach = world.reach();
    let along_x = |cell: Point| (cell.x - reach.corner.x) as f32 / reach.width as f32;
    let along_y = |cell: Point| (cell.y - reach.corner.y) as f32 / reach.height as f32;
    // Only a sphere joins rows to columns.
    let is_sphere = across.step.x == 0;
    let (hue, along) = match (step.x, step.y) {
        (_, -1) => (Hue::Fire, along_x(cell)),
        (-1, _) if is_sphere => (Hue::Fire, along_x(across.source)),
        (-1, _) => (Hue::Sea, along_y(cell)),
        (_, 1) if is_sphere => (Hue::Sea, along_x(cell)),
        (_, 1) => (Hue::Fire, along_x(across.source)),
        _ if is_sphere => (Hue::Sea, along_x(across.source)),
        _ => (Hue::Sea, along_y(across.source)),
    };
    hue.at(mix(0.35, 0.95, along))
}
