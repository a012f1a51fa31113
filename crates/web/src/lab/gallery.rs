//! What there is to see before anything is pasted.

use life::{Classic, Pattern, Point, Rule, World};

use super::soup;
use crate::protocol::{GalleryPattern, Soup, SoupPlace};

/// A mirrored soup in a wrapped hexagon. Life keeps the symmetry, and this seed stays lively for long.
pub fn opening() -> Pattern {
    let (place, side, seed) = (SoupPlace::ThisWorld, String::new(), "20".into());
    let soup = Soup { place, side, percent: 35, seed, mirrored: true };
    let world = "hexagon:56".parse().and_then(World::wrapped);
    world.and_then(|world| soup::make(&soup, Rule::LIFE, world)).expect("a hexagon tiles")
}

pub fn patterns() -> Vec<GalleryPattern> {
    Classic::ALL.iter().copied().map(describe).collect()
}

fn describe(classic: Classic) -> GalleryPattern {
    let Pattern { cells, name, comments, .. } = classic.pattern();
    let rect = cells.bounds().and_then(|bounds| bounds.to_rect()).expect("a classic is small");
    let live = rect.points().filter(|&cell| cells.get(&cell.into())).map(|cell| cell - rect.corner);
    GalleryPattern {
        name: classic.to_string(),
        title: name.unwrap_or_default(),
        about: comments.join(" "),
        cells: live.map(|Point { x, y }| [x, y]).collect(),
    }
}
