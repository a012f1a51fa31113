//! The program `life`, the Python package and the browser app use the library as anybody else would.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cargo::root;

const FRONT_ENDS: [&str; 3] = ["crates/life/src/bin", "crates/python/src", "crates/web/src"];

/// Every Rust file below a folder, with its text.
fn sources(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root().join(folder))? {
        let path = entry?.path();
        if path.is_dir() && !path.ends_with("app") {
            files.extend(sources(&path)?);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            files.push((path.clone(), fs::read_to_string(path)?));
        }
    }
    Ok(files)
}

/// Each place where a front end has one of these words.
fn uses(words: &[String]) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for folder in FRONT_ENDS {
        for (path, text) in sources(folder.as_ref())? {
            let used = words.iter().filter(|&word| text.contains(word));
            found.extend(used.map(|word| format!("{}: {word}", path.display())));
        }
    }
    Ok(found)
}

#[test]
fn no_front_end_names_a_lower_crate() -> Result<()> {
    let mut crates = Vec::new();
    for entry in fs::read_dir(root().join("crates"))? {
        let name = entry?.file_name().to_string_lossy().replace('-', "_");
        crates.extend(name.starts_with("life_").then_some(name));
    }
    assert!(crates.len() >= 4, "{crates:?}");
    assert_eq!(uses(&crates)?, [""; 0]);
    Ok(())
}

/// This goes by names, so it passes over a hidden function that shares its name with a public one.
#[test]
fn no_front_end_calls_a_hidden_function() -> Result<()> {
    let (mut hidden, mut public) = (BTreeSet::new(), BTreeSet::new());
    for (_, text) in sources("crates".as_ref())? {
        let mut is_hidden = false;
        for line in text.lines().map(str::trim) {
            if let Some(name) =
                line.strip_prefix("pub fn ").and_then(|rest| rest.split(['(', '<']).next())
            {
                if is_hidden { &mut hidden } else { &mut public }.insert(name.to_owned());
            }
            is_hidden = line == "#[doc(hidden)]" || is_hidden && line.starts_with("#[");
        }
    }
    let calls =
        hidden.difference(&public).flat_map(|name| [format!(".{name}("), format!("::{name}(")]);
    let calls: Vec<String> = calls.collect();
    assert!(calls.contains(&".state_bound(".into()), "{calls:?}");
    assert_eq!(uses(&calls)?, [""; 0]);
    Ok(())
}
