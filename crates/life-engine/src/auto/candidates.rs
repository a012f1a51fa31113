//! The engines that `auto` may choose for a rule and a world.

use life_pattern::Engine;

use crate::backend::Setup;
use crate::registry;

/// The engine that competes with `tiles`, if any supports the setup.
pub fn rival(setup: &Setup) -> Option<Engine> {
    [Engine::Dense, Engine::HashLife]
        .into_iter()
        .find(|&engine| registry::check(engine, setup).is_ok())
}

/// The candidate that is not `engine`.
pub fn other_than(engine: Engine, setup: &Setup) -> Option<Engine> {
    if engine == Engine::Tiles { rival(setup) } else { Some(Engine::Tiles) }
}
