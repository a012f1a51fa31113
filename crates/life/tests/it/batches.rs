//! Batches of boards against a loop over their cells.

use life::{Boards, Error, Job, Point, Rule, Settings, Simd, WorldChoice};
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::{self, Grid};
use crate::seeded;

/// A rule as its name, and the next state for each nine cells as a binary number.
fn rules() -> impl Strategy<Value = (String, Vec<bool>)> {
    let totalistic = |(birth, survival): (u16, u16)| {
        let counts = |set: u16| (0..9).filter(|count| set >> count & 1 == 1).collect::<Vec<_>>();
        let next = |nine: u16| {
            let set = if nine & 16 == 0 { birth } else { survival };
            set >> (nine & !16).count_ones() & 1 == 1
        };
        let name = model::Rule::totalistic(&counts(birth), &counts(survival), "").name;
        (name, (0..512).map(next).collect())
    };
    let map = |table: Vec<bool>| (model::Rule::map(table.clone()).name, table);
    // The parity of three cells is a small network of gates, and a random table is a look-up.
    let parity = |cells: [u16; 3]| {
        (0..512u16)
            .map(|nine| cells.iter().fold(0, |sum, cell| sum ^ nine >> cell) & 1 == 1)
            .collect()
    };
    prop_oneof![
        Just((0b1000, 0b1100)).prop_map(totalistic),
        (0..512u16, 0..512u16).prop_map(totalistic),
        prop::collection::vec(any::<bool>(), 512).prop_map(map),
        [0..9u16, 0..9, 0..9].prop_map(parity).prop_map(map),
    ]
}

/// The next generation of one board. Beyond a wall is the background.
fn step(board: &[u8], width: usize, grid: Grid, table: &[bool], background: bool) -> Vec<u8> {
    let (width, height) = (width as i64, (board.len() / width) as i64);
    let corner = Point::new(-(width / 2), -(height / 2));
    let is_alive = |x: i64, y: i64| {
        let cell = grid.across(width, height, corner + Point::new(x, y)).map(|cell| cell - corner);
        cell.map_or(background, |cell| board[(cell.y * width + cell.x) as usize] == 1)
    };
    let next = |index: i64| {
        let nine =
            (0..9).map(|at| is_alive(index % width + at % 3 - 1, index / width + at / 3 - 1));
        u8::from(table[nine.fold(0, |number, cell| 2 * number + usize::from(cell))])
    };
    (0..width * height).map(next).collect()
}

fn soup(cells: usize, seed: u64) -> Vec<u8> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(seed), next).take(cells).map(|state| (state >> 63) as u8).collect()
}

fn finish(mut job: impl Job<Output = ()>, budget: u64) {
    while job.resume(budget).unwrap().is_none() {
        assert!((0.0..=1.0).contains(&job.done()), "{}", job.status());
    }
}

fn stepped(boards: &Boards<'_>, cells: usize, generations: u128) -> Result<Vec<u8>, Error> {
    let mut out = vec![9; cells];
    boards.step(generations, &mut out, Settings::default()).finish()?;
    Ok(out)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn boards_and_populations_are_the_models(
        (name, table) in rules(),
        width in prop_oneof![1..34usize, 62..67usize, 126..131usize],
        height in prop_oneof![1..20usize, 30..35usize, 62..70usize, 257..260usize],
        count in 1..70usize,
        grid in select(vec![Grid::Torus(0, 0), Grid::Torus(0, 0), Grid::Box, Grid::Box, Grid::KleinRows(0)]),
        generations in 0..4usize,
        budget in select(vec![1, 1 << 30]),
        seed: u64,
    ) {
        let area = width * height;
        let cells = soup(area * count.min(1 + 8000 / area), seed);
        let (mut expected, mut expected_counts) = (Vec::new(), Vec::new());
        for board in cells.chunks(area) {
            let mut board = board.to_vec();
            for generation in 0..=generations {
                expected_counts.push(board.iter().map(|&cell| u64::from(cell)).sum::<u64>());
                if generation < generations {
                    let background = table[0] && (table[511] || generation % 2 == 1);
                    board = step(&board, width, grid, &table, background);
                }
            }
            expected.extend(board);
        }
        let world = grid.name(width as i64, height as i64).parse().unwrap();
        let boards = Boards::new(&cells, width, height, name.parse().unwrap(), &world).unwrap();
        for simd in Simd::available() {
            let mut settings = Settings::default();
            settings.simd = simd;
            let (mut later, mut counts) = (vec![9; cells.len()], vec![9; expected_counts.len()]);
            finish(boards.step(generations, &mut later, settings), budget);
            finish(boards.populations(generations, &mut counts, settings), budget);
            prop_assert!(later == expected, "{simd}");
            prop_assert_eq!(&counts, &expected_counts, "{}", simd);
        }
    }
}

#[test]
fn threads_change_nothing() {
    let cells = soup(301 * 20 * 20, 1);
    for rule in ["Life", "Brian's Brain"] {
        let boards = Boards::new(&cells, 20, 20, rule.parse().unwrap(), &WorldChoice::Box).unwrap();
        let generations = if rule == "Life" { 2000 } else { 5 };
        let (mut later, mut settings) = (vec![9; cells.len()], Settings::default());
        settings.threads = 3;
        finish(boards.step(generations, &mut later, settings), 30_000);
        assert!(later == stepped(&boards, cells.len(), generations).unwrap(), "{rule}");
    }
}

#[test]
fn a_glider_goes_round_a_torus_and_leaves_a_window() {
    let cells: [u8; 64] = std::array::from_fn(|index| [1, 10, 16, 17, 18].contains(&index).into());
    let boards =
        |world: &str| Boards::new(&cells, 8, 8, Rule::LIFE, &world.parse().unwrap()).unwrap();
    assert_eq!(stepped(&boards("torus"), 64, 32 * 10u128.pow(30)).unwrap(), cells);
    assert_eq!(stepped(&boards("plane"), 64, 4).unwrap()[9..], cells[..55]);
    assert_eq!(stepped(&boards("plane"), 64, 32).unwrap(), [0; 64]);
}

#[test]
fn a_state_that_the_rule_lacks_is_refused_wherever_it_is() {
    for (index, world) in (0..210).flat_map(|index| [(index, "torus"), (index, "plane")]) {
        let mut cells = [0; 210];
        cells[index] = 2;
        let boards = Boards::new(&cells, 7, 10, Rule::LIFE, &world.parse().unwrap()).unwrap();
        assert!(matches!(stepped(&boards, 210, 1), Err(Error::States(2))));
    }
}

#[test]
fn boards_must_fit_their_cells_and_their_world() {
    for (width, height, world) in [(5, 1, "torus"), (0, 4, "plane"), (3, 4, "torus:4x3")] {
        assert!(Boards::new(&[0; 12], width, height, Rule::LIFE, &world.parse().unwrap()).is_err());
    }
}
