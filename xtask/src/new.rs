//! `cargo xtask new NAME`: a crate for one more puzzle, with its first input and snapshot.
//!
//! It is a copy of `crates/template`, which builds with the workspace and so cannot go out of date.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::cargo;

/// The name of the crate that is copied. The new name takes its place in every path and file.
const TEMPLATE: &str = "template";
const EXAMPLE: &str = "src/example.txt";
const FILES: [&str; 4] = ["Cargo.toml", "src/lib.rs", "src/bin/template/main.rs", EXAMPLE];

/// Rust's keywords and own crates, cargo's folders, and the folder of personal inputs.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield alloc core proc_macro std test build deps examples incremental mine";

pub fn run(name: &str) -> Result<()> {
    copy_template(cargo::root(), name)?;
    let mut record = Command::new(env::current_exe()?);
    let status = record.args(["run-all", &format!("inputs/{name}/"), "--accept"]).status()?;
    ensure!(status.success(), "crates/{name} was made, but its first snapshot was not");
    // The length of the name decides where lines break.
    ensure!(
        cargo::command().args(["fmt", "--package", name]).status()?.success(),
        "cargo fmt failed"
    );
    println!(
        "\nWrite the puzzle in crates/{name}/src/lib.rs, and run it with `cargo run -p {name}`.\n\
         Its inputs go in inputs/{name}/. Record their outputs with `cargo xtask run-all {name} --accept`."
    );
    Ok(())
}

/// Writes the crate and its first input below `root`. It writes nothing if the name will not do.
fn copy_template(root: &Path, name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_plain),
        "a name is a small letter, and then small letters, digits or `_`, such as `crab` or `day_7`"
    );
    ensure!(!RESERVED.split(' ').any(|word| word == name), "`{name}` is reserved");
    // `run-all` would take that word for this program.
    let runs = fs::read_to_string(cargo::root().join("inputs/runs.txt"))?;
    let mut words = runs.lines().filter(|it| !it.starts_with('#')).flat_map(str::split_whitespace);
    ensure!(!words.any(|word| word == name), "`{name}` is taken by a word in inputs/runs.txt");
    let [package, inputs] = ["crates", "inputs"].map(|folder| root.join(folder).join(name));
    let packages = fs::read_to_string(cargo::root().join("Cargo.lock"))?.replace('-', "_");
    ensure!(
        !package.exists() && !inputs.exists() && !packages.contains(&format!("name = \"{name}\"")),
        "`{name}` is taken by a package, or by a folder in crates/ or inputs/"
    );

    let copies = FILES.map(|file| (file, package.join(file.replace(TEMPLATE, name))));
    for (file, copy) in copies.into_iter().chain([(EXAMPLE, inputs.join("example.txt"))]) {
        let text = fs::read_to_string(cargo::root().join("crates").join(TEMPLATE).join(file))?;
        fs::create_dir_all(copy.parent().expect("it lies in a folder"))
            .and_then(|()| fs::write(&copy, text.replace(TEMPLATE, name)))
            .with_context(|| format!("cannot write {}", copy.display()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_has_the_new_name_and_is_never_replaced() -> Result<()> {
        let root = tempfile::tempdir()?;
        let read = |path| fs::read_to_string(root.path().join(path));
        copy_template(root.path(), "my_puzzle")?;
        assert!(read("crates/my_puzzle/Cargo.toml")?.contains("name = \"my_puzzle\""));
        assert!(read("crates/my_puzzle/src/bin/my_puzzle/main.rs")?.contains("my_puzzle::parse"));
        assert_eq!(
            read("inputs/my_puzzle/example.txt")?,
            read("crates/my_puzzle/src/example.txt")?
        );
        assert!(copy_template(root.path(), "my_puzzle").unwrap_err().to_string().contains("taken"));
        Ok(())
    }

    #[test]
    fn a_name_that_would_not_build_leaves_nothing() -> Result<()> {
        let root = tempfile::tempdir()?;
        for name in
            ["", "7", "Crab", "../crab", "day-7", "loop", "mine", "census", "clap", "life_rule"]
        {
            assert!(copy_template(root.path(), name).is_err(), "{name}");
        }
        assert_eq!(fs::read_dir(root.path())?.count(), 0);
        Ok(())
    }
}
