//! The built-in patterns that a gallery opens with: the best known of Life, and one of each family of rules.

use super::Classic;

const TOTALISTIC: &str = "Birth and survival";
const ISOTROPIC: &str = "Isotropic";
const GENERATIONS: &str = "Generations";

pub const fn classic(
    name: &'static str,
    title: &'static str,
    credit: &'static str,
    about: &'static str,
    cells: &'static str,
) -> Classic {
    Classic { name, title, credit, about, family: "Life", rule: "B3/S23", cells }
}

impl Classic {
    const fn in_rule(self, family: &'static str, rule: &'static str) -> Self {
        Self { family, rule, ..self }
    }
}

pub const FEATURED: &[Classic] = &[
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
    classic(
        "figure-eight",
        "Figure eight",
        "Simon Norton, 1970",
        "An oscillator of period 8.",
        "3o$3o$3o$3b3o$3b3o$3b3o!",
    ),
    classic(
        "koks-galaxy",
        "Kok's galaxy",
        "Jan Kok, 1971",
        "An oscillator of period 8 that seems to spin.",
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!",
    ),
    classic(
        "queen-bee",
        "Queen bee shuttle",
        "Bill Gosper, 1970",
        "An oscillator of period 30. Two of them make the first gun.",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
    ),
    classic(
        "replicator",
        "HighLife replicator",
        "Nathan Thompson, 1994",
        "It copies itself every 12 generations, in B36/S23.",
        "2b3o$bo2bo$o3bo$o2bo$3o!",
    )
    .in_rule(TOTALISTIC, "B36/S23"),
    classic(
        "seeds",
        "Seeds",
        "Rule by Brian Silverman",
        "No cell survives, and yet three of them spread for ever.",
        "2o2$o!",
    )
    .in_rule(TOTALISTIC, "B2/S"),
    classic(
        "just-friends",
        "Just Friends glider",
        "Rule by David Bell, 2000",
        "A spaceship in a rule where two touching neighbours give no birth.",
        "2o2$bo!",
    )
    .in_rule(ISOTROPIC, "B2-a/S12"),
    classic(
        "snowflake",
        "Packard's snowflake",
        "Norman Packard, 1984",
        "Ice grows on hexagons that touch just one frozen neighbour.",
        "o!",
    )
    .in_rule("Hexagonal", "B1/S0123456H"),
    classic(
        "ulam-warburton",
        "Ulam-Warburton crystal",
        "Stanislaw Ulam, 1962",
        "A cell is born beside exactly one of four neighbours, and stays.",
        "o!",
    )
    .in_rule("von Neumann", "B1/S01234V"),
    classic(
        "rule-30",
        "Rule 30",
        "Stephen Wolfram, 1983",
        "Each row follows from the one above, and the middle column looks random.",
        "o!",
    )
    .in_rule("One-dimensional", "W30"),
    classic(
        "brians-brain",
        "Brian's Brain",
        "Rule by Brian Silverman",
        "A cell fires, rests and is ready again. Nearly everything flies.",
        "2A$2A2$.A.A!",
    )
    .in_rule(GENERATIONS, "/2/3"),
    classic(
        "star-wars",
        "Star Wars",
        "Rule by Mirek Wojtowicz, 1999",
        "Ships stream out of a core that builds its own walls.",
        ".A$3A$.2A!",
    )
    .in_rule(GENERATIONS, "345/2/4"),
    classic(
        "r-history",
        "R-pentomino's history",
        "Rule by Brice Due",
        "LifeHistory remembers every cell that has ever lived.",
        ".2E$2E$.E!",
    )
    .in_rule("History", "LifeHistory"),
    classic(
        "bug",
        "Bug in Bosco's rule",
        "Rule by Kellie Evans",
        "A spaceship in a rule where each cell has 120 neighbours.",
        "3b6o$3b6o$2b8o$2b8o$b4o2b4o$b3o4b3o$4o4b4o$b3o4b3o$2b2o4b2o$3b2o2b2o$4b4o!",
    )
    .in_rule("Larger than Life", "R5,C0,M1,S34..58,B34..45,NM"),
    classic(
        "wireworld",
        "Wireworld diodes",
        "Rule by Brian Silverman, 1987",
        "A clock sends electrons at two diodes, and only one lets them through.",
        "12.2C$8.5C.6C$.CBA2C.C4.2C$C5.C$.5C.C4.2C$8.4C.7C$12.2C!",
    )
    .in_rule("Wireworld", "WireWorld"),
    classic(
        "langtons-ant",
        "Langton's ant",
        "Christopher Langton, 1986",
        "After 10,000 steps of chaos, the ant builds a road for ever.",
        concat!("B!\n", include_str!("ant.rule")),
    )
    .in_rule("Rule table", "Ant"),
];
