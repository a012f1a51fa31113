//! Life as it is defined, on a set of cells. It shares no code with the rules, the engines or the worlds.

use std::collections::{BTreeSet, HashMap, HashSet};

use life::Point;

pub type Set = BTreeSet<Point>;

/// A cell and its neighbours, in reading order.
type Nine = [bool; 9];

/// A rule as the model sees it. The library gets only its `name`, which it must read for itself.
#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    /// The next state, by the nine cells as a binary number.
    table: Vec<bool>,
    /// The table for odd generations, if two rules take turns.
    second: Option<Vec<bool>>,
}

impl Rule {
    pub fn life() -> Self {
        Self::totalistic(&[3], &[2, 3], "")
    }

    /// `suffix` is empty, `H` or `V`.
    pub fn totalistic(birth: &[usize], survival: &[usize], suffix: &str) -> Self {
        let neighbours: &[usize] = match suffix {
            "H" => &[0, 1, 3, 5, 7, 8],
            "V" => &[1, 3, 5, 7],
            _ => &[0, 1, 2, 3, 5, 6, 7, 8],
        };
        let digits = |counts: &[usize]| -> String {
            counts
                .iter()
                .filter(|&&count| count <= neighbours.len())
                .map(usize::to_string)
                .collect()
        };
        Self::from_fn(format!("B{}/S{}{suffix}", digits(birth), digits(survival)), |nine| {
            let count = neighbours.iter().filter(|&&place| nine[place]).count();
            if nine[4] { survival } else { birth }.contains(&count)
        })
    }

    /// An isotropic hexagonal rule. For birth and for survival, each of 13 bits chooses one class of arrangements.
    pub fn hexagonal(halves: [u16; 2]) -> Self {
        // The cells around the ring, as some turn or mirror image of each class has them.
        const CLASSES: [(&str, &str); 13] = [
            ("0", "......"),
            ("1", "O....."),
            ("2o", "OO...."),
            ("2m", "O.O..."),
            ("2p", "O..O.."),
            ("3o", "OOO..."),
            ("3m", "OO.O.."),
            ("3p", "O.O.O."),
            ("4o", "OOOO.."),
            ("4m", "OOO.O."),
            ("4p", "OO.OO."),
            ("5", "OOOOO."),
            ("6", "OOOOOO"),
        ];
        let chosen =
            |half: u16| (0..13).filter(move |bit| half >> bit & 1 == 1).map(|bit| CLASSES[bit]);
        let [birth, survival] = halves.map(|half| chosen(half).map(|it| it.0).collect::<String>());
        Self::from_fn(format!("B{birth}/S{survival}H"), |nine| {
            let ring: String = [1, 5, 8, 7, 3, 0]
                .repeat(2)
                .iter()
                .map(|&at| if nine[at] { 'O' } else { '.' })
                .collect();
            let mirrored: String = ring.chars().rev().collect();
            chosen(halves[usize::from(nine[4])])
                .any(|(_, cells)| ring.contains(cells) || mirrored.contains(cells))
        })
    }

    /// Two rules without B0 that take turns.
    pub fn alternating(even: Self, odd: Self) -> Self {
        Self { name: format!("{}|{}", even.name, odd.name), second: Some(odd.table), ..even }
    }

    /// Any 512 entries.
    pub fn map(table: Vec<bool>) -> Self {
        let alphabet: Vec<char> =
            ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
        let character = |six: &[bool]| alphabet[number(six) << (6 - six.len())];
        Self {
            name: "MAP".chars().chain(table.chunks(6).map(character)).collect(),
            table,
            second: None,
        }
    }

    pub fn wolfram(code: usize) -> Self {
        Self::from_fn(format!("W{code}"), |nine| nine[4] || code >> number(&nine[..3]) & 1 == 1)
    }

    fn from_fn(name: String, next: impl Fn(Nine) -> bool) -> Self {
        let nine = |index: usize| std::array::from_fn(|place| index >> (8 - place) & 1 == 1);
        Self { name, table: (0..512).map(|index| next(nine(index))).collect(), second: None }
    }

    pub fn parsed(&self) -> life::Rule {
        self.name.parse().unwrap()
    }

    /// Whether empty space is alive in this generation. With B0 and S8 it is so from the start.
    fn background(&self, generation: u64) -> bool {
        self.table[0] && (self.table[511] || generation % 2 == 1)
    }

    /// Whether a cell differs from the background next, given which of the nine differ from it now.
    fn next(&self, nine: Nine, generation: u64) -> bool {
        let states = nine.map(|differs| differs != self.background(generation));
        let table = self.second.as_ref().filter(|_| generation % 2 == 1).unwrap_or(&self.table);
        table[number(&states)] != self.background(generation + 1)
    }
}

fn number(bits: &[bool]) -> usize {
    bits.iter().fold(0, |number, &bit| 2 * number + usize::from(bit))
}

fn nine_around(cell: Point) -> [Point; 9] {
    std::array::from_fn(|place| cell + Point::new(place as i64 % 3 - 1, place as i64 / 3 - 1))
}

/// The generation after `generation`, on the plane.
pub fn step(live: &Set, rule: &Rule, generation: u64) -> Set {
    let mut nines: HashMap<Point, Nine> = HashMap::new();
    for &cell in live {
        for (place, observer) in nine_around(cell).into_iter().enumerate() {
            nines.entry(observer).or_default()[8 - place] = true;
        }
    }
    nines.retain(|_, nine| rule.next(*nine, generation));
    nines.into_keys().collect()
}

pub fn run(live: &Set, rule: &Rule, generations: u64) -> Set {
    (0..generations).fold(live.clone(), |live, generation| step(&live, rule, generation))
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
    let around = |&cell: &Point| nine_around(cell).map(|place| index.get(&across(place)?).copied());
    let neighbours: Vec<[Option<usize>; 9]> = cells.iter().map(around).collect();
    let mut state: Vec<bool> = cells.iter().map(|cell| live.contains(cell)).collect();
    for generation in 0..generations {
        let nine = |around: &[Option<usize>; 9]| {
            around.map(|other| other.is_some_and(|other| state[other]))
        };
        state = neighbours.iter().map(|around| rule.next(nine(around), generation)).collect();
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
