//! Some well-known patterns, credited to their discoverers.

use std::fmt;
use std::str::FromStr;

use life_pattern::Pattern;
use text::Error as InputError;

/// A built-in pattern. It reads and prints as its short name, such as `gosper-gun`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Classic {
    name: &'static str,
    title: &'static str,
    credit: &'static str,
    about: &'static str,
    rule: &'static str,
    cells: &'static str,
}

const fn classic(
    name: &'static str,
    title: &'static str,
    credit: &'static str,
    about: &'static str,
    cells: &'static str,
) -> Classic {
    Classic { name, title, credit, about, rule: "B3/S23", cells }
}

impl Classic {
    /// Every built-in pattern.
    pub const ALL: &[Self] = &[
        classic("glider", "Glider", "Richard Guy, 1969", "The smallest spaceship.", "bo$2bo$3o!"),
        classic(
            "lwss",
            "Lightweight spaceship",
            "John Conway, 1970",
            "The smallest spaceship that flies straight.",
            "bo2bo$o$o3bo$4o!",
        ),
        classic(
            "loafer",
            "Loafer",
            "Josh Ball, 2013",
            "A spaceship that pushes a loaf along at c/7.",
            "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
        ),
        classic(
            "copperhead",
            "Copperhead",
            "zdr, 2016",
            "The first spaceship known to fly at c/10.",
            "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
        ),
        classic(
            "pulsar",
            "Pulsar",
            "John Conway, 1970",
            "The commonest oscillator of period 3.",
            "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
             2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
        ),
        classic(
            "pentadecathlon",
            "Pentadecathlon",
            "John Conway, 1970",
            "An oscillator of period 15.",
            "2bo4bo$2ob4ob2o$2bo4bo!",
        ),
        classic(
            "r-pentomino",
            "R-pentomino",
            "John Conway, 1969",
            "Five cells that take 1,103 generations to settle.",
            "b2o$2o$bo!",
        ),
        classic(
            "acorn",
            "Acorn",
            "Charles Corderman, 1971",
            "Seven cells that take 5,206 generations to settle.",
            "bo$3bo$2o2b3o!",
        ),
        classic(
            "rabbits",
            "Rabbits",
            "Andrew Trevorrow, 1986",
            "Nine cells that take 17,331 generations to settle.",
            "o3b3o$3o2bo$bo!",
        ),
        classic(
            "gosper-gun",
            "Gosper glider gun",
            "Bill Gosper, 1970",
            "The first pattern known to grow for ever.",
            "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
             2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
        ),
        classic(
            "simkin-gun",
            "Simkin glider gun",
            "Michael Simkin, 2015",
            "A glider every 120 generations.",
            "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$\
             21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
        ),
        classic(
            "puffer-train",
            "Puffer train",
            "Bill Gosper, 1971",
            "Two spaceships escort an engine that leaves a wide wake.",
            "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
        ),
        classic(
            "five-by-five",
            "Five-by-five growth",
            "Paul Callahan, 1997",
            "It becomes a switch engine, and lays blocks for ever.",
            "3obo$o$3b2o$b2obo$obobo!",
        ),
        Self {
            rule: "B36/S23",
            ..classic(
                "replicator",
                "HighLife replicator",
                "Nathan Thompson, 1994",
                "It copies itself every 12 generations, in B36/S23.",
                "2b3o$bo2bo$o3bo$o2bo$3o!",
            )
        },
    ];

    /// The pattern as an RLE file, with its name, its discoverer and a line about it.
    pub fn rle(self) -> String {
        let Self { title, credit, about, rule, cells, .. } = self;
        format!("#N {title}\n#O {credit}\n#C {about}\nx = 0, y = 0, rule = {rule}\n{cells}\n")
    }

    /// The pattern on the plane.
    pub fn pattern(self) -> Pattern {
        self.rle().parse().expect("the classics are well formed")
    }
}

impl FromStr for Classic {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let letters = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        let is_meant =
            |classic: &&Self| [classic.name, classic.title].map(letters).contains(&letters(name));
        Self::ALL.iter().find(is_meant).copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|classic| classic.name).collect();
            InputError::new(format!("the built-in patterns are {}", names.join(", ")))
        })
    }
}

impl fmt::Display for Classic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
