//! Collisions, against objects that are sent towards each other in the plain model.

use std::collections::BTreeSet;

use life::{CollideOptions, Collider, Collision, Job, Pattern, Point, Rect, Settings};
use proptest::prelude::*;

use crate::model::{self, Rule, Set};
use crate::objects::{at_origin, images, moved, named};
use crate::{points, seeded};

fn objects(names: &[&str], rule: &Rule) -> Vec<Pattern> {
    let in_rule = |name: &&str| {
        let mut object = life::pattern(name).unwrap();
        object.rule = rule.parsed();
        object
    };
    names.iter().map(in_rule).collect()
}

fn search(
    names: &[&str],
    threads: usize,
    choose: impl FnOnce(&mut CollideOptions),
) -> Vec<Collision> {
    let (mut options, mut settings) = (CollideOptions::default(), Settings::default());
    choose(&mut options);
    settings.threads = threads;
    Collider::new(&objects(names, &Rule::life()), &options, settings).unwrap().finish().unwrap()
}

fn union(parts: &[Set]) -> Set {
    parts.iter().flatten().copied().collect()
}

/// The parts in the last generation in which they do together what they would alone, if that comes within a limit.
fn last_undisturbed(mut parts: Vec<Set>, rule: &Rule, limit: u64) -> Option<Vec<Set>> {
    for generation in 0..limit {
        let next: Vec<Set> = parts.iter().map(|part| model::step(part, rule, generation)).collect();
        if model::step(&union(&parts), rule, generation) != union(&next) {
            return Some(parts);
        }
        parts = next;
    }
    None
}

fn canonical(parts: &[Set]) -> Set {
    images(&union(parts)).map(|image| at_origin(&image)).min().unwrap()
}

/// A collision's last undisturbed generation, in its canonical form.
fn identity(collision: &Collision, rule: &Rule) -> Set {
    let sightings = life::objects(&collision.pattern()).unwrap();
    let part = |it: &life::Sighting| {
        moved(&it.cells.iter().copied().collect(), it.bounds.corner.to_point().unwrap())
    };
    canonical(&last_undisturbed(sightings.iter().map(part).collect(), rule, 99).unwrap())
}

#[test]
fn a_glider_meets_an_object_in_just_the_ways_that_are_listed() {
    let high_life = Rule::totalistic(&[3, 6], &[2, 3], "");
    for (target, period, rule) in [("eater", 1, Rule::life()), ("toad", 2, high_life)] {
        let mut expected = BTreeSet::new();
        for phase in (0..period).map(|phase| model::run(&named(target), &rule, phase)) {
            for (image, lane) in
                images(&phase).flat_map(|it| (-9..=9).map(move |lane| (at_origin(&it), lane)))
            {
                let parts = vec![image, moved(&named("glider"), Point::new(lane - 7, -7))];
                expected.extend(last_undisturbed(parts, &rule, 60).map(|parts| canonical(&parts)));
            }
        }
        let listed = life::collide(&objects(&["glider", target], &rule)).unwrap();
        assert_eq!(listed.len(), expected.len(), "{target}");
        assert_eq!(listed.iter().map(|it| identity(it, &rule)).collect::<BTreeSet<_>>(), expected);
    }
}

#[test]
fn an_analysis_agrees_with_each_outcome() {
    let two = search(&["glider"; 2], 1, |_| {});
    let three =
        search(&["glider"; 3], 1, |options| (options.max_gap, options.shard) = (3, [3, 37]));
    assert!(two.len() == 71 && three.len() > 300);
    for collision in two.iter().chain(three.iter().step_by(4)) {
        let facts = life::identify(collision.pattern()).unwrap().facts;
        let mut expected: Vec<_> =
            facts.apgcode.filter(|_| facts.objects.is_none()).into_iter().collect();
        let each = |it: &life::Objects| vec![it.apgcode.clone(); it.count as usize];
        expected.extend(facts.objects.iter().flatten().flat_map(each));
        let mut found: Vec<_> = collision.objects.iter().flatten().flat_map(each).collect();
        expected.sort();
        found.sort();
        assert_eq!(
            (collision.lifespan.map(Into::into), found),
            (facts.lifespan, expected),
            "{collision}"
        );
    }
}

#[test]
fn three_objects_are_listed_once_however_they_come() {
    const MAX_GAP: i64 = 2;
    let rule = Rule::life();
    let listed =
        search(&["glider", "block", "glider"], 2, |options| options.max_gap = MAX_GAP as u32);
    let known: BTreeSet<Set> = listed.iter().map(|it| identity(it, &rule)).collect();
    assert_eq!(known.len(), listed.len());

    // A glider from one corner, which passes the block within a few cells.
    let glider =
        (0..8usize, 0..4u64, -5..6i64, 7..9i64).prop_map(|(turn, phase, lane, distance)| {
            let far = moved(
                &model::run(&named("glider"), &Rule::life(), phase),
                Point::new(lane - distance - 2, -distance - 2),
            );
            images(&far).nth(turn).unwrap()
        });
    let around =
        |cells: &Set| cells.iter().map(|&cell| Rect::new(cell, 1, 1)).reduce(Rect::union).unwrap();
    let tried = std::cell::Cell::new(0);
    proptest!(seeded(400), |(one in &glider, other in &glider)| {
        let start = vec![named("block"), one, other];
        let is_far = around(&start[1]).grown(5).intersection(around(&start[2])).is_none();
        let Some(parts) = last_undisturbed(start, &rule, 50).filter(|_| is_far) else { return Ok(()) };
        let is_compact = |third: usize| {
            let pair = [1, 2].map(|step| parts[(third + step) % 3].clone());
            let apart = [union(&pair), parts[third].clone()].map(|part| model::run(&part, &rule, 60));
            last_undisturbed(pair.to_vec(), &rule, 1).is_some()
                && around(&union(&pair)).grown(MAX_GAP + 1).intersection(around(&parts[third])).is_some()
                && model::run(&union(&parts), &rule, 60).symmetric_difference(&union(&apart)).count() > 10
        };
        if (0..3).any(is_compact) {
            tried.set(tried.get() + 1);
            prop_assert!(known.contains(&canonical(&parts)));
        }
    });
    assert!(tried.get() > 50, "only {} were compact", tried.get());
}

#[test]
fn threads_and_shards_give_the_same_list() {
    let part = |threads, shard| {
        search(&["glider", "block", "block"], threads, |options| {
            (options.max_gap, options.shard) = (3, shard);
        })
    };
    let whole = part(1, [1, 1]);
    assert_eq!(part(3, [1, 1]), whole);
    let shards: Vec<_> = (1..=3).flat_map(|index| part(1, [index, 3])).collect();
    assert!(shards.len() == whole.len() && whole.iter().all(|it| shards.contains(it)));
}

#[test]
fn three_gliders_make_a_pentadecathlon() {
    let found = search(&["glider"; 3], 2, |options| {
        (options.makes, options.stops_at_first) = (life::pattern("pentadecathlon").ok(), true);
    });
    let [synthesis] = &found[..] else { panic!("{found:?}") };
    let from_afar = points(&life::rewind(synthesis.pattern(), 100u8).unwrap().cells);
    assert_eq!(from_afar.len(), 15);
    let wanted = canonical(&[named("pentadecathlon")]);
    let later = |generations| canonical(&[model::run(&from_afar, &Rule::life(), generations)]);
    assert!((130..145).any(|generations| later(generations) == wanted));
}

#[test]
fn a_constellation_is_made_only_in_its_own_arrangement() {
    let count = |made: &str| {
        search(&["glider"; 2], 1, |options| options.makes = life::pattern(made).ok()).len()
    };
    assert_eq!(
        [count("2ob2o$2ob2o!"), count("2o20b2o$2o20b2o!")].map(|count| count > 0),
        [true, false]
    );
}
