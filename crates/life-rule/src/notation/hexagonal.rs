//! The letters that tell apart the arrangements of neighbours on a hexagonal grid.
//!
//! They come from chemistry, where *ortho*, *meta* and *para* name the places around a benzene ring.
//! A letter stands for one arrangement with all its turns and mirror images:
//!
//! ```text
//!      . O      . O      . O      . O      . O      . O
//!     . x O    . x .    . x .    . x O    . x O    O x .
//!      . .      . O      O .      . O      O .      . O
//!      2o       2m       2p       3o       3m       3p
//! ```
//!
//! With four neighbours, a letter says where the two dead ones are.

use crate::table::{E, N, NW, Neighbourhood, S, SE, W};

/// The six neighbours, clockwise.
const RING: [u16; 6] = [N, E, SE, S, W, NW];
const PAIRS: [(char, u16); 3] = [('o', N | E), ('m', N | SE), ('p', N | S)];
const TRIPLES: [(char, u16); 3] = [('o', N | E | SE), ('m', N | E | S), ('p', N | SE | W)];

/// The letters for so many neighbours, each with one of its arrangements. Only 2, 3 and 4 have any.
pub fn letters(neighbours: u32) -> Vec<(char, u16)> {
    match neighbours {
        2 => PAIRS.into(),
        3 => TRIPLES.into(),
        4 => PAIRS.map(|(letter, dead)| (letter, dead ^ Neighbourhood::Hexagonal.mask())).into(),
        _ => Vec::new(),
    }
}

/// The twelve ways to turn and mirror some neighbours, some of which may be the same.
pub fn orientations(cells: u16) -> impl Iterator<Item = u16> {
    let live = move || (0..6).filter(move |&place| cells & RING[place] != 0);
    (0..6).flat_map(move |turn| {
        let turned = live().map(|place| RING[(turn + place) % 6]).sum();
        let mirrored = live().map(|place| RING[(turn + 6 - place) % 6]).sum();
        [turned, mirrored]
    })
}
