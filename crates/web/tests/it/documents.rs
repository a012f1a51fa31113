//! What a session stores, and which document it says that belongs to.

use life::{Pattern, Settings, Universe};
use web::{
    About, CensusForm, Command, Event, LifeSnapshot, Searcher, Session, Snapshot, StoredTimeline,
    Subject, WorldKind, WorldPlan,
};

use crate::session::{FUSE, R_PENTOMINO, error, finish, grid, session, shown, soup};

fn reloaded(session: &mut Session) -> Session {
    Session::restore(Subject::Life, session.save().unwrap().snapshot).unwrap()
}

fn about(session: &mut Session) -> About {
    let last = session.events().into_iter().rev().find_map(|event| match event {
        Event::Pattern { about } => Some(*about),
        _ => None,
    });
    last.unwrap()
}

#[test]
fn a_load_is_another_document_and_its_undo_goes_back_to_the_first() {
    let mut session = session(Subject::Life, R_PENTOMINO);
    let mut after = |command| {
        finish(&mut session, command);
        let saved = session.save().unwrap();
        let Snapshot::Life(life) = saved.snapshot else { panic!() };
        (saved.document, saved.is_untouched, life.earlier.len())
    };
    let (first, ..) = after(Command::Pause);
    assert_eq!(after(Command::Rule { rule: "HighLife".into() }), (first, false, 1));
    let (second, is_untouched, earlier) = after(Command::Classic { name: "acorn".into() });
    assert!(second != first && is_untouched && earlier == 0);
    assert_eq!(after(Command::Forward), (second, true, 0));
    assert_eq!(after(grid("T40,40")), (second, false, 1));
    for _ in 0..2 {
        after(Command::Undo);
    }
    assert_eq!(after(Command::Undo), (first, false, 1));
}

#[test]
fn a_thumbnail_is_small_however_large_the_pattern() {
    let mut session = session(Subject::Life, R_PENTOMINO);
    assert_eq!(session.save().unwrap().preview.cells, [[1, 0], [2, 0], [0, 1], [1, 1], [1, 2]]);
    session.open("far", "x = 0, y = 0\no1048574bo!".into());
    assert_eq!(session.save().unwrap().preview.cells, [[0, 0], [31, 0]]);
    finish(&mut session, soup("512", "1"));
    assert!((300..700).contains(&session.save().unwrap().preview.cells.len()));
}

#[test]
fn a_rule_and_a_world_that_no_file_can_hold_are_refused() {
    let bosco = || Command::Rule { rule: "R5,C0,M1,S34..58,B34..45,NM".into() };
    for world in ["T0,112", "T9,40", "P40,9"] {
        let mut first = session(Subject::Life, R_PENTOMINO);
        finish(&mut first, grid(world));
        assert!(error(finish(&mut first, bosco())).contains("twice the range"), "{world}");

        let mut second = session(Subject::Life, R_PENTOMINO);
        finish(&mut second, bosco());
        assert!(error(finish(&mut second, grid(world))).contains("twice the range"));
        let mut pattern = shown(&mut second);
        pattern.world = world.parse().unwrap();
        let refusal = Universe::new(pattern, Settings::default());
        assert!(matches!(refusal, Err(life::Error::Range(_))));
    }
}

#[test]
fn cells_that_version_1_stored_in_such_a_world_open_on_the_plane() {
    let start = "#CXRLE Pos=20,0\nx = 3, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM:T0,112\n3o!";
    let snapshot = LifeSnapshot {
        present: StoredTimeline { start: start.into(), generation: "0".into() },
        earlier: Vec::new(),
        keeps_world: true,
        link: None,
        is_untouched: false,
        rule_files: Vec::new(),
        census: None,
        unknown: None,
    };
    let mut session = Session::restore(Subject::Life, Snapshot::Life(snapshot)).unwrap();
    let Pattern { cells, world, .. } = shown(&mut session);
    assert_eq!((cells.population(), world), (3u8.into(), life::World::PLANE));
}

#[test]
fn a_drawn_world_is_described_by_tiles_that_make_it() {
    let mut first = session(Subject::Life, R_PENTOMINO);
    let (tiles, tile_side) = (vec![[0, 0], [0, 1], [2, 1], [1, 2]], "7".into());
    let world = WorldPlan { kind: WorldKind::Drawn, tiles, tile_side, ..WorldPlan::default() };
    finish(&mut first, Command::World { world });
    let mut second = reloaded(&mut first);
    let plan = about(&mut second).plan;
    assert_eq!((&*plan.tiles, &*plan.tile_side), (&[[3, 3], [3, 4], [5, 4], [4, 5]][..], "7"));
    let world = WorldPlan { keeps_shape: false, ..plan };
    assert_eq!(finish(&mut second, Command::World { world }), None);
}

#[test]
fn a_shape_that_the_form_cannot_describe_stays_as_it_is() {
    for shape in ["ring:30,5", "20o$19o$20o$20o$20o!"] {
        let mut pattern: Pattern = "o!".parse().unwrap();
        pattern.move_to(life::World::shaped(shape.parse().unwrap())).unwrap();
        let mut session = Session::new(Subject::Life);
        session.handle(Command::Follow { fragment: life::link::write(&pattern).unwrap() });
        let world = about(&mut session).plan;
        finish(&mut session, Command::World { world });
        assert_eq!(shown(&mut session), pattern);
    }
}

#[test]
fn a_census_goes_on_after_a_reload_with_the_soups_that_it_lacks() {
    let mut first = Session::new(Subject::Life);
    let form = CensusForm { symmetry: "C1".into(), seed: "k_".into(), soups: "30".into() };
    first.handle(Command::Census { form });
    let batch = Searcher::new("B3/S23", "C1", "k_").unwrap().search(10..20).unwrap();
    let table = finish(&mut first, Command::Tally { batch });
    let mut second = reloaded(&mut first);
    assert_eq!(second.events().pop(), table);
    let Some(Event::Search { plan }) = finish(&mut second, Command::ResumeCensus) else { panic!() };
    assert_eq!(plan.soups, [[0, 10], [20, 30]]);
}

#[test]
fn a_rule_file_is_found_by_either_name_and_waits_through_a_reload() {
    let (pattern, rule) = FUSE.split_at(FUSE.find('@').unwrap());
    for (path, name) in [("Fuse (1).rule", "Fuse"), ("Other.rule", "Other")] {
        let mut first = Session::new(Subject::Life);
        first.open(path, rule.into());
        let mut second = reloaded(&mut first);
        second.open("pattern", pattern.replace("Fuse", name).into());
        assert_eq!(shown(&mut second).rule.states(), 3, "{path}");
    }
}
