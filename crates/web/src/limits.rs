//! The limits that several parts of a session share. A module has 4 GiB of memory at the most.

use life::{Settings, Work};

/// The most bytes in an input, packed or unpacked, and in a saved file.
pub const MAX_INPUT: u32 = 64 << 20;
/// The memory for a run of Life, and as much again for an analysis.
pub const MAX_MEMORY: u64 = 512 << 20;
/// The work between two looks at the clock: about a millisecond.
pub const SLICE: Work = 1_000_000;

pub fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.max_memory = MAX_MEMORY;
    settings
}
