//! The shape of a strip.

/// The most cells in a strip.
pub const STRIP: usize = 8;

/// The first, middle and last cells of each line.
pub type Planes<W> = [[W; STRIP + 2]; 3];

/// What an engine's lines are. Either way they and their cells go in order from the top left.
#[derive(Clone, Copy, Debug)]
pub enum Lines {
    Rows,
    Columns,
}
