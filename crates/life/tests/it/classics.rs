//! The patterns that have names, against what the Life Lexicon says of them.

use life::{Classic, Findings, Point};

use crate::classic;

fn identified(name: &str) -> Findings {
    life::identify(life::pattern(name).unwrap()).unwrap()
}

/// Those that are not featured, by the start of their fate. The featured ones are tested with the analysis.
const KNOWN_FOR: &[(&str, &str)] = &[
    ("spaceship, period 4, c/2 orthogonal", "mwss hwss sidecar x66 hivenudger"),
    ("spaceship, period 12, c/2 orthogonal", "schick-engine"),
    ("spaceship, period 16, c/2 orthogonal", "coe-ship"),
    ("spaceship, period 20, c/2 orthogonal", "ecologist"),
    ("spaceship, period 3, c/3 orthogonal", "25p3h1v0.1 turtle dart brain wasp"),
    ("spaceship, period 5, c/5 orthogonal", "snail spider"),
    ("spaceship, period 5, 2c/5 orthogonal", "30p5h2v0"),
    ("spaceship, period 6, c/6 orthogonal", "dragon"),
    ("spaceship, period 7, 2c/7 orthogonal", "weekender"),
    ("spaceship, period 10, c/10 orthogonal", "fireship"),
    ("spaceship, period 4, c/4 diagonal", "big-glider orion swan canada-goose crab"),
    ("spaceship, period 7, c/7 diagonal", "lobster"),
    ("spaceship, period 96, c/12 diagonal", "cordership"),
    ("spaceship, period 6, (2,1)c/6 oblique", "sir-robin"),
    ("still life", "eater eater-2 snark"),
    ("oscillator, period 2", "blinker toad beacon clock phoenix"),
    ("oscillator, period 3", "caterer jam cross"),
    ("oscillator, period 4", "mold mazing pinwheel"),
    ("oscillator, period 5", "octagon fumarole"),
    ("oscillator, period 6", "unix"),
    ("oscillator, period 7", "burloaferimeter"),
    ("oscillator, period 8", "blocker"),
    ("oscillator, period 9", "worker-bee"),
    ("oscillator, period 12", "dinner-table"),
    ("oscillator, period 14", "tumbler"),
    ("oscillator, period 16", "richs-p16"),
    ("oscillator, period 30", "buckaroo"),
    ("oscillator, period 46", "twin-bees"),
    ("oscillator, period 100", "centinal"),
    ("oscillator, period 138", "gabriels-p138"),
    ("oscillator, period 2, from generation 9", "t-tetromino"),
    ("oscillator, period 2, from generation 103", "century"),
    ("oscillator, period 2, from generation 173", "pi"),
    ("oscillator, period 2, from generation 243", "thunderbird"),
    ("dies at generation 130", "diehard"),
    ("settles at generation 128,", "herschel"),
    ("settles at generation 148,", "b-heptomino"),
    ("settles at generation 3,911,", "switch-engine"),
    ("settles at generation 3,933,", "multum-in-parvo"),
    ("settles at generation 17,332,", "bunnies"),
    ("settles at generation 23,314,", "blom"),
    ("settles at generation 26,458,", "justyna"),
    ("settles at generation 28,786,", "iwona"),
    ("settles at generation 29,055,", "lidka"),
    ("gun, period 46, one glider", "new-gun"),
    ("gun, period 104, one glider to the north-west, one glider to the south-east", "b-52-bomber"),
    ("rake, period 20, c/2 orthogonal to the east, leaving one glider", "space-rake"),
    ("puffer, period 8, c/2 orthogonal to the west, leaving one blinker", "blinker-puffer"),
    ("puffer, period 12, c/2 orthogonal to the north, leaving 2 blocks", "pufferfish"),
    ("puffer, period 1,344, c/12 diagonal", "noahs-ark"),
];

#[test]
fn each_does_what_it_is_known_for() {
    let mut tested = vec!["spacefiller"];
    for &(expected, names) in KNOWN_FOR {
        for name in names.split(' ') {
            let Findings { fate, facts, .. } = identified(name);
            let summary = fate.summary(&facts);
            let is_whole = expected.starts_with(['s', 'o', 'd']) && !expected.ends_with(',');
            let agrees = if is_whole { summary == expected } else { summary.starts_with(expected) };
            assert!(agrees, "{name}: {summary}");
            tested.push(name);
        }
    }
    for other in Classic::ALL.iter().filter(|classic| !classic.is_featured()) {
        assert!(tested.contains(&&*other.to_string()), "{other} has no test");
    }
}

#[test]
fn the_spacefiller_fills_space() {
    let population = life::run(classic("spacefiller"), 4000u32).unwrap().population();
    // Half of the cells live in a diamond whose corners move at c/2.
    assert_eq!(population / 100_000u32, (4000u32 * 4000 / 4 / 100_000).into());
}

#[test]
fn the_eaters_eat_a_glider_and_the_snark_turns_one() {
    let hit = |name, glider: &str, x, y| {
        let mut scene = classic(name);
        scene.add(&life::pattern(glider).unwrap().cells.moved(&Point::new(x, y).into())).unwrap();
        let end = life::run(scene, 200u8).unwrap();
        let rest = end.cells.without(&classic(name).cells).unwrap();
        assert_eq!(end.cells.without(&rest).unwrap(), classic(name).cells, "{name}");
        rest
    };
    assert!(hit("eater", "glider", -10, -10).is_empty());
    let eaten = (-9..9).filter(|lane| {
        let mut scene = classic("eater-2");
        scene.add(&classic("glider").cells.moved(&Point::new(lane - 20, -20).into())).unwrap();
        life::run(scene, 200u8).unwrap().cells == classic("eater-2").cells
    });
    assert_eq!(eaten.count(), 4);
    // It comes from the south-west, and leaves to the south-east.
    let turned = hit("snark", "b2o$obo$2bo!", 3, 19);
    let corner = turned.bounds().unwrap().to_rect().unwrap().corner;
    assert!(turned.population() == 5u8.into() && corner.x > 30 && corner.y > 30, "{corner:?}");
}

#[test]
fn no_name_or_title_hides_another() {
    for &classic in Classic::ALL {
        for typed in [classic.to_string(), classic.title().to_uppercase()] {
            assert_eq!(typed.parse().ok(), Some(classic));
        }
    }
}

#[test]
fn an_unknown_name_gets_the_nearest_few() {
    for (typed, hint) in [
        ("glidre", " (did you mean `glider`?)"),
        ("Koks galxy", " (did you mean `koks-galaxy`?)"),
        ("gun", " (did you mean `gosper-gun`, `simkin-gun` or `new-gun`?)"),
        ("trafic light", " (did you mean `traffic light`?)"),
        ("blok", " (did you mean `blom` or `block`?)"),
        ("nonesuch", ""),
        ("", ""),
    ] {
        let error = life::pattern(typed).unwrap_err().to_string();
        assert_eq!(error, format!("no built-in pattern has that name{hint}"));
    }
}

#[test]
fn an_analysis_knows_an_object_by_its_title() {
    for name in ["weekender", "koks-galaxy", "queen-bee", "eater-2", "schick-engine", "centinal"] {
        let title = name.parse::<Classic>().unwrap().title();
        assert!(identified(name).facts.name.unwrap().eq_ignore_ascii_case(title), "{name}");
    }
}

#[test]
fn a_constellation_has_its_name_and_its_objects() {
    for (name, count, member) in [
        ("traffic light", 4, "blinker"),
        ("honey farm", 4, "beehive"),
        ("blockade", 4, "block"),
        ("interchange", 6, "blinker"),
        ("bi-block", 2, "block"),
        ("fleet", 2, "ship-tie"),
        ("bakery", 2, "half-bakery"),
    ] {
        let facts = identified(name).facts;
        let objects: Vec<_> =
            facts.objects.iter().flatten().map(|it| (it.count, it.name)).collect();
        assert_eq!((facts.name, objects), (Some(name), vec![(count, Some(member))]));
    }
    assert_eq!(identified("t-tetromino").facts.name, Some("traffic light"));
}
