//! The rule under which a turned pattern does what the original did, turned.

use grid::{Point, Rect};

use crate::diagram::{Diagram, Level, MAX_EDGES};
use crate::family::Family;
use crate::notation::Base;
use crate::numbered::Numbered;
use crate::table::{TruthTable, bit};
use crate::{Range, Rule};

/// Where a turn takes each step from a cell to a neighbour.
type Image<'a> = &'a dyn Fn(Point) -> Point;

impl Rule {
    /// The rule for cells that have been turned, and then moved by `shift`. It is this rule if that
    /// has the symmetry. Otherwise only a table can be turned, since a rule needs a spelling.
    #[doc(hidden)]
    pub fn turned(self, image: Image<'_>, shift: Point) -> Option<Self> {
        let mut family = self.0;
        match &mut family {
            Family::Binary(base) | Family::Generations(base, _) | Family::Marked(base, _) => {
                *base = turned(*base, image);
                Some(Self(family))
            }
            Family::Alternating(halves) => {
                Family::alternating(halves.map(|half| turned(half, image))).ok().map(Self)
            }
            Family::Range(range) => is_range_symmetric(range, image, shift).then_some(self),
            Family::BuiltIn(_) | Family::File(_) => {
                is_symmetric(&self.diagram(), image).then_some(self)
            }
        }
    }
}

fn turned(base: Base, image: Image<'_>) -> Base {
    let cells = base.neighbourhood().cells();
    let before = |index: u16| {
        let live = cells.iter().filter(|&&cell| index & bit(image(cell)) != 0);
        live.map(|&cell| bit(cell)).sum()
    };
    base.with_table(TruthTable::from_fn(|index| base.table.get(before(index))))
}

fn is_range_symmetric(range: &Range, image: Image<'_>, shift: Point) -> bool {
    let reach = Rect::new(Point::ORIGIN, 1, 1).grown(range.reach());
    // Every other triangle is upside down, and so are its neighbours.
    let weight = |is_odd: bool, Point { x, y }: Point| {
        let step = Point::new(x, if is_odd && range.is_triangular() { -y } else { y });
        if reach.contains(step) { range.weight(step) } else { 0 }
    };
    let swaps_triangles = (shift.x + shift.y) % 2 != 0;
    [false, true].into_iter().all(|is_odd| {
        reach
            .points()
            .all(|step| weight(is_odd, step) == weight(is_odd != swaps_triangles, image(step)))
    })
}

/// Whether the diagram says the same when it is asked about turned neighbours.
///
/// The turned diagram asks for the cells in another order. Once that has been sorted back, the two
/// agree just if they have the same nodes, because no two nodes of one diagram behave alike.
fn is_symmetric(diagram: &Diagram, image: Image<'_>) -> bool {
    let mut turned = diagram.levels.clone();
    for level in &mut turned {
        level.cell = image(level.cell);
    }
    for (place, wanted) in diagram.levels.iter().enumerate() {
        let Some(found) = turned.iter().position(|level| level.cell == wanted.cell) else {
            return false;
        };
        for upper in (place..found).rev() {
            let Some(pair) = exchanged(&turned[upper], &turned[upper + 1]) else { return false };
            turned.splice(upper..upper + 2, pair);
        }
    }
    // For each of our nodes in a level, the node of theirs that the same states lead to.
    let mut partners = vec![(0, 0)];
    for (ours, theirs) in diagram.levels.iter().zip(&turned) {
        let follow = |&(our, their): &(u32, u32)| {
            (0..diagram.states())
                .map(move |state| (ours.follow(our, state), theirs.follow(their, state)))
        };
        partners = partners.iter().flat_map(follow).collect();
        partners.sort_unstable();
        partners.dedup();
        if partners.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return false;
        }
    }
    partners.iter().all(|(our, their)| our == their)
}

/// Two levels that ask for the same cells in the other order, unless those are too large.
fn exchanged(upper: &Level, lower: &Level) -> Option<[Level; 2]> {
    if upper.edges.len() * lower.width > 16 * MAX_EDGES {
        return None;
    }
    let (mut edges, mut nodes) = (Vec::new(), Numbered::<Vec<u32>>::default());
    for node in upper.edges.chunks(upper.width) {
        edges.extend((0..lower.width).map(|class| {
            nodes.number(
                node.iter().map(|&next| lower.edges[next as usize * lower.width + class]).collect(),
            )
        }));
    }
    let with_edges =
        |level: &Level, edges| Level { edges, ..Level::new(level.cell, level.classes.clone()) };
    Some([with_edges(lower, edges), with_edges(upper, nodes.keys.concat())])
}
