//! What there is to see before anything is pasted.

use life::{Classic, Pattern, Rule, World};
use text::Error;

use super::{kinds, soup, worlds};
use crate::protocol::{GalleryPattern, Soup, SoupPlace};

const HEART: &str = "b3ob3o$9o$9o$9o$b7o$2b5o$3b3o$4bo!";
const HEART_TILE_SIDE: i64 = 14;

/// A mirrored soup in a wrapped hexagon. Life keeps the symmetry, and this seed stays lively for long.
pub fn opening() -> Pattern {
    let world = "hexagon:56".parse().and_then(World::wrapped);
    world.and_then(|world| filled(world, "20", true)).expect("a hexagon tiles")
}

/// A soup in a world that could be drawn by hand.
pub fn heart() -> Result<Pattern, Error> {
    let tiles = HEART.parse::<Pattern>()?.cells;
    filled(World::shaped(worlds::tiled(tiles.points()?, HEART_TILE_SIDE)?), "1", false)
}

fn filled(world: World, seed: &str, mirrored: bool) -> Result<Pattern, Error> {
    let (place, side, seed) = (SoupPlace::ThisWorld, String::new(), seed.into());
    soup::make(&Soup { place, side, percent: 35, seed, mirrored }, Rule::LIFE, world)
}

pub fn patterns() -> Vec<GalleryPattern> {
    Classic::ALL.iter().copied().map(describe).collect()
}

fn describe(classic: Classic) -> GalleryPattern {
    let ([title, credit, about, family], cells) = (
        [classic.title(), classic.credit(), classic.about(), classic.family()],
        kinds::thumbnail(&classic.cells()),
    );
    let (name, featured) = (classic.to_string(), classic.is_featured());
    GalleryPattern { name, title, credit, about, family, featured, cells }
}
