//! `cargo xtask dist`: an archive of the programs, with completions, man pages and the licences.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{PROGRAMS, cargo};

pub fn run() -> Result<()> {
    let name = format!("octopus-bingo-life-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().join(&name);
    fs::create_dir_all(folder.join("bin"))?;
    for licence in ["LICENSE", "LICENSE-FONT"] {
        fs::copy(cargo::root().join(licence), folder.join(licence))?;
    }
    for binary in cargo::build("release", PROGRAMS)?.values() {
        let name = binary.file_name().context("a binary has a name")?;
        fs::copy(binary, folder.join("bin").join(name))?;
    }
    // Only this build carries the generators, so they cost the users' builds nothing.
    for program in PROGRAMS {
        let mut cargo = cargo::command();
        cargo.args(["run", "--quiet", "--package", program, "--features", "shell/manual"]);
        succeed(cargo.env("WRITE_MANUAL_TO", &folder))?;
    }

    let archive = cargo::root().join("target/dist").join(format!("{name}.tar.gz"));
    fs::create_dir_all(archive.with_file_name(""))?;
    let mut tar = Command::new("tar");
    tar.args(["-czf", "-", &name]).current_dir(&scratch);
    succeed(tar.stdout(fs::File::create(&archive)?))?;
    println!("{}", archive.display());
    Ok(())
}

fn succeed(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {name}"))?;
    ensure!(status.success(), "{name} failed");
    Ok(())
}
