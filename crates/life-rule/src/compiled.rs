//! A rule in the form that an engine runs.

/// The simplest form that a rule has. Each has a circuit of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Compiled {
    /// B3/S23.
    Life,
    /// Any rule in which only the number of live neighbours matters.
    Totalistic(Counts),
}

/// How many live neighbours bring a cell to life, and how many keep it so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts {
    /// Bit `n` is set if `n` neighbours will do.
    pub(crate) birth: u16,
    pub(crate) survival: u16,
}

impl Counts {
    /// Whether a cell with this many live neighbours lives in the next generation.
    pub fn next(self, alive: bool, neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts.unbounded_shr(neighbours) & 1 == 1
    }
}
