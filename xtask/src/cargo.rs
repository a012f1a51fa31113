//! The workspace, and calls of cargo in it.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The folder of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// The cargo that started us, at work in the workspace.
pub fn command() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Builds these packages, and returns the path of each binary by its name. Cargo is asked for the
/// paths, because the environment and its own configuration can both move them.
pub fn build(
    profile: &str,
    packages: impl IntoIterator<Item: AsRef<str>>,
) -> Result<BTreeMap<String, PathBuf>> {
    let mut cargo = command();
    cargo.args(["build", "--profile", profile, "--message-format=json-render-diagnostics"]);
    for package in packages {
        cargo.args(["--package", package.as_ref()]);
    }
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    ensure!(output.status.success(), "the build failed");
    let binary = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        Some((message["target"]["name"].as_str()?.into(), message["executable"].as_str()?.into()))
    };
    Ok(String::from_utf8(output.stdout)?.lines().filter_map(binary).collect())
}

/// The path of one of our programs, freshly built in release. All are built together, as for the
/// archive: one alone would get other features, and be compiled a second time.
pub fn program(name: &str) -> Result<PathBuf> {
    build("release", crate::PROGRAMS)?.remove(name).with_context(|| format!("{name} has no binary"))
}

/// Hands our command line to an xtask that is built in release and with this feature. A task that
/// needs speed or heavy dependencies then costs the other tasks no build time.
pub fn rerun_with(feature: &str) -> Result<()> {
    let mut cargo = command();
    cargo.args(["run", "--release", "--package", "xtask", "--features", feature, "--"]);
    let status = cargo.args(env::args_os().skip(1)).status().context("cannot start cargo")?;
    process::exit(status.code().unwrap_or(1))
}
