//! What there is to run.
//!
//! Each folder in `inputs/` names a program. Each line of `inputs/runs.txt` is a run, and so is each
//! file in those folders that no line names. `inputs/mine/` is laid out like `inputs/` itself. A
//! loose file, such as `inputs/mine/bingo.txt`, belongs to the program that its name starts with.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::terminal::words;

/// One command line.
#[derive(Debug)]
pub struct Run {
    /// As it would be typed in the workspace's folder.
    pub line: String,
    /// The programs that it starts.
    pub programs: Vec<String>,
    pub is_personal: bool,
}

pub fn read(root: &Path) -> Result<Vec<Run>> {
    let mut programs = entries(&root.join("inputs"))?;
    programs.retain(|name| name != "mine" && root.join("inputs").join(name).is_dir());

    let mut runs = Vec::new();
    for (folder, is_personal) in [("inputs", false), ("inputs/mine", true)] {
        for line in lines(root, folder, &programs)? {
            let used = programs.iter().filter(|&name| words(&line).any(|word| word == name));
            let programs: Vec<_> = used.cloned().collect();
            ensure!(!programs.is_empty(), "`{line}` starts no program with a folder in inputs/");
            runs.push(Run { line, programs, is_personal });
        }
    }
    runs.sort_by_key(|run| (run.is_personal, run.programs[0].clone()));

    let mut names = BTreeMap::new();
    for run in &runs {
        if let Some(other) = names.insert((run.is_personal, run.name()), &run.line) {
            bail!("`{other}` and `{}` would share the snapshot {}", run.line, run.name());
        }
    }
    Ok(runs)
}

impl Run {
    /// The line, without the folders that its program implies.
    pub fn brief(&self) -> String {
        let line = self.line.replace(&format!("inputs/{}/", self.programs[0]), "");
        line.replace("inputs/", "")
    }

    /// The name of its snapshot: the words of its line, fit for any file system.
    pub fn name(&self) -> String {
        const LONGEST: usize = 80;
        // A star and a plus tell one of Life's worlds from another.
        let brief = self.brief().to_lowercase().replace('*', "_");
        let words = brief
            .split(|c: char| !c.is_alphanumeric() && !"_+".contains(c))
            .filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("-");
        if name.chars().count() <= LONGEST {
            return name;
        }
        let hash =
            name.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        format!("{}-{hash:08x}", name.chars().take(LONGEST).collect::<String>())
    }
}

/// The lines of a folder's `runs.txt`, and one more for each file that they leave out.
fn lines(root: &Path, folder: &str, programs: &[String]) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let mut files = Vec::new();
    for name in entries(&root.join(folder))? {
        let path = format!("{folder}/{name}");
        if name == "runs.txt" {
            let text = fs::read_to_string(root.join(&path)).context(path)?;
            let is_run = |line: &&str| !line.is_empty() && !line.starts_with('#');
            lines.extend(text.lines().map(str::trim).filter(is_run).map(String::from));
        } else if let Some(program) = programs.iter().find(|&program| *program == name) {
            let names = entries(&root.join(&path))?;
            files.extend(names.iter().map(|name| (program, format!("{path}/{name}"))));
        } else if let Some(program) = programs.iter().find(|&program| name.starts_with(program)) {
            files.push((program, path));
        } else if path != "inputs/mine" {
            bail!("{path} belongs to no program: move it to {folder}/{{{}}}/", programs.join(","));
        }
    }
    files.retain(|(_, path)| !lines.iter().any(|line| words(line).any(|word| word == path)));
    let quoted = |path: &str| if path.contains(' ') { format!("\"{path}\"") } else { path.into() };
    let unlisted = files.iter().map(|(program, path)| format!("{program} {}", quoted(path)));
    Ok(unlisted.chain(lines).collect())
}

/// The sorted names in a folder, but for hidden ones. A missing folder is empty.
pub fn entries(folder: &Path) -> Result<Vec<String>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    let failure = || format!("cannot list {}", folder.display());
    for entry in fs::read_dir(folder).with_context(failure)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(files: &[(&str, &str)]) -> Result<Vec<String>> {
        let root = tempfile::tempdir()?;
        for (path, text) in files {
            let path = root.path().join("inputs").join(path);
            fs::create_dir_all(path.parent().unwrap())?;
            fs::write(path, text)?;
        }
        Ok(read(root.path())?.iter().map(|run| format!("{}: {}", run.name(), run.line)).collect())
    }

    #[test]
    fn a_file_or_a_line_adds_a_run() {
        let runs = plan(&[
            ("runs.txt", "# Why.\n\ncrab inputs/crab/a.txt -p 2\n"),
            ("crab/a.txt", ""),
            ("crab/b.txt", ""),
            ("mine/crab/day 7", ""),
            ("mine/crab.txt", ""),
        ]);
        assert_eq!(
            runs.unwrap(),
            [
                "crab-b-txt: crab inputs/crab/b.txt",
                "crab-a-txt-p-2: crab inputs/crab/a.txt -p 2",
                "crab-mine-crab-day-7: crab \"inputs/mine/crab/day 7\"",
                "crab-mine-crab-txt: crab inputs/mine/crab.txt",
            ]
        );
    }

    #[test]
    fn nothing_is_passed_over_in_silence() {
        for (file, complaint) in [
            (("mine/input.txt", ""), "belongs to no program"),
            (("runs.txt", "carb -p 1"), "starts no program"),
            (("runs.txt", "crab -p 1\ncrab -P 1"), "would share"),
        ] {
            let error = plan(&[("crab/a.txt", ""), file]).unwrap_err();
            assert!(error.to_string().contains(complaint), "{error}");
        }
    }
}
