//! The objects in one generation, and where they lie.
//!
//! Each [piece](super::pieces) is run alone. So this tells what each object is now, and not whether
//! something will hit it.

use grid::{Point, Rect};
use life_engine::{Settings, Work};
use life_pattern::{Bounds, Cells, Error, Pattern, Position, World};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};

use super::pieces::{Piece, Pieces};
use super::shapes::{Member, Shapes};
use super::{bounds, two_states};
use crate::json::Exact;

/// The memory for each live cell, with its share of a piece and a sighting.
const CELL_BYTES: u64 = 160;
/// On a torus, an object is seen whole if it reaches no further than this across an edge.
const MARGIN: i64 = 48;

/// An object in its place, or a part that is still changing. It serialises to a line of `life objects --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// The box around its cells. On a torus it may reach past the right edge or the bottom one.
    pub bounds: Bounds,
    /// Its canonical code, unless it is still changing.
    pub apgcode: Option<String>,
    /// What people call it, if the rule is Life.
    pub name: Option<&'static str>,
    /// After how many generations it has its shape again, unless it is still changing.
    pub period: Option<u64>,
    /// How far it moves in a period.
    pub shift: Point,
    /// Its live cells in reading order, from the corner of its box.
    pub cells: Vec<Point>,
}

impl Sighting {
    /// Whether any of its cells lies in a rectangle.
    pub fn has_cell_in(&self, Bounds { corner, width, height }: &Bounds) -> bool {
        let from = &self.bounds.corner - corner;
        let is_within =
            |offset: BigInt, side: &BigUint| offset.to_biguint().is_some_and(|it| it < *side);
        self.cells
            .iter()
            .any(|cell| is_within(&from.x + cell.x, width) && is_within(&from.y + cell.y, height))
    }

    /// The cells of some sightings, each in its place in the world where they were seen.
    ///
    /// # Errors
    /// If they are over 2^60 cells apart.
    pub fn gather<'a>(
        all: impl IntoIterator<Item = &'a Self>,
        world: &World,
    ) -> Result<Cells, Error> {
        let mut all = all.into_iter().peekable();
        let origin = all.peek().map(|first| first.bounds.corner.clone()).unwrap_or_default();
        let mut points = Vec::new();
        for Self { bounds, cells, .. } in all {
            let corner = (&bounds.corner - &origin).to_point();
            let corner =
                corner.ok_or_else(|| Error::TooLarge("they are over 2^60 cells apart".into()))?;
            points.extend(cells.iter().map(|&cell| cell + corner));
        }
        world.fold(Cells::from_iter(points).moved(&origin))
    }
}

impl Serialize for Sighting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            apgcode: Option<&'a str>,
            name: Option<&'a str>,
            x: Exact<&'a BigInt>,
            y: Exact<&'a BigInt>,
            width: Exact<&'a BigUint>,
            height: Exact<&'a BigUint>,
            period: Option<u64>,
            dx: Option<i64>,
            dy: Option<i64>,
        }
        let Self { bounds: Bounds { corner, width, height }, name, period, shift, .. } = self;
        let json = Json {
            apgcode: self.apgcode.as_deref(),
            name: *name,
            x: Exact(&corner.x),
            y: Exact(&corner.y),
            width: Exact(width),
            height: Exact(height),
            period: *period,
            dx: period.map(|_| shift.x),
            dy: period.map(|_| shift.y),
        };
        json.serialize(serializer)
    }
}

/// The search for the objects of one generation. Each live cell ends up in just one [`Sighting`].
pub struct Survey {
    shapes: Shapes,
    world: World,
    /// Where the pieces' (0, 0) lies. It is moved only on the plane.
    origin: Position,
    /// There are none once the search is over.
    pieces: Option<Pieces>,
    found: Vec<Sighting>,
}

impl Survey {
    /// A search of the pattern as it is now.
    ///
    /// # Errors
    /// Unless its rule has two states and range 1, and its cells can be listed within the memory.
    pub fn new(pattern: &Pattern, settings: Settings) -> Result<Self, Error> {
        let (Pattern { cells, rule, world, .. }, stepper) = two_states(pattern)?;
        let cells = world.with_copies(&cells, MARGIN)?;
        if cells.population() * CELL_BYTES > settings.max_memory.into() {
            return Err(Error::Memory(settings.max_memory));
        }
        let origin = cells.bounds().filter(|_| world == World::PLANE).unwrap_or_default().corner;
        let all: Vec<Point> = cells.moved(&-&origin).points()?.collect();
        let shapes = Shapes::new(rule, stepper, settings.simd);
        Ok(Self { shapes, world, origin, pieces: Some(Pieces::new(&all)), found: Vec::new() })
    }

    /// What there is, ordered by y and then x. It is empty until the search is over.
    pub fn found(&self) -> &[Sighting] {
        &self.found
    }

    /// The share of the search that is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        self.pieces.as_ref().map_or(1.0, Pieces::share_done)
    }

    /// Searches for about `budget`, and says whether the search is over.
    pub fn advance(&mut self, budget: Work) -> bool {
        let Some(pieces) = &mut self.pieces else { return true };
        self.shapes.work = 0;
        while pieces.step(&mut self.shapes) {
            if self.shapes.work >= budget {
                return false;
            }
        }
        let pieces = self.pieces.take().map(|pieces| pieces.all).unwrap_or_default();
        self.found = self.sightings(&pieces);
        true
    }

    fn sightings(&self, pieces: &[Piece]) -> Vec<Sighting> {
        let Self { shapes, world, .. } = self;
        // Near an edge of a torus each cell has copies. It is taken once, from whichever comes first.
        let (torus, mut taken) = (world.plain_torus(), FxHashSet::default());
        let (mut objects, mut others) = (Vec::with_capacity(pieces.len()), Vec::new());
        for piece in pieces {
            let Some(shape) = piece.shape else {
                others.push(piece.cells.clone());
                continue;
            };
            for member in &shapes.get(shape).members {
                let cells = || member.cycle.phases[0].iter().map(|&cell| cell + piece.cells[0]);
                let rect = Rect { corner: member.bounds.corner + piece.cells[0], ..member.bounds };
                let folded = || cells().map(|cell| world.fold_point(cell));
                let is_whole = match torus {
                    None => {
                        *world == World::PLANE || self.is_clear_of_edges(member, piece.cells[0])
                    }
                    Some(torus) if torus.covers(rect.grown(MARGIN)) => true,
                    Some(torus) if !torus.contains(rect.corner) => false,
                    Some(_) if folded().any(|cell| taken.contains(&cell)) => false,
                    Some(_) => {
                        taken.extend(folded());
                        true
                    }
                };
                if is_whole {
                    objects.push((rect.corner, member));
                } else {
                    others.push(cells().collect());
                }
            }
        }
        objects.sort_by_key(|&(corner, _)| corner);
        let object = |(corner, member): (Point, &Member)| Sighting {
            apgcode: Some(member.apgcode.clone()),
            name: member.name,
            period: Some(member.cycle.period() as u64),
            shift: member.cycle.shift(),
            ..self.part(corner, member.bounds, &member.cycle.phases[0])
        };
        let mut found: Vec<_> = objects.into_iter().map(object).collect();
        for mut cells in others {
            cells.retain(|&cell| {
                torus.is_none_or(|torus| torus.contains(cell) && !taken.contains(&cell))
            });
            found.extend(
                bounds(cells.iter().copied()).map(|rect| self.part(rect.corner, rect, &cells)),
            );
        }
        found.sort_by(|a, b| {
            (&a.bounds.corner.y, &a.bounds.corner.x).cmp(&(&b.bounds.corner.y, &b.bounds.corner.x))
        });
        found
    }

    /// Whether an object does for a period what it would on the plane. It may touch a wall, but not an edge
    /// that is joined to another.
    fn is_clear_of_edges(&self, member: &Member, offset: Point) -> bool {
        let is_inside = |cell: Point| {
            self.world.contains(cell)
                && (!self.world.wraps() || cell.neighbours().all(|it| self.world.contains(it)))
        };
        member.cycle.phases.iter().flatten().all(|&cell| is_inside(cell + offset))
    }

    /// Some cells in their box, moved to have this corner, as a part that is still changing.
    fn part(&self, corner: Point, rect: Rect, cells: &[Point]) -> Sighting {
        let mut bounds = Bounds::from(Rect { corner, ..rect });
        bounds.corner.x += &self.origin.x;
        bounds.corner.y += &self.origin.y;
        let cells = cells.iter().map(|&cell| cell - rect.corner).collect();
        Sighting { bounds, apgcode: None, name: None, period: None, shift: Point::ORIGIN, cells }
    }
}
