//! Life as it is defined, on a set of cells. It shares no code with the rules, the engines or the worlds.

use std::collections::{BTreeSet, HashMap, HashSet};

use life::Point;

pub type Set = BTreeSet<Point>;

/// A rule as the model sees it. The library gets only its `name`, which it must read for itself.
#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    birth: Vec<u32>,
    survival: Vec<u32>,
}

impl Rule {
    pub fn life() -> Self {
        Self::totalistic(vec![3], vec![2, 3])
    }

    pub fn totalistic(birth: Vec<u32>, survival: Vec<u32>) -> Self {
        let digits = |counts: &[u32]| counts.iter().map(u32::to_string).collect::<String>();
        Self { name: format!("B{}/S{}", digits(&birth), digits(&survival)), birth, survival }
    }

    pub fn parsed(&self) -> life::Rule {
        self.name.parse().unwrap()
    }

    fn next(&self, alive: bool, neighbours: u32) -> bool {
        if alive { &self.survival } else { &self.birth }.contains(&neighbours)
    }
}

/// One generation on the plane.
pub fn step(live: &Set, rule: &Rule) -> Set {
    let mut counts: HashMap<Point, u32> = live.iter().map(|&cell| (cell, 0)).collect();
    for neighbour in live.iter().flat_map(|cell| cell.neighbours()) {
        *counts.entry(neighbour).or_default() += 1;
    }
    counts.retain(|cell, count| rule.next(live.contains(cell), *count));
    counts.into_keys().collect()
}

pub fn run(live: &Set, rule: &Rule, generations: u64) -> Set {
    (0..generations).fold(live.clone(), |live, _| step(&live, rule))
}

/// Runs a world of these `cells`, in which `across` says which cell a neighbour's place stands for.
pub fn run_in(
    cells: &[Point],
    across: impl Fn(Point) -> Option<Point>,
    live: &Set,
    rule: &Rule,
    generations: u64,
) -> Set {
    let index: HashMap<Point, usize> = cells.iter().copied().zip(0..).collect();
    let around = |cell: &Point| {
        cell.neighbours().filter_map(|place| index.get(&across(place)?).copied()).collect()
    };
    let neighbours: Vec<Vec<usize>> = cells.iter().map(around).collect();
    let mut state: Vec<bool> = cells.iter().map(|cell| live.contains(cell)).collect();
    for _ in 0..generations {
        let count = |around: &[usize]| around.iter().map(|&other| u32::from(state[other])).sum();
        let cells = neighbours.iter().zip(&state);
        state = cells.map(|(around, &alive)| rule.next(alive, count(around))).collect();
    }
    cells.iter().zip(state).filter(|(_, alive)| *alive).map(|(&cell, _)| cell).collect()
}

/// Golly's grids, each by the cell that lies one step off its edge.
#[derive(Clone, Copy, Debug)]
pub enum Grid {
    Box,
    Torus(i64, i64),
    KleinRows(i64),
    KleinColumns(i64),
    Cross,
    Sphere,
}

impl Grid {
    pub fn name(self, w: i64, h: i64) -> String {
        match self {
            Self::Box => format!("P{w},{h}"),
            Self::Torus(a, b) => format!("T{w}{a:+},{h}{b:+}"),
            Self::KleinRows(s) => format!("K{w}*{s:+},{h}"),
            Self::KleinColumns(s) => format!("K{w},{h}*{s:+}"),
            Self::Cross => format!("C{w},{h}"),
            Self::Sphere => format!("S{w}"),
        }
    }

    pub fn across(self, w: i64, h: i64, place: Point) -> Option<Point> {
        let corner = Point::new(-(w / 2), -(h / 2));
        let Point { x, y } = place - corner;
        let (ox, oy) = (x.div_euclid(w), y.div_euclid(h));
        let (x, y) = match self {
            _ if (ox, oy) == (0, 0) => (x, y),
            Self::Box => return None,
            Self::Torus(a, b) => (x + a * oy, y + b * ox),
            Self::KleinRows(s) => (if oy == 0 { x } else { w - 1 - x - s * (1 - w % 2) }, y),
            Self::KleinColumns(s) => (x, if ox == 0 { y } else { h - 1 - y - s * (1 - h % 2) }),
            Self::Cross | Self::Sphere if ox != 0 && oy != 0 => {
                (x.clamp(0, w - 1), y.clamp(0, h - 1))
            }
            Self::Cross if oy != 0 => (w - 1 - x, y),
            Self::Cross => (x, h - 1 - y),
            Self::Sphere if oy != 0 => (y.clamp(0, w - 1), x),
            Self::Sphere => (y, x.clamp(0, w - 1)),
        };
        Some(corner + Point::new(x.rem_euclid(w), y.rem_euclid(h)))
    }
}

/// How a shape wraps, by trying every lattice: the greatest height first, then the least shift.
pub fn wrap(cells: &[Point]) -> Option<impl Fn(Point) -> Option<Point> + use<>> {
    let area = cells.len() as i64;
    let heights = (1..=area).rev().filter(|height| area % height == 0);
    let lattices = heights.flat_map(|height| (0..area / height).map(move |shift| (height, shift)));
    let folds = lattices.map(|(height, shift)| {
        move |cell: Point| {
            let x = cell.x - shift * cell.y.div_euclid(height);
            (x.rem_euclid(area / height), cell.y.rem_euclid(height))
        }
    });
    let fold = folds.into_iter().find(|fold| {
        let mut taken = HashSet::new();
        cells.iter().all(|&cell| taken.insert(fold(cell)))
    })?;
    let owners: HashMap<_, _> = cells.iter().map(|&cell| (fold(cell), cell)).collect();
    Some(move |place| owners.get(&fold(place)).copied())
}
