//! Finds every place where some small shapes lie with no other live cell touching them.
//!
//! A match is known by its *anchor*, its first cell in reading order. The tree is cut into squares that are
//! at least as large as any shape, so the matches that are anchored in a square depend only on it and the eight
//! squares around it. Each distinct set of nine is searched once, and the matches form a quadtree of their
//! own. So to count them, or to draw on each, costs the nodes and not the matches.
//!
//! Within a square few cells can be anchors, since the neighbours above and to the left of one are dead.
//! For each that can, the cells around it are gathered into one word, which rules out most shapes at once:
//!
//! ```text
//!     bit  0 . . . . . . . A . . . . . . . 15      A is the anchor.
//!     bit 16 . . . . . . . . . . . . . . . 31
//!     bit 32 . . . . . . . . . . . . . . . 47
//!     bit 48 . . . . . . . . . . . . . . . 63
//! ```

use std::collections::BTreeMap;

use grid::{Point, Rect};
use num_bigint::{BigInt, BigUint};

use super::tree::Outline;
use super::{Block, Builder, Cells, Position, Tree};
use crate::table::{EMPTY, Id, Key};
use crate::{Error, bits};

/// The cells that are gathered into one word, as seen from an anchor.
const PREFIX: Rect = Rect::new(Point::new(-7, 0), 16, 4);
/// About how many nanoseconds it takes to search a block of ash, and how many more for each template.
const BLOCK_WORK: u64 = 2000;
const TEMPLATE_WORK: u64 = 50;

/// A shape to look for.
pub struct Template {
    /// The column of its leftmost cell, from the anchor.
    left: i64,
    /// How far from the anchor any cell that matters lies.
    reach: i64,
    /// The cells of [`PREFIX`].
    prefix: Mask,
    /// All cells that matter, as rows of 64 with their leftmost cells.
    words: Vec<(Point, Mask)>,
}

/// The cells of a word that matter, and those of them that must live.
#[derive(Clone, Copy, Default)]
struct Mask {
    matters: u64,
    live: u64,
}

impl Mask {
    fn add(&mut self, bit: i64, is_live: bool) {
        self.matters |= 1 << bit;
        self.live |= u64::from(is_live) << bit;
    }

    #[inline]
    fn fits(self, word: u64) -> bool {
        word & self.matters == self.live
    }
}

impl Template {
    /// The template of some cells in reading order. On a hexagonal grid each touches only six others.
    pub fn new(cells: &[Point], is_hexagonal: bool) -> Self {
        let live = || cells.iter().map(|&cell| cell - cells[0]);
        let steps = Point::AROUND.into_iter().filter(|step| !is_hexagonal || step.x != -step.y);
        let halo = live().flat_map(|cell| steps.clone().map(move |step| (cell + step, false)));
        let left = live().map(|cell| cell.x).min().unwrap_or(0);
        let (mut prefix, mut words, mut reach) = (Mask::default(), BTreeMap::<_, Mask>::new(), 0);
        for (cell, is_live) in live().map(|cell| (cell, true)).chain(halo) {
            let bit = (cell.x - left + 1) % 64;
            words.entry(cell - Point::new(bit, 0)).or_default().add(bit, is_live);
            if PREFIX.contains(cell) {
                prefix.add(PREFIX.width * cell.y + cell.x - PREFIX.corner.x, is_live);
            }
            reach = reach.max(cell.x.abs()).max(cell.y.abs());
        }
        Self { left, reach, prefix, words: words.into_iter().collect() }
    }

    /// How far from its first cell any cell that matters lies, along either axis.
    pub fn reach(&self) -> i64 {
        self.reach
    }
}

/// A match within its square.
#[derive(Clone, Copy)]
struct Hit {
    anchor: Point,
    /// The column of its leftmost cell.
    left: i32,
    template: u32,
}

/// Every match of some templates.
#[derive(Clone, Default)]
pub struct Occurrences {
    corner: Position,
    /// The height of the squares that were searched, which are the leaves of the outline.
    height: usize,
    outline: Outline,
    /// The matches that are anchored in each leaf. The first has none.
    leaves: Vec<Vec<Hit>>,
}

/// A square amid the eight around it, row by row, and the cells of that square that may be anchors.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Surroundings {
    nine: [Id; 9],
    anchors: Id,
}

impl Key for Surroundings {
    fn hash(&self) -> u64 {
        self.nine.hash() ^ self.anchors.hash()
    }
}

/// The nine squares around a node that lies alone.
fn alone(root: Id) -> [Id; 9] {
    std::array::from_fn(|index| if index == 4 { root } else { EMPTY })
}

/// The nine squares around each child of the middle one, given each square's children.
fn around_children(quads: [[Id; 4]; 9]) -> [[Id; 9]; 4] {
    std::array::from_fn(|child| {
        std::array::from_fn(|index| {
            let (x, y) = (1 + child % 2 + index % 3, 1 + child / 2 + index / 3);
            quads[y / 2 * 3 + x / 2][y % 2 * 2 + x % 2]
        })
    })
}

/// A search for [`Occurrences`] that is under way.
pub struct Scan {
    cells: Cells,
    /// The cells that may be anchors, unless all may.
    anchors: Option<Tree>,
    templates: Vec<Template>,
    squares: Vec<Surroundings>,
    /// The leaf of `found` for each square that has been searched.
    numbers: Vec<Id>,
    found: Occurrences,
}

impl Scan {
    /// A search among `cells` for the matches whose anchors are among `anchors`, which are some or all of
    /// those cells. The result can [draw](Occurrences::draw) as far as `reach` from an anchor.
    ///
    /// # Errors
    /// If the cells have too many different squares.
    pub fn new(
        cells: Cells,
        anchors: &Cells,
        templates: Vec<Template>,
        reach: i64,
    ) -> Result<Self, Error> {
        let reach = templates.iter().map(Template::reach).fold(reach.max(64), i64::max);
        let height = (reach as u64).next_power_of_two().ilog2() as usize - 6;
        let (tree, top) = (cells.tree(), cells.tree().height().max(height));
        let cut = (!anchors.shares_tree_with(&cells)).then(|| anchors.cut(&cells.corner, top));
        let cut = cut.transpose()?;
        let anchors = cut.as_ref().unwrap_or(tree);

        let key = |nine, anchors| match anchors {
            EMPTY => Surroundings::default(),
            _ => Surroundings { nine, anchors },
        };
        let children = |above: usize, parent: Surroundings| {
            let nines = around_children(parent.nine.map(|id| tree.children(height + above, id)));
            let anchors = anchors.children(height + above, parent.anchors);
            std::array::from_fn(|child| key(nines[child], anchors[child]))
        };
        let root = (top - height, key(alone(tree.root), anchors.root));
        let (outline, squares) = Outline::of(root, Tree::MAX_BLOCKS, children)?;
        let (corner, leaves) = (cells.corner.clone(), vec![Vec::new()]);
        let (squares, found) =
            (squares.keys().collect(), Occurrences { corner, height, outline, leaves });
        Ok(Self { cells, anchors: cut, templates, squares, numbers: Vec::new(), found })
    }

    /// Searches for about so many nanoseconds, or at least one square, and says whether all are searched.
    pub fn advance(&mut self, budget: u64) -> bool {
        let (tree, height, templates) = (self.cells.tree(), self.found.height, &*self.templates);
        let work = (BLOCK_WORK + TEMPLATE_WORK * templates.len() as u64) << (2 * height);
        let count = usize::try_from(budget / work).unwrap_or(usize::MAX).max(1);
        let (anchors, leaves) = (self.anchors.as_ref().unwrap_or(tree), &mut self.found.leaves);
        for surroundings in self.squares[self.numbers.len()..].iter().take(count) {
            let mut hits = Vec::new();
            let square = Square { tree, height, nine: surroundings.nine, templates };
            square.search(anchors, height, surroundings.anchors, Point::ORIGIN, &mut hits);
            self.numbers.push(if hits.is_empty() { EMPTY } else { leaves.len() as Id });
            leaves.extend((!hits.is_empty()).then_some(hits));
        }
        self.numbers.len() == self.squares.len()
    }

    /// The share of the squares that has been searched.
    pub fn done(&self) -> f64 {
        self.numbers.len() as f64 / self.squares.len() as f64
    }

    /// Searches all that is left.
    pub fn finish(mut self) -> Occurrences {
        self.advance(u64::MAX);
        Occurrences { outline: self.found.outline.renumbered(self.numbers), ..self.found }
    }
}

impl Occurrences {
    /// How far from an anchor it can [draw](Occurrences::draw).
    pub fn reach(&self) -> i64 {
        64 << self.height
    }

    /// How many there are.
    pub fn count(&self) -> BigUint {
        let mut counts: Vec<BigUint> = self.leaves.iter().map(|hits| hits.len().into()).collect();
        for level in &self.outline.levels {
            let sum = |quad: &[Id; 4]| quad.iter().map(|&child| &counts[child as usize]).sum();
            counts = level.iter().map(sum).collect();
        }
        counts.swap_remove(self.outline.root as usize)
    }

    /// The top-left corner of each, and the index of its template, ordered by y and then x. It holds one
    /// row of squares at a time.
    pub fn in_order(&self) -> impl Iterator<Item = (Position, usize)> {
        let Self { corner, height, outline: Outline { levels, root }, leaves } = self;
        // A band is a row of nodes: their height above the leaves, their y, and each with its x.
        let mut bands = vec![(levels.len(), corner.y.clone(), vec![(corner.x.clone(), *root)])];
        let next_band = move || loop {
            let (above, y, nodes) = bands.pop()?;
            if above == 0 {
                let hits = nodes.iter().flat_map(|(x, id)| {
                    leaves[*id as usize]
                        .iter()
                        .map(move |hit| (hit.anchor.y, x + hit.left, hit.template))
                });
                let mut hits: Vec<_> = hits.collect();
                hits.sort_unstable();
                let placed =
                    move |(down, x, template)| (Position { x, y: &y + down }, template as usize);
                return Some(hits.into_iter().map(placed));
            }
            let half = BigInt::from(32) << (height + above);
            for (first, y) in [(2, &y + &half), (0, y)] {
                let mut halves = Vec::new();
                for (x, id) in &nodes {
                    let quad = levels[above - 1][*id as usize];
                    let [west, east] = [quad[first], quad[first + 1]];
                    halves.extend((west != EMPTY).then(|| (x.clone(), west)));
                    halves.extend((east != EMPTY).then(|| (x + &half, east)));
                }
                bands.extend((!halves.is_empty()).then_some((above - 1, y, halves)));
            }
        };
        std::iter::from_fn(next_band).flatten()
    }

    /// The union of a copy of `shapes[i]` for each match of template `i`, with its (0, 0) on the anchor.
    /// No shape may go further from (0, 0) than the [reach](Occurrences::reach).
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn draw(&self, shapes: &[Vec<Point>]) -> Result<Cells, Error> {
        // Two more levels put the root amid empty squares, into which a shape may reach.
        let (mut levels, root) = (self.outline.levels.clone(), self.outline.root);
        let corner = &self.corner - &Position::diagonal(self.height + levels.len() + 6);
        levels.push(vec![[EMPTY; 4], [EMPTY, EMPTY, EMPTY, root]]);
        levels.push(vec![[EMPTY; 4], [1, EMPTY, EMPTY, EMPTY]]);
        let children = |above: usize, nine: [Id; 9]| {
            around_children(nine.map(|id| levels[above - 1][id as usize]))
        };
        let (outline, squares) = Outline::of((levels.len(), alone(1)), Tree::MAX_BLOCKS, children)?;

        // The distinct squares are drawn side by side, and their nodes then become the outline's leaves.
        let square = Rect::new(Point::ORIGIN, 64 << self.height, 64 << self.height);
        let mut row = Builder::default();
        for (number, nine) in (0..).zip(squares.keys()) {
            for (index, id) in (0..).zip(nine) {
                let from = Point::new(index % 3 - 1, index / 3 - 1) * square.width;
                let cells = self.leaves[id as usize].iter().flat_map(|hit| {
                    shapes[hit.template as usize].iter().map(move |&cell| from + hit.anchor + cell)
                });
                for Point { x, y } in cells.filter(|&cell| square.contains(cell)) {
                    row.add_word(Point::new(number * square.width + (x & !63), y), 1 << (x & 63))
                        .map_err(|_| Tree::too_varied(Tree::MAX_BLOCKS))?;
                }
            }
        }
        let top = self.height + squares.len().next_power_of_two().ilog2() as usize;
        let mut row = row.finish(&Position::default()).cut(&Position::default(), top)?;
        let numbers = (0..squares.len() as i64)
            .map(|number| descend(&row, top, row.root, self.height, Point::new(number, 0)));
        let Outline { levels, root } = outline.renumbered(numbers.collect());
        row.levels.truncate(self.height);
        row.levels.extend(levels);
        Ok(Cells::new(&corner, Tree::new(row.blocks, row.levels, root)))
    }
}

/// The descendant of height `to` that is in this column and row of a node of height `from`.
#[inline]
fn descend(tree: &Tree, from: usize, id: Id, to: usize, place: Point) -> Id {
    (0..from - to).rfold(id, |id, bit| {
        tree.children(to + bit + 1, id)[((place.y >> bit & 1) * 2 + (place.x >> bit & 1)) as usize]
    })
}

/// A square that is being searched. Its top-left cell is (0, 0).
struct Square<'a> {
    tree: &'a Tree,
    height: usize,
    nine: [Id; 9],
    templates: &'a [Template],
}

impl Square<'_> {
    /// Adds the matches that are anchored in a node of `anchors`, which lies at `place` among those of its height.
    fn search(&self, anchors: &Tree, height: usize, id: Id, place: Point, hits: &mut Vec<Hit>) {
        if id == EMPTY {
            return;
        }
        if height == 0 {
            return self.search_block(&anchors.blocks[id as usize], place, hits);
        }
        for (index, child) in (0..).zip(anchors.children(height, id)) {
            self.search(
                anchors,
                height - 1,
                child,
                place * 2 + Point::new(index % 2, index / 2),
                hits,
            );
        }
    }

    fn search_block(&self, anchors: &Block, place: Point, hits: &mut Vec<Hit>) {
        let three = |down| [-1, 0, 1].map(|right| self.block(place + Point::new(right, down)));
        let blocks = [-1, 0, 1].map(three);
        // A row of the block, with 32 more cells on each side.
        let row = |y: i64| {
            let [west, own, east] =
                blocks[(y + 64) as usize / 64].map(|block| block[y as usize % 64]);
            u128::from(west >> 32) | u128::from(own) << 32 | u128::from(east) << 96
        };
        for (y, &anchors) in (0..).zip(anchors).filter(|&(_, &anchors)| anchors != 0) {
            // The neighbour to the north-east is none on a hexagonal grid, so it is left to the templates.
            let (above, own) = (row(y - 1), row(y));
            let firsts = anchors & !((above | (above | own) << 1) >> 32) as u64;
            if firsts == 0 {
                continue;
            }
            let rows = [own, row(y + 1), row(y + 2), row(y + 3)];
            for x in bits::set(firsts).map(i64::from) {
                let sixteen = |row: &u128| u64::from((row >> (32 + x + PREFIX.corner.x)) as u16);
                let prefix = rows.iter().rfold(0, |word, row| word << 16 | sixteen(row));
                let anchor = place * 64 + Point::new(x, y);
                let fits = |&(start, mask): &(Point, Mask)| mask.fits(self.word(anchor + start));
                for (index, template) in (0..).zip(self.templates) {
                    if template.prefix.fits(prefix) && template.words.iter().all(fits) {
                        hits.push(Hit {
                            anchor,
                            left: (anchor.x + template.left) as i32,
                            template: index,
                        });
                    }
                }
            }
        }
    }

    /// The block in this column and row of blocks. Past the nine squares it is empty.
    #[inline]
    fn block(&self, place: Point) -> &Block {
        let (x, y) = ((place.x >> self.height) + 1, (place.y >> self.height) + 1);
        let id = if x < 3 { self.nine[(3 * y + x) as usize] } else { EMPTY };
        &self.tree.blocks[descend(self.tree, self.height, id, 0, place) as usize]
    }

    /// The 64 cells from `start` on.
    #[inline]
    fn word(&self, start: Point) -> u64 {
        let row = |right| {
            self.block(Point::new((start.x >> 6) + right, start.y >> 6))[start.y as usize % 64]
        };
        let shift = start.x as u32 % 64;
        row(0) >> shift | row(1).unbounded_shl(64 - shift)
    }
}
