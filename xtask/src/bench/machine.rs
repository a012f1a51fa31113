//! What the figures were measured on.

use std::process::Command;
use std::{env, fs, thread};

/// The CPU's name, its widest vectors and its threads.
pub fn describe() -> String {
    let name = linux_name().or_else(macos_name).or_else(|| env::var("PROCESSOR_IDENTIFIER").ok());
    let threads = thread::available_parallelism().map_or(1, usize::from);
    format!("{}; {}; {threads} threads", name.as_deref().unwrap_or("An unknown CPU"), vectors())
}

/// The widest vectors that our programs use here.
pub fn vectors() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512vbmi2") {
        return "AVX-512";
    } else if is_x86_feature_detected!("avx2") {
        return "AVX2";
    }
    if cfg!(target_arch = "aarch64") { "NEON" } else { "128-bit vectors at most" }
}

/// A virtual machine often hides the model's name, but not its numbers.
fn linux_name() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    Some(format!(
        "{} (family {}, model {})",
        field("model name")?,
        field("cpu family")?,
        field("model")?
    ))
}

fn macos_name() -> Option<String> {
    let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}
