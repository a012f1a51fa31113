//! The settings for this machine, as the flags limit them.

use std::num::NonZeroUsize;

use life::Settings;
use shell::Common;

use crate::args::Source;
use crate::memory;

/// The work between two updates of the progress bar, and two checks for Ctrl-C: about 20 ms.
pub const SLICE: u64 = 20_000_000;

pub fn settings(source: &Source, common: &Common) -> Settings {
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let mut settings = Settings::default();
    settings.engine = source.engine;
    settings.simd = source.simd.unwrap_or_default();
    settings.threads = common.threads.unwrap_or(cores).min(cores).get();
    settings.max_memory = source.max_memory.unwrap_or_else(memory::default_limit);
    settings
}
