//! Goucher's StreamLife: HashLife for patterns in which long streams of gliders pass each other.
//!
//! HashLife meets every way in which two such streams can lie side by side, and so does work that grows
//! as the product of their lengths. Here the pattern is kept in two layers: the gliders that fly north, and
//! all else. A *pair* is a square of both. Where `traffic` proves that its layers cannot meet, each has its
//! future on its own, and the work is the sum of the lengths. Anywhere else the pair is cut into nine as
//! usual. At the bottom its layers are joined and run, and the result goes to the layer that suits it.
//!
//! A leap keeps no stack. When its budget is spent it gives up, and the next try finds its way back
//! through the futures that are known by then.

use life_pattern::cells::{Quad, square};
use life_pattern::prefetch::prefetch;
use life_pattern::table::{EMPTY, Id};
use rustc_hash::FxHashMap;

use super::bit_leaves::{BitLeaves, Leaf, rows_of};
use super::leaves::Leaves;
use super::store::{Notes, Store, UNKNOWN, pack};
use super::table::Table;
use super::traffic::Traffic;
use crate::Work;

/// The work for the future of a node or a pair, not counting the futures of smaller ones that it needs.
const NODE_WORK: Work = 750;
/// Up to this height, a node that is not uniform stays in one layer, even if it holds gliders that fly north.
/// With 1, slightly more gliders reach their own layer, and a run takes a third longer.
const MOST_UNSORTED: usize = 2;
/// Values of [`Known::traffic`]: not worked out yet, and not uniform. Any greater one is an index into
/// [`Memo::traffic`].
const UNSEEN: u32 = 0;
const MIXED: u32 = 1;

/// One square in both layers: first the node for everything else, and then that for the gliders that fly north.
pub type Pair = [Id; 2];

/// A node's future, once that has been worked out.
#[derive(Clone, Copy)]
struct Future(Id);

impl Future {
    fn get(self) -> Option<Id> {
        (self.0 != UNKNOWN).then_some(self.0)
    }
}

impl Default for Future {
    fn default() -> Self {
        Self(UNKNOWN)
    }
}

/// What is kept with a node, so that it is at hand once the node has been found.
#[derive(Clone, Copy, Default)]
pub struct Known {
    /// The node's future in plain HashLife, with no other layer beside it.
    alone: Future,
    /// That future sorted into the two layers, for a pair whose other node is empty.
    sorted: [Future; 2],
    traffic: u32,
}

impl Notes for Known {
    fn empty() -> Self {
        Self::with_future(EMPTY)
    }

    fn with_future(future: Id) -> Self {
        Self { alone: Future(future), ..Self::default() }
    }

    fn future(&self) -> Id {
        self.alone.0
    }
}

/// What is remembered apart from the nodes.
pub struct Memo {
    /// By height: each pair that has both layers and could not be taken apart, with its future.
    pairs: Vec<Table<[u64; 1], [Future; 2]>>,
    traffic: Vec<Traffic>,
    /// The futures of pairs that stop short of their full stride, in a leap of `2^exponent`.
    partials: FxHashMap<(usize, Pair), Pair>,
    exponent: usize,
}

impl Memo {
    pub fn new() -> Self {
        Self {
            pairs: Vec::new(),
            traffic: vec![Traffic::MIXED; 2],
            partials: FxHashMap::default(),
            exponent: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        let rest = size_of_val(&*self.traffic) + 3 * 24 * self.partials.capacity();
        self.pairs.iter().map(Table::bytes).sum::<u64>() + rest as u64
    }

    /// Gets ready for a leap of a root of this height.
    pub fn prepare(&mut self, exponent: usize, height: usize) {
        if std::mem::replace(&mut self.exponent, exponent) != exponent {
            self.partials = FxHashMap::default();
        }
        self.pairs.resize_with(self.pairs.len().max(height + 1), Table::default);
    }
}

/// One try at a leap, within a budget.
pub struct Walk<'a> {
    pub store: &'a mut Store<Leaf, Known>,
    pub memo: &'a mut Memo,
    pub leaves: &'a BitLeaves,
    pub work: Work,
    pub budget: Work,
}

impl Walk<'_> {
    /// A pair's middle after the leap, or after a quarter of its side if that is sooner. There is none if
    /// the budget runs out first.
    #[inline(always)]
    pub fn future(&mut self, height: usize, pair: Pair) -> Option<Pair> {
        if (pair[0] == EMPTY || pair[1] == EMPTY)
            && height + 2 <= self.memo.exponent
            && let Some(known) = both(self.store[height][pair[0] | pair[1]].sorted)
        {
            return Some(known);
        }
        self.find_future(height, pair)
    }

    fn find_future(&mut self, height: usize, pair: Pair) -> Option<Pair> {
        if height + 2 > self.memo.exponent {
            if let Some(&known) = self.memo.partials.get(&(height, pair)) {
                return Some(known);
            }
            let future = if pair == [EMPTY; 2] { pair } else { self.work_out(height, pair)? };
            self.memo.partials.insert((height, pair), future);
            return Some(future);
        }
        if pair[0] == EMPTY || pair[1] == EMPTY {
            let node = pair[0] | pair[1];
            let traffic = self.traffic(height, node);
            let future = if traffic.is_uniform() || height <= MOST_UNSORTED {
                let future = self.alone(height, node)?;
                if traffic.is_northward() { [EMPTY, future] } else { [future, EMPTY] }
            } else {
                self.work_out(height, [node, EMPTY])?
            };
            self.store[height][node].sorted = future.map(Future);
            return Some(future);
        }
        let is_mixed = pair.iter().any(|&node| self.store[height][node].traffic == MIXED);
        if !is_mixed && self.traffic(height, pair[1]).passes(self.traffic(height, pair[0])) {
            return Some([self.alone(height, pair[0])?, self.alone(height, pair[1])?]);
        }
        let id = self.memo.pairs[height].intern(key(pair));
        if let Some(known) = both(self.memo.pairs[height][id]) {
            return Some(known);
        }
        let future = self.work_out(height, pair)?;
        self.memo.pairs[height][id] = future.map(Future);
        Some(future)
    }

    fn work_out(&mut self, height: usize, pair: Pair) -> Option<Pair> {
        (self.work < self.budget).then_some(())?;
        if height == 1 {
            self.work += NODE_WORK;
            let [south, north] = pair.map(|id| self.store[1].children(id));
            let joined = [0, 1, 2, 3].map(|at| self.join_leaves(south[at], north[at]));
            let node = self.store[1].join(joined);
            let future = if self.memo.exponent < 3 {
                self.run(node, 1 << self.memo.exponent)
            } else {
                self.alone(1, node)?
            };
            return Some(if self.traffic(1, node).is_northward() {
                [EMPTY, future]
            } else {
                [future, EMPTY]
            });
        }
        let (layers, mut halfway) =
            ([self.nine(height, pair[0]), self.nine(height, pair[1])], [[EMPTY; 9]; 2]);
        self.prefetch(height - 1, &layers);
        for index in 0..9 {
            let part = [layers[0][index], layers[1][index]];
            [halfway[0][index], halfway[1][index]] = if height + 2 <= self.memo.exponent {
                self.future(height - 1, part)?
            } else {
                part.map(|id| self.middle(height - 1, id))
            };
        }
        let (layers, mut quarters) = (
            [self.four(height - 1, halfway[0]), self.four(height - 1, halfway[1])],
            [[EMPTY; 4]; 2],
        );
        self.prefetch(height - 1, &layers);
        for index in 0..4 {
            [quarters[0][index], quarters[1][index]] =
                self.future(height - 1, [layers[0][index], layers[1][index]])?;
        }
        self.work += NODE_WORK;
        Some([self.store[height - 1].join(quarters[0]), self.store[height - 1].join(quarters[1])])
    }

    /// Asks the cache for what is known of some pairs, before the first is needed.
    #[inline(always)]
    fn prefetch<const N: usize>(&self, height: usize, [south, north]: &[[Id; N]; 2]) {
        for (&south, &north) in south.iter().zip(north) {
            prefetch(&self.store[height][south]);
            prefetch(&self.store[height][north]);
            self.memo.pairs[height].prefetch(key([south, north]));
        }
    }

    /// The future of one layer's node by itself, which is what plain HashLife computes.
    #[inline(always)]
    fn alone(&mut self, height: usize, node: Id) -> Option<Id> {
        self.store[height][node].alone.get().or_else(|| self.work_out_alone(height, node))
    }

    fn work_out_alone(&mut self, height: usize, node: Id) -> Option<Id> {
        let future = if height == 1 {
            self.run(node, 8)
        } else {
            (self.work < self.budget).then_some(())?;
            let mut nine = self.nine(height, node);
            for part in &mut nine {
                *part = self.alone(height - 1, *part)?;
            }
            let mut four = self.four(height - 1, nine);
            for part in &mut four {
                *part = self.alone(height - 1, *part)?;
            }
            self.store[height - 1].join(four)
        };
        self.work += NODE_WORK;
        self.store[height][node].alone = Future(future);
        Some(future)
    }

    #[inline(always)]
    fn traffic(&mut self, height: usize, node: Id) -> Traffic {
        match self.store[height][node].traffic {
            _ if node == EMPTY => Traffic::EMPTY,
            UNSEEN => self.find_traffic(height, node),
            index => self.memo.traffic[index as usize],
        }
    }

    fn find_traffic(&mut self, height: usize, node: Id) -> Traffic {
        self.work += NODE_WORK / 4;
        let mut traffic = Traffic::EMPTY;
        if height == 1 {
            let later = self.alone(1, node).expect("the smallest nodes need no budget");
            let leaves = self.store[1].children(node).map(|leaf| self.store.leaves.key(leaf));
            let [nw, ne, sw, se] = leaves.map(rows_of);
            let row = |y: usize| if y < 16 { [nw[y], ne[y]] } else { [sw[y - 16], se[y - 16]] };
            let square = std::array::from_fn(|y| u32::from(row(y)[0]) | u32::from(row(y)[1]) << 16);
            traffic = Traffic::of_square(&square, rows_of(self.store.leaves.key(later)), || {
                self.leaves.envelope(leaves)
            });
        } else {
            // Diagonals count modulo 64, and from height 4 on a quarter of the side is a multiple of that.
            let quarter_side = if height < 4 { 4 << height } else { 0 };
            // The four corners exist already, and mostly show that the node is mixed without making the rest.
            let corners = self.store[height].children(node);
            let is_mixed =
                corners.into_iter().any(|child| !self.traffic(height - 1, child).is_uniform());
            if is_mixed {
                traffic = Traffic::MIXED;
            } else {
                for (index, part) in (0..).zip(self.nine(height, node)) {
                    traffic = traffic.with(
                        self.traffic(height - 1, part),
                        index % 3 * quarter_side,
                        index / 3 * quarter_side,
                    );
                }
            }
        }
        let list = &mut self.memo.traffic;
        self.store[height][node].traffic =
            if traffic.is_uniform() { list.len() as u32 } else { MIXED };
        list.extend(traffic.is_uniform().then_some(traffic));
        traffic
    }

    /// A node's nine overlapping squares.
    #[inline(always)]
    fn nine(&mut self, height: usize, node: Id) -> [Id; 9] {
        if node == EMPTY {
            return [EMPTY; 9];
        }
        let [nw, ne, sw, se] = self.store[height].children(node);
        let grid = self.store.grandchildren(height, [nw, ne, sw, se]);
        let at = |x, y| square(&grid, x, y);
        let between = [at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)];
        let [n, w, middle, e, s] = self.store[height - 1].intern_few(between.map(pack));
        [nw, n, ne, w, middle, e, sw, s, se]
    }

    /// The four overlapping nodes of this height that nine of the height below make.
    #[inline(always)]
    fn four(&mut self, height: usize, nine: [Id; 9]) -> Quad {
        if nine == [EMPTY; 9] {
            return [EMPTY; 4];
        }
        let at = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
        self.store[height].intern_few([at(0), at(1), at(3), at(4)].map(pack))
    }

    fn middle(&mut self, height: usize, node: Id) -> Id {
        if height == 1 {
            return self.run(node, 0);
        }
        let quad =
            square(&self.store.grandchildren(height, self.store[height].children(node)), 1, 1);
        self.store[height - 1].join(quad)
    }

    /// The middle of a node of height 1 after so many generations.
    fn run(&mut self, node: Id, generations: u32) -> Id {
        let leaves = self.store[1].children(node).map(|leaf| self.store.leaves.key(leaf));
        let mut middle = [Leaf::default()];
        self.leaves.advance(&[leaves], false, generations, &mut middle);
        self.store.leaves.intern(middle[0])
    }

    fn join_leaves(&mut self, one: Id, other: Id) -> Id {
        if one == EMPTY || other == EMPTY {
            return one | other;
        }
        let [one, other] = [one, other].map(|id| self.store.leaves.key(id));
        self.store.leaves.intern([0, 1, 2, 3].map(|word| one[word] | other[word]))
    }
}

#[inline(always)]
fn both([south, north]: [Future; 2]) -> Option<Pair> {
    Some([south.get()?, north.get()?])
}

#[inline(always)]
fn key([south, north]: Pair) -> [u64; 1] {
    [u64::from(south) | u64::from(north) << 32]
}
