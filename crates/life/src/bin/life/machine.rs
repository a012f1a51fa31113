//! What this machine has to offer.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use life::Settings;
use shell::{Common, Exit};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::args::Source;

/// The work between two looks at the progress bar and at Ctrl-C: about 20 ms.
pub const SLICE: u64 = 20_000_000;

pub fn settings(source: &Source, common: &Common) -> Settings {
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let mut settings = Settings::default();
    settings.engine = source.engine;
    settings.simd = source.simd.unwrap_or_default();
    settings.threads = common.threads.unwrap_or(cores).min(cores).get();
    settings.max_memory = source.max_memory.unwrap_or_else(default_memory);
    settings
}

/// Half of the memory that is available to this process.
pub fn default_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let group = system.cgroup_limits().map(|limits| limits.total_memory);
    let limits = [Some(system.available_memory()), group, address_limit()];
    let least = limits.into_iter().flatten().filter(|&bytes| bytes > 0).min();
    least.map_or(Settings::default().max_memory, |bytes| bytes / 2)
}

/// What `ulimit -v` leaves to fill. A vector that doubles reserves twice the addresses that it fills.
fn address_limit() -> Option<u64> {
    #[cfg(unix)]
    return rustix::process::getrlimit(rustix::process::Resource::As).current.map(|all| all / 2);
    #[cfg(not(unix))]
    None
}

/// A flag that Ctrl-C raises. A second Ctrl-C ends the program at once.
pub fn interruption() -> Result<Arc<AtomicBool>> {
    let raised = Arc::new(AtomicBool::new(false));
    flag::register_conditional_shutdown(SIGINT, Exit::Interrupted as i32, Arc::clone(&raised))?;
    flag::register(SIGINT, Arc::clone(&raised))?;
    Ok(raised)
}
