//! The Python package against NumPy and numba. `crates/python/bench.py` times each race.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::race::{Cost, Race};
use super::row::Row;
use crate::cargo::root;

const ARRAYS: &str = "NumPy or numba";

/// The script's arguments, the baseline and the target. Boards are given as their shape and generations.
const RACES: [(&str, &str, f64); 13] = [
    ("step 64x64 1", ARRAYS, 1.0),
    ("step 1024x1024 1", ARRAYS, 3.0),
    ("step 1024x1024 100", ARRAYS, 10.0),
    ("step 10000x25x25 5", ARRAYS, 5.0),
    ("step 1000x64x64 200", ARRAYS, 10.0),
    ("threads 1000x64x64 200", "our one thread", 1.7),
    ("threads 1000x64x64 20000", "our one thread", 1.7),
    ("step 100000x8x8 20", ARRAYS, 5.0),
    ("step 300x100x100 50", ARRAYS, 5.0),
    ("step 333x777 30", ARRAYS, 5.0),
    ("populations 1000x64x64 200", ARRAYS, 5.0),
    ("start B3/S23", "importing NumPy", 0.8),
    ("start B2-a/S12", "importing NumPy", 0.8),
];

pub fn rows() -> Vec<Row> {
    let installed = Rc::new(OnceCell::new());
    let row = |(arguments, baseline, target): (&'static str, _, _)| {
        let installed = Rc::clone(&installed);
        Row::new(format!("python: {arguments}"), baseline, target, move |_| {
            let python = installed.get().cloned().map_or_else(install, Ok)?;
            let mut script = Command::new(installed.get_or_init(|| python));
            let printed = output(script.arg("crates/python/bench.py").args(arguments.split(' ')))?;
            let [ours, baseline] = serde_json::from_str::<[f64; 2]>(&printed)?
                .map(|seconds| Cost { time: Duration::from_secs_f64(seconds), peak: None });
            Ok(Race { ours, baseline, memory_limit: None })
        })
    };
    RACES.map(row).into()
}

/// Installs the package and numba in a virtual environment, and returns its interpreter.
fn install() -> Result<PathBuf> {
    let folder = root().join("target/python/bench");
    output(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
    let python = folder.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    output(Command::new(&python).args(["-m", "pip", "install", "./crates/python", "numba"]))?;
    Ok(python)
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.current_dir(root()).output().context("cannot start Python")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim_end());
    Ok(String::from_utf8(output.stdout)?)
}
