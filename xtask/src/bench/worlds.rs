//! The dense engine against itself: other sizes, surfaces, rules and threads. Stepping alone is
//! timed, and each answer is checked against the tile engine's.

use anyhow::{Result, ensure};
use life::{Engine, Pattern, Settings, Universe, World};

use super::limit;
use super::race::{Cost, call, race};
use super::row::Row;

/// A 50% soup, and how it is run.
#[derive(Clone, Copy)]
struct Soup {
    size: (u64, u64),
    /// A world or a shape, in place of the torus.
    world: Option<&'static str>,
    rule: &'static str,
    threads: usize,
}

const fn torus(width: u64, height: u64) -> Soup {
    Soup { size: (width, height), world: None, rule: "B3/S23", threads: 1 }
}

pub fn rows() -> Vec<Row> {
    let row = |name: &str, against, target, generations, ours: Soup, baseline: Soup| {
        Row::new(format!("dense {name}, {generations} generations"), against, target, move |_| {
            race(7, ours.contender(generations)?, baseline.contender(generations)?)
        })
    };
    let (small, medium, large) = (torus(2048, 2048), torus(4096, 4096), torus(16_384, 16_384));
    let in_rule = |rule, target| {
        row(
            &format!("4096² in {rule}"),
            "our B3/S23",
            target,
            1000,
            Soup { rule, ..medium },
            medium,
        )
    };
    vec![
        Row::new("dense 4096², 1000 generations", "the core's gates alone", 0.5, move |_| {
            race(31, medium.contender(1000)?, || limit::gates_for(4096 * 4096 * 1000))
        }),
        row("4201×3994", "our torus of 4096²", 1.0 / 1.3, 1000, torus(4201, 3994), medium),
        row(
            "16384² on two threads",
            "our one thread",
            1.7,
            96,
            Soup { threads: 2, ..large },
            large,
        ),
        row(
            "disc of 2048",
            "our torus of 2048²",
            1.0 / 1.5,
            2000,
            Soup { world: Some("disc:2048"), ..small },
            small,
        ),
        row(
            "Klein bottle of 2048²",
            "our torus of 2048²",
            1.0 / 1.5,
            2000,
            Soup { world: Some("K2048*,2048"), ..small },
            small,
        ),
        in_rule("B36/S23", 1.0 / 1.6),
        in_rule("B3678/S34678", 1.0 / 1.6),
        in_rule("B013568/S01", 1.0 / 1.6),
        // These have no target. They show what a network of gates and a look-up cost.
        in_rule("B13/S012V", 0.0),
        in_rule("B2/S34H", 0.0),
        in_rule("B3/S2-i34q", 0.0),
    ]
}

impl Soup {
    fn contender(self, generations: u64) -> Result<impl FnMut() -> Result<((), Cost)>> {
        let mut pattern = Pattern::soup(self.size.0, self.size.1, 0.5, 1)?;
        pattern.rule = self.rule.parse()?;
        if let Some(world) = self.world {
            pattern.move_to(world.parse().or_else(|_| world.parse().map(World::shaped))?)?;
        }
        let run = move |engine| {
            let mut settings = Settings::default();
            (settings.engine, settings.threads) = (engine, self.threads);
            let mut universe = Universe::new(pattern.clone(), settings)?;
            // The first generation also brings the cells into the engine.
            universe.run(1u8)?;
            let ((), cost) = call(|| Ok(universe.run(generations)?))?;
            anyhow::Ok((universe.cells(), cost))
        };
        let expected = run(Engine::Tiles)?.0;
        Ok(move || {
            let (cells, cost) = run(Engine::Dense)?;
            ensure!(cells == expected, "the dense engine gives {cells:?}, and tiles {expected:?}");
            Ok(((), cost))
        })
    }
}
