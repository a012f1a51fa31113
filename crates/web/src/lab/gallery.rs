//! What there is to see before anything is pasted.

use life::{Classic, Pattern, Point, Rule};

use super::{soup, worlds};
use crate::{Exhibit, Soup, WorldPlan};

/// A mirrored soup in a wrapped hexagon. Life keeps the symmetry, and this seed stays lively for long.
pub fn opening() -> Pattern {
    let plan = WorldPlan::Shape { name: "hexagon:56".into(), wrap: true };
    let soup = Soup { world: None, side: 0, density: 0.35, seed: 20, mirrored: true };
    let pattern = worlds::build(&plan).and_then(|world| soup::make(&soup, Rule::LIFE, world));
    pattern.expect("a hexagon tiles")
}

pub fn exhibits() -> Vec<Exhibit> {
    Classic::ALL.iter().copied().map(exhibit).collect()
}

fn exhibit(classic: Classic) -> Exhibit {
    let Pattern { cells, name, comments, .. } = classic.pattern();
    let rect = cells.bounds().and_then(|bounds| bounds.to_rect()).expect("a classic is small");
    let picture = cells.density(&rect.corner.into(), 0, rect.width as usize, rect.height as usize);
    let live = picture.rect().points().filter(|&cell| picture[cell] > 0.0);
    Exhibit {
        name: classic.to_string(),
        title: name.unwrap_or_default(),
        about: comments.join(" "),
        cells: live.map(|Point { x, y }| [x, y]).collect(),
    }
}
