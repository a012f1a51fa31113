//! What the camera keeps in view, unless it is told otherwise.

use show::{Subject, approximate};

use super::body;
use super::snapshot::Snapshot;
use crate::{BigInt, BigUint, Bounds, Pattern, Position, World};

/// A world with a longer side than this is shown whole only if the pattern spans an eighth of it.
const VAST: u64 = 512;
/// A pattern's body is sought again after one generation has been shown for each so many of its bytes.
const BYTES_PER_FRAME: u64 = 1 << 13;

#[derive(Debug)]
pub struct Framing {
    /// The rule and the world that the scene is taken to be in.
    setting: Pattern,
    /// Around the first generation.
    start: Bounds,
    /// Around the labels, which stay in view on the plane.
    labels: Option<Bounds>,
    /// Whether ships can leave, and can be told from the rest.
    lets_ships_go: bool,
    /// The body, if ships have left it, and how many more generations may be shown by it.
    body: (Option<Bounds>, u64),
    pub subject: Subject,
}

impl Framing {
    pub fn new(start: &Pattern, labels: Option<Bounds>) -> Self {
        let (world, mut setting) = (&start.world, Pattern::default());
        let bounds = start.cells.bounds().unwrap_or_default();
        let span = (&bounds.width).max(&bounds.height);
        let side = world.width().max(world.height()).unwrap_or(0);
        if side <= VAST || *span >= (side / 8).into() {
            setting.world = world.clone();
        }
        setting.rule = start.rule;
        let living_rule = start.rule.unmarked().unwrap_or(start.rule);
        let lets_ships_go = *world == World::PLANE && living_rule.tables().is_some();
        let subject = Subject::roaming(Default::default(), [1.0; 2]);
        Self { setting, start: bounds, labels, lets_ships_go, body: (None, 0), subject }
    }

    pub fn has_let_ships_go(&self) -> bool {
        self.body.0.is_some()
    }

    /// Takes the generation that is now shown. After a `jump` nothing is known from the one before.
    pub fn update(&mut self, Snapshot { generation, cells, .. }: &Snapshot, is_jump: bool) {
        let world = &self.setting.world;
        let reach = world.reach();
        let mut corner = [reach.corner.x.into(), reach.corner.y.into()];
        let mut size = [reach.width as f64, reach.height as f64];
        if world.rect().is_some() {
            self.subject = Subject::fixed(corner, size);
            return;
        }
        if self.lets_ships_go && (is_jump || self.body.1 == 0) {
            let mut now = self.setting.clone();
            (now.cells, now.generation) = (cells.clone(), generation.clone());
            (now.cells, now.rule) = (now.living(), now.rule.unmarked().unwrap_or(now.rule));
            self.body = (body::find(&now, &self.start), 1 + cells.bytes() / BYTES_PER_FRAME);
        }
        self.body.1 = self.body.1.saturating_sub(1);
        let cells = self.body.0.clone().or_else(|| cells.bounds());
        let Some(bounds) = cells.into_iter().chain(self.labels.clone()).reduce(union) else {
            return;
        };
        // All of the world where it has an end, and the cells where it has none.
        if world.width().is_none() {
            (corner[0], size[0]) = (bounds.corner.x, approximate(&bounds.width));
        }
        if world.height().is_none() {
            (corner[1], size[1]) = (bounds.corner.y, approximate(&bounds.height));
        }
        self.subject = Subject::roaming(corner, size);
    }
}

/// The least rectangle that holds two others.
fn union(a: Bounds, b: Bounds) -> Bounds {
    let span = |starts: [BigInt; 2], lengths: [BigUint; 2]| {
        let ([a, b], [a_length, b_length]) = (starts, lengths.map(BigInt::from));
        let (end, start) = ((&a + a_length).max(&b + b_length), a.min(b));
        ((end - &start).into_parts().1, start)
    };
    let (width, x) = span([a.corner.x, b.corner.x], [a.width, b.width]);
    let (height, y) = span([a.corner.y, b.corner.y], [a.height, b.height]);
    Bounds { corner: Position { x, y }, width, height }
}
