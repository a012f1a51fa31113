//! The rules of many states, each as it is defined, one cell at a time. It shares no code with the library.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use life::Point;

/// The cells that are not in state 0.
pub type States = BTreeMap<Point, u8>;

/// Gives the state of the cell at a step.
type Around<'a> = &'a dyn Fn(i64, i64) -> u8;
/// Takes that, whether the cell's coordinates have an odd sum, and the generation.
type Next = dyn Fn(Around<'_>, bool, u64) -> u8 + Send + Sync;

/// Takes a cell's state and its neighbours'.
type Marked = fn(&Base, u8, &[u8]) -> u8;

#[derive(Clone)]
pub struct Rule {
    pub name: String,
    /// The rule file, if it needs one.
    pub file: String,
    pub states: u16,
    pub reach: i64,
    next: Arc<Next>,
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.file)
    }
}

/// A rule of two states: its name, its neighbours, and the counts for birth and for survival.
#[derive(Clone, Debug)]
pub struct Base {
    pub birth: BTreeSet<usize>,
    pub survival: BTreeSet<usize>,
    pub suffix: &'static str,
}

const RING: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Base {
    fn neighbours(&self, around: Around<'_>) -> Vec<u8> {
        let counts = |&(x, y): &(i64, i64)| match self.suffix {
            "H" => x + y != 0,
            "V" => x * y == 0,
            _ => true,
        };
        RING.into_iter().filter(counts).map(|(x, y)| around(x, y)).collect()
    }

    fn lives(&self, alive: bool, count: usize) -> bool {
        if alive { &self.survival } else { &self.birth }.contains(&count)
    }

    fn digits(&self) -> [String; 2] {
        let most = self.neighbours(&|_, _| 0).len();
        [&self.birth, &self.survival]
            .map(|counts| counts.range(..=most).map(usize::to_string).collect())
    }
}

fn decayed(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

impl Rule {
    fn new(
        name: String,
        states: u16,
        next: impl Fn(Around<'_>, bool, u64) -> u8 + Send + Sync + 'static,
    ) -> Self {
        Self { name, file: String::new(), states, reach: 1, next: Arc::new(next) }
    }

    pub fn generations(base: Base, states: u16) -> Self {
        let [birth, survival] = base.digits();
        Self::new(
            format!("{survival}/{birth}/{states}{}", base.suffix),
            states,
            move |around, _, _| {
                let count = base.neighbours(around).into_iter().filter(|&state| state == 1).count();
                decayed(around(0, 0), base.lives(around(0, 0) == 1, count), states)
            },
        )
    }

    pub fn marked(base: Base, suffix: &'static str) -> Self {
        let (states, next): (_, Marked) = match suffix {
            "History" => (7, in_history),
            "Super" => (26, in_super),
            _ => (21, in_investigator),
        };
        let [birth, survival] = base.digits();
        let name = format!("B{birth}/S{survival}{}{suffix}", base.suffix);
        Self::new(name, states, move |around, _, _| {
            next(&base, around(0, 0), &base.neighbours(around))
        })
    }

    /// HROT. `random` gives the weights, and chooses the sums.
    pub fn hrot(letter: char, range: i64, states: u16, random: &[u8]) -> Self {
        let (reach, mut random) =
            (if letter == 'L' { 2 * range } else { range }, random.iter().cycle());
        let mut draw = || i64::from(*random.next().unwrap());
        let steps = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
        let weight = |(x, y)| match letter {
            'W' => draw() % 9 - 2,
            '@' if (x, y) != (0, 0) => draw() % 2,
            'G' => (range + 1 - i64::abs(x)) * (range + 1 - i64::abs(y)),
            _ => i64::from((x, y) != (0, 0) && is_neighbour(letter, range, x, y)),
        };
        let weights: Vec<_> = steps.clone().zip(steps.map(weight).collect::<Vec<_>>()).collect();
        let hex = |digit: i64| format!("{digit:x}");
        let data: String = match letter {
            'W' => weights.iter().map(|&(_, w)| hex(if w < 0 { 8 - w } else { w })).collect(),
            '@' => {
                let bits: Vec<i64> =
                    weights.iter().filter(|(at, _)| *at != (0, 0)).map(|&(_, w)| w).collect();
                bits.chunks(4)
                    .map(|four| hex(four.iter().fold(0, |digit, bit| 2 * digit + bit)))
                    .collect()
            }
            _ => String::new(),
        };
        let most: i64 = weights.iter().map(|&(_, weight)| weight.max(0)).sum();
        // Only two states allow B0.
        let least_birth = i64::from(states > 2 || draw() % 4 > 0);
        let mut sums = |least: i64| -> Vec<i64> {
            (least..=most).filter(|sum| (sum * draw() / 3) % 5 < 2).take(60).collect()
        };
        let (birth, survival) = (sums(least_birth), sums(0));
        let list = |sums: &[i64]| sums.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        let name =
            format!("R{range},C{states},S{},B{},N{letter}{data}", list(&survival), list(&birth));
        let total: i64 = weights.iter().map(|&(_, weight)| weight).sum();
        let (is_b0, keeps_full) = (birth.contains(&0), survival.contains(&total));
        let background =
            move |generation: u64| u8::from(is_b0 && (keeps_full || generation % 2 == 1));
        let next = move |around: Around<'_>, is_odd: bool, generation| {
            let state = |x, y: i64| {
                around(x, if letter == 'L' && is_odd { -y } else { y }) ^ background(generation)
            };
            let sum =
                weights.iter().filter(|&&((x, y), _)| state(x, y) == 1).map(|&(_, w)| w).sum();
            let lives = if state(0, 0) == 1 { &survival } else { &birth }.contains(&sum);
            decayed(state(0, 0), lives, states) ^ background(generation + 1)
        };
        Self { reach, ..Self::new(name, states, next) }
    }

    /// A table for eight neighbours, whose lines list sets of states as bits, and then an output.
    pub fn table(states: u16, symmetry: &'static str, lines: Vec<([u8; 9], u8)>) -> Self {
        let members = move |set: u8| (0..states as u8).filter(move |state| set >> state & 1 == 1);
        let lines: Vec<_> = lines
            .into_iter()
            .filter(|(sets, _)| {
                sets.iter().all(|&set| members(set).count() > 0)
                    && sets.iter().any(|set| set & 1 == 0)
            })
            .map(|(sets, output)| (sets, output % states as u8))
            .collect();
        let mut file = vec![format!(
            "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:{symmetry}"
        )];
        for (sets, output) in &lines {
            for (place, &set) in sets.iter().enumerate() {
                file.push(format!(
                    "var v{place}={{{}}}",
                    members(set).map(|state| state.to_string()).collect::<Vec<_>>().join(",")
                ));
            }
            file.push(format!("v0,v1,v2,v3,v4,v5,v6,v7,v8,{output}"));
        }
        let next = move |around: Around<'_>, _, _| {
            let ring = RING.map(|(x, y)| around(x, y));
            let fits = |sets: &[u8], turn: usize, sense: usize| {
                (0..8).all(|at| sets[at] >> ring[(turn + sense * at) % 8] & 1 == 1)
            };
            let matches = |sets: &[u8]| match symmetry {
                "none" => fits(sets, 0, 1),
                "rotate4" => [0, 2, 4, 6].into_iter().any(|turn| fits(sets, turn, 1)),
                "rotate8reflect" => (0..8).any(|turn| fits(sets, turn, 1) || fits(sets, turn, 7)),
                // Hall's theorem: no set of states may be wanted more often than it occurs.
                _ => (0..1 << states).all(|set: u8| {
                    let occurs = ring.iter().filter(|&&state| set >> state & 1 == 1).count();
                    sets.iter()
                        .filter(|&&own| members(own).all(|state| set >> state & 1 == 1))
                        .count()
                        <= occurs
                }),
            };
            let line = lines
                .iter()
                .find(|(sets, _)| sets[0] >> around(0, 0) & 1 == 1 && matches(&sets[1..]));
            line.map_or(around(0, 0), |&(_, output)| output)
        };
        Self { file: file.join("\n"), ..Self::new("Random".into(), states, next) }
    }

    pub fn parsed(&self) -> life::Rule {
        let text = format!("x = 0, y = 0, rule = {}\n!\n{}", self.name, self.file);
        crate::pattern(&text).rule
    }

    /// Runs a world of these `cells`, in which `across` says which cell a place stands for. Triangles
    /// are counted from `origin`.
    pub fn run(
        &self,
        cells: &[Point],
        across: impl Fn(Point) -> Option<Point>,
        origin: Point,
        start: &States,
        generations: u64,
    ) -> States {
        let index: BTreeMap<Point, usize> = cells.iter().copied().zip(0..).collect();
        let side = 2 * self.reach + 1;
        let places = |cell: Point| life::Rect::new(cell, 1, 1).grown(self.reach).points();
        let neighbours: Vec<Vec<Option<usize>>> = cells
            .iter()
            .map(|&cell| places(cell).map(|place| index.get(&across(place)?).copied()).collect())
            .collect();
        let mut now: Vec<u8> =
            cells.iter().map(|cell| start.get(cell).copied().unwrap_or(0)).collect();
        for generation in 0..generations {
            let next = |(cell, others): (&Point, &Vec<Option<usize>>)| {
                let around = |x, y| {
                    others[((y + self.reach) * side + x + self.reach) as usize]
                        .map_or(0, |other| now[other])
                };
                let Point { x, y } = *cell - origin;
                (self.next)(&around, (x + y) % 2 != 0, generation)
            };
            now = cells.iter().zip(&neighbours).map(next).collect();
        }
        cells.iter().copied().zip(now).filter(|&(_, state)| state != 0).collect()
    }
}

fn is_neighbour(letter: char, r: i64, x: i64, y: i64) -> bool {
    let (is_straight, is_diagonal) = (x * y == 0, x * x == y * y);
    match letter {
        'M' => true,
        'N' => x.abs() + y.abs() <= r,
        'C' => 4 * (x * x + y * y) < (2 * r + 1).pow(2),
        '2' => x * x + y * y <= r * r,
        '+' => is_straight,
        'X' => is_diagonal,
        '*' => is_straight || is_diagonal,
        '#' => x * x == 1 || y * y == 1,
        'B' => (x ^ y) & 1 == 1,
        'D' => (x ^ y) & 1 == 0,
        'H' => (-r..=r).contains(&(x - y)),
        'A' => is_straight || x == y,
        '3' => (1..=r).any(|k| [(0, -k), (-k, 0), (k, k)].contains(&(x, y))),
        'L' if y < 0 => y >= -r && x.abs() <= 2 * r + 1 + y,
        'L' => y <= r && x.abs() <= 2 * r - y,
        _ => false,
    }
}

fn odd_lives(base: &Base, own: u8, neighbours: &[u8]) -> bool {
    base.lives(own % 2 == 1, neighbours.iter().filter(|&state| state % 2 == 1).count())
}

fn in_history(base: &Base, own: u8, neighbours: &[u8]) -> u8 {
    let lives = odd_lives(base, own, neighbours) && !(own % 2 == 1 && neighbours.contains(&6));
    match (own, lives) {
        (0 | 2, true) => 1,
        (4, true) => 3,
        (1, false) => 2,
        (3 | 5, false) => 4,
        _ => own,
    }
}

fn in_super(base: &Base, own: u8, neighbours: &[u8]) -> u8 {
    let beside = |state| neighbours.contains(&state);
    let parents: BTreeSet<u8> = neighbours.iter().copied().filter(|state| state % 2 == 1).collect();
    let parents: Vec<u8> = parents.into_iter().collect();
    let lives = odd_lives(base, own, neighbours);
    let dead = [0, 2, 0, 4, 0, 4, 0, 8, 0, 10, 0, 12].get(usize::from(own)).copied().unwrap_or(0);
    if beside(6) && ![0, 2, 4, 6, 10, 12].contains(&own) {
        return if own == 7 { 0 } else { dead };
    }
    match (own, lives, &parents[..]) {
        (_, true, _) if own % 2 == 1 => own,
        _ if own % 2 == 1 => dead,
        (6, ..) => 6,
        (4, true, _) => 3,
        (8, true, _) => 7,
        (_, true, &([s @ 9..=25] | [3, s @ 13..=25] | [7, s @ (9 | 11)])) => s,
        (_, true, [_, ..]) if parents.iter().all(|&state| state == 7 || state >= 13) => 13,
        (_, true, _) => 1,
        (14, ..) => 0,
        (16, ..) if !parents.is_empty() || beside(14) => 14,
        (18, ..) if beside(22) => 22,
        (20, ..) if beside(18) => 18,
        (22, ..) if beside(20) => 20,
        (24, ..) if !parents.is_empty() || beside(14) || beside(18) => 18,
        _ => own,
    }
}

fn in_investigator(base: &Base, own: u8, neighbours: &[u8]) -> u8 {
    let beside = |states: &[u8]| neighbours.iter().any(|state| states.contains(state));
    if own > 1 {
        let mut swaps =
            [(6, 7), (10, 11), (12, 13), (19, 20)].into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        return swaps.find(|&(from, _)| from == own).map_or(own, |(_, to)| to);
    }
    let alive = [1, 2, 4, 6, 8, 10, 12, 15, 16, 17 + own, 19 + own];
    match own {
        1 if beside(&[2, 3, 6, 7, 14, 16]) => 0,
        0 if beside(&[8, 9, 12, 13, 14]) => 1,
        0 if beside(&[15, 16]) && !beside(&[1]) => 0,
        _ => base
            .lives(own == 1, neighbours.iter().filter(|state| alive.contains(state)).count())
            .into(),
    }
}
