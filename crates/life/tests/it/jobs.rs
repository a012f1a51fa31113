//! Every job gives the same result in slices of any size, and the plain calls around them work.

use std::fmt::Debug;

use life::census::{Census, Haul, Leftovers, Symmetry};
use life::check::Check;
use life::{
    Analysis, Grid, Job, LoopSearch, Pattern, Populations, Rule, Run, Settings, Survey, Work,
};

use crate::classic;

/// Holds a job to the promises of the trait, and returns its result as `describe` gives it.
#[track_caller]
fn check<J: Job, T: Debug + PartialEq>(
    make: impl Fn() -> J,
    describe: impl Fn(J::Output) -> T,
) -> T {
    let whole = describe(make().finish().unwrap());
    for budget in [0, 100_000, Work::MAX] {
        let mut job = make();
        let sliced = loop {
            assert!((0.0..=1.0).contains(&job.done()), "{}", job.status());
            if let Some(output) = job.resume(budget).unwrap() {
                break output;
            }
        };
        assert_eq!(describe(sliced), whole, "with a budget of {budget}");
        assert_eq!(job.resume(budget).unwrap().map(&describe).as_ref(), Some(&whole));
    }
    whole
}

fn json(result: impl serde::Serialize) -> String {
    serde_json::to_string(&result).unwrap()
}

fn census(root: &str, threads: usize) -> Census {
    let mut settings = Settings::default();
    settings.threads = threads;
    Census::new(Haul::new(Rule::LIFE, Symmetry::default(), root, 30), settings).unwrap()
}

#[test]
fn runs_and_populations() {
    let (start, settings) = (classic("r-pentomino"), Settings::default());
    let end = check(|| Run::new(start.clone(), 1103u32, settings), |outcome| outcome.pattern);
    assert_eq!(end.population(), 116u8.into());
    let samples = check(|| Populations::at(start.clone(), [1103u32, 0], settings).unwrap(), json);
    assert_eq!(
        samples,
        r#"[{"generation":0,"population":5},{"generation":1103,"population":116}]"#
    );
    assert_eq!(
        check(|| Survey::new(&classic("glider"), settings).unwrap(), |found| found[0].name),
        Some("glider")
    );
}

#[test]
fn analyses_loops_and_checks() {
    let (ship, settings) = (classic("lwss"), Settings::default());
    let findings =
        check(|| Analysis::new(ship.clone(), settings, 99).unwrap(), |findings| findings);
    assert!(json(&findings).starts_with(r#"{"kind":"spaceship","start":0,"period":4,"#));
    let cycle = check(
        || LoopSearch::new(&ship, settings, &findings, None).unwrap(),
        |it| format!("{it:?}"),
    );
    assert!(cycle.contains("period: 4"), "{cycle}");
    let board: Pattern = "0000\n1110\n0000\n0000".parse().unwrap();
    let verdict =
        check(|| Check::new(&board, 1u8, "0100\n0100\n0100\n0000", settings).unwrap(), json);
    assert!(verdict.starts_with(r#"{"agrees":true,"#));
}

#[test]
fn a_census_is_the_same_on_any_threads_and_in_any_batches() {
    let whole = check(|| census("k_", 1), json);
    assert_eq!(check(|| census("k_", 3), json), whole);

    let (mut worker, mut sum) = (census("k_", 1), census("k_", 1).haul().clone());
    for soups in [20..30, 0..7, 7..20] {
        worker.choose(soups);
        while worker.resume(Work::MAX).unwrap().is_none() {}
        sum.merge(&Haul::read(&json(worker.take_haul())).unwrap()).unwrap();
    }
    assert_eq!(json(&sum), whole);

    let mut other = census("other", 1);
    assert!(other.go_on_from(&sum).is_err());
    assert_eq!(json(other.finish().unwrap()), json(census("other", 1).finish().unwrap()));
}

#[test]
fn what_one_pattern_leaves() {
    let make = || Leftovers::new(classic("r-pentomino"), Settings::default()).unwrap();
    let blocks =
        check(make, |report| (report.objects[0].apgcode.clone(), report.objects[0].seen.count));
    assert_eq!(blocks, ("xs4_33".into(), 8));
}

#[cfg(feature = "gif")]
#[test]
fn a_film() {
    let make =
        || life::Filming::new(classic("glider"), show::Theme::Dark, Settings::default()).unwrap();
    let (bytes, is_loop) = check(make, |gif| (gif.bytes, gif.is_loop));
    assert!(is_loop && bytes.starts_with(b"GIF89a"));
}

#[cfg(feature = "files")]
#[test]
fn a_fault_names_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.rle");
    std::fs::write(&path, "x = 1, y = 1\no?!").unwrap();
    assert!(life::open(&path).unwrap_err().to_string().contains("bad.rle: line 2"));
    let error = life::save(&classic("glider"), folder.path().join("a.png")).unwrap_err();
    assert!(error.to_string().contains("a.png: must end in"));
}

#[test]
fn a_cell_that_is_set_shows_in_the_grid_on_any_background() {
    for (rule, generation, background) in [("B3/S23", 1u8, 0), ("B0/S", 0, 0), ("B0/S", 1, 1)] {
        let mut board = Pattern::from_grid(&Grid::filled(3, 1, 0)).unwrap();
        (board.rule, board.generation) = (rule.parse().unwrap(), generation.into());
        board.set((-1, 0), 1).unwrap();
        board.set((0, 0), 0).unwrap();
        assert_eq!(board.to_grid().unwrap().cells(), [1, 0, background], "{rule}");
    }
}
