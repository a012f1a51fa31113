//! The colours of a rule's states, as red, green and blue. That of state 0 is not used.

use crate::definitions::{BuiltIn, Marks};
use crate::family::Family;
use crate::gradient::{Colour, RED, YELLOW, gradient, red_to_yellow};

/// Off, on, was on, marked on, marked off, on at the start, wall.
const HISTORY: [Colour; 7] =
    [[0; 3], [0, 255, 0], [0, 0, 160], [216, 255, 216], RED, YELLOW, [96, 96, 96]];
/// Empty, head, tail, wire.
const WIREWORLD: [Colour; 4] = [[0; 3], [0, 128, 255], [255; 3], [255, 128, 0]];

pub fn of(family: &Family) -> Vec<Colour> {
    let states = family.states().into();
    match family {
        Family::File(definition) => definition.colours.clone(),
        Family::Range(_) => gradient(YELLOW, RED, states),
        Family::Marked(_, Marks::Investigator) => {
            HISTORY[..2].iter().copied().chain((2..states).map(distinct)).collect()
        }
        Family::Marked(..) => HISTORY.into_iter().chain((7..states).map(distinct)).collect(),
        Family::BuiltIn(BuiltIn::WireWorld) => WIREWORLD.into(),
        Family::BuiltIn(BuiltIn::VonNeumann(_)) => (0..states).map(von_neumann).collect(),
        Family::Binary(_) | Family::Alternating(_) | Family::Generations(..) => {
            red_to_yellow(states)
        }
    }
}

/// A colour that is far from those of the states near it. Odd states are the brighter.
fn distinct(state: usize) -> Colour {
    let brightest = if state % 2 == 1 { 255 } else { 150 };
    let hue = (state / 2 * 5) % 12;
    [0, 8, 4].map(|start| {
        let distance = ((hue + start) % 12).min(12 - (hue + start) % 12);
        (brightest * (4usize.saturating_sub(distance).min(2) + 1) / 3) as u8
    })
}

/// Each kind of state has a hue, and an arrow's direction shifts it a little.
fn von_neumann(state: usize) -> Colour {
    let shift = 14 * ((state + 3) % 4) as u8;
    match state {
        0..=8 => [255, 28 * state as u8, 0],
        9..=12 => [70 + shift, 90 + shift, 255],
        13..=16 => [30, 255 - shift, 60],
        17..=20 => [240 - shift, 60, 60],
        21..=24 => [200 + shift, 70, 255],
        25 => [0, 200, 170],
        26..=28 => [255, 255, 40 + 4 * shift],
        _ => [255, 150 + shift, 90],
    }
}
