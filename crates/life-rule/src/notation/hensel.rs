//! Alan Hensel's letters, which tell apart the arrangements of a number of neighbours.
//!
//! A letter stands for one arrangement with all its turns and mirror images. Three of the six for
//! two neighbours:
//!
//! ```text
//!     . O O        . O .        . O .
//!     . x .  2a    . x O  2e    . x .  2i
//!     . . .        . . .        . O .
//! ```
//!
//! With five to seven neighbours, a letter says where the dead ones are.

use crate::table::{E, N, NE, NW, Neighbourhood, S, SE, SW, W};

/// For one to four neighbours, each letter with one of its arrangements.
const LETTERS: [&[(char, u16)]; 4] = [
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E),
        ('c', NE | SE | SW),
        ('e', N | E | S),
        ('i', NE | E | SE),
        ('j', N | E | SE),
        ('k', N | E | SW),
        ('n', N | NE | SE),
        ('q', N | NE | SW),
        ('r', N | NE | S),
        ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE),
        ('c', NE | SE | SW | NW),
        ('e', N | E | S | W),
        ('i', N | NE | SE | S),
        ('j', N | E | S | SW),
        ('k', N | E | SE | SW),
        ('n', NE | E | SE | SW),
        ('q', N | NE | E | SW),
        ('r', N | NE | E | S),
        ('t', N | SE | S | SW),
        ('w', NE | E | S | SW),
        ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The letters for so many neighbours, in alphabetical order, each with one of its arrangements.
/// There are none for 0 and 8.
pub fn letters(neighbours: u32) -> impl Iterator<Item = (char, u16)> + Clone {
    let complement = if neighbours > 4 { Neighbourhood::Moore.mask() } else { 0 };
    let fewer = neighbours.min(8 - neighbours) as usize;
    let letters = fewer.checked_sub(1).map_or(&[][..], |row| LETTERS[row]);
    letters.iter().map(move |&(letter, cells)| (letter, cells ^ complement))
}
