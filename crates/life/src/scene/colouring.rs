//! The inks of a rule of more than two states, in which each state has the rule's own colour.

use grid::Grid;
use life_pattern::living;
use show::Ink;

use crate::{Cells, Position, Rule};

#[derive(Debug)]
pub struct Colouring {
    rule: Rule,
    /// The colours that a palette has room for.
    pub colours: Vec<[u8; 3]>,
    /// By state.
    pub inks: [Ink; 256],
}

impl Colouring {
    /// There is none for two states, which get trails in the theme's colours.
    pub fn of(rule: Rule) -> Option<Self> {
        let by_state = (rule.states() > 2).then(|| rule.colours())?;
        let mut colours: Vec<[u8; 3]> = Vec::new();
        for colour in &by_state[1..] {
            if !colours.contains(colour) {
                colours.push(*colour);
            }
        }
        // Where there are too many, each next one is that which is farthest from all that are kept.
        for kept in (1..Ink::OWN).take_while(|_| by_state.len() > Ink::OWN + 1) {
            let gap = |&index: &usize| {
                distance(colours[index], colours[nearest(&colours[..kept], colours[index])])
            };
            if let Some(farthest) = (kept..colours.len()).max_by_key(gap) {
                colours.swap(kept, farthest);
            }
        }
        colours.truncate(Ink::OWN);
        let inks = std::array::from_fn(|state| match state {
            0 => Ink::NONE,
            _ => Ink::own(by_state.get(state).map_or(0, |&colour| nearest(&colours, colour))),
        });
        Some(Self { rule, colours, inks })
    }

    /// A state for each block of a view. From afar, what lives is not hidden by the marks around it.
    pub fn sample(
        &self,
        cells: &Cells,
        corner: &Position,
        zoom: u32,
        [width, height]: [usize; 2],
    ) -> Grid<u8> {
        let mut states = cells.states_in_view(corner, zoom, width, height);
        if zoom > 0 && self.rule.unmarked().is_some() {
            let shares = living(cells, self.rule).density(corner, zoom, width, height);
            let blocks = states.cells_mut().iter_mut().zip(shares.cells());
            blocks.filter(|&(_, &share)| share > 0.0).for_each(|(state, _)| *state = 1);
        }
        states
    }
}

fn nearest(colours: &[[u8; 3]], colour: [u8; 3]) -> usize {
    (0..colours.len()).min_by_key(|&index| distance(colours[index], colour)).unwrap_or(0)
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
