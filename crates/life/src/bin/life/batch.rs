//! Many inputs in one command.

use std::path::{Path, PathBuf};

use anyhow::Result;
use disk::FileId;
use rustc_hash::{FxHashMap, FxHashSet};
use shell::{Common, Exit};
use text::{plural, printable, quoted};

use crate::exit;
use crate::load::Piped;
use crate::source::Source;

/// The inputs that were named: the source's, and then the others.
pub fn inputs<'a>(source: &'a Source, more: &'a [PathBuf]) -> Vec<&'a Path> {
    source.input.iter().chain(more).map(PathBuf::as_path).collect()
}

/// Does the `job` for each pattern: that of the source, those in `more` files, and each of many on standard
/// input. The job gets a name if there are several. If it `takes_one`, standard input is one file like any other.
pub fn for_all(
    source: &Source,
    more: &[PathBuf],
    takes_one: bool,
    common: &Common,
    mut job: impl FnMut(&Source, Option<&str>) -> Result<()>,
) -> Result<()> {
    let mut sources = Vec::new();
    for input in inputs(source, more) {
        if input == "-" && !takes_one {
            sources
                .extend(source.read_piped(common)?.into_iter().map(|piped| (input, Some(piped))));
        } else {
            sources.push((input, None));
        }
    }
    if sources.len() <= 1 {
        return job(
            &Source { piped: sources.pop().and_then(|(_, piped)| piped), ..source.clone() },
            None,
        );
    }
    each(source, sources, false, |_, source, name| job(source, Some(name)))
}

/// Does the `job` for each input, which gets its index and its name. One that fails is reported and
/// passed over. If the jobs `save` files, they go on after nobody reads the reports any more.
pub fn each(
    source: &Source,
    inputs: Vec<(&Path, Option<Piped>)>,
    saves: bool,
    mut job: impl FnMut(usize, &Source, &str) -> Result<()>,
) -> Result<()> {
    let (mut source, mut failures, count) = (source.clone(), 0usize, inputs.len());
    let noun = if inputs.iter().any(|(_, piped)| piped.is_some()) { "pattern" } else { "file" };
    for (index, (input, piped)) in inputs.into_iter().enumerate() {
        let numbered = piped.as_ref().map(|piped| &piped.name).filter(|name| name.contains('#'));
        let name = numbered.cloned().unwrap_or_else(|| input.to_string_lossy().into_owned());
        (source.input, source.piped) = (Some(input.into()), piped);
        if let Err(error) = job(index, &source, &name)
            && !(saves && shell::is_closed_pipe(&error))
        {
            let (error, name) = (exit::with_code(error), printable(&name).into_owned());
            let is_named = format!("{error:#}").contains(&name);
            shell::pass_over(if is_named { error } else { error.context(name) })?;
            failures += 1;
        }
    }
    match failures {
        0 => Ok(()),
        _ => Err(Exit::Input.because(format!("{failures} of {} failed", plural(count, noun)))),
    }
}

/// Where in `folder` each input's result goes: under its own name, with this ending.
///
/// # Errors
/// If two would go to one file, or one would replace another input. Unless it `is_forced`, also if one
/// would replace its own input, or any file in a folder that holds an input.
pub fn outputs(
    source: &Source,
    inputs: &[&Path],
    folder: &Path,
    ending: &str,
    is_forced: bool,
) -> Result<Vec<PathBuf>> {
    let shown = |path: &Path| quoted(&path.to_string_lossy());
    let refuse = |cause: String| Err(Exit::Usage.because(format!("--out-dir: {cause}")));
    let read: FxHashMap<_, _> = inputs.iter().map(|&input| (FileId::of(input), input)).collect();
    let parts =
        source.add.iter().map(|part| Path::new(&part.pattern)).chain(source.shape.as_deref());
    let holds_input =
        holds_any(folder, parts.filter(|path| path.is_file()).chain(inputs.iter().copied()));
    let (mut written, mut outputs) = (FxHashMap::default(), Vec::new());
    for &input in inputs {
        let is_gzipped = input.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
        let unpacked = if is_gzipped { input.with_extension("") } else { input.into() };
        let Some(stem) = unpacked.file_stem().filter(|&stem| stem != "-") else {
            return refuse(format!("{} has no name to give its result", shown(input)));
        };
        let output = folder.join(stem).with_added_extension(ending);
        let file = FileId::of(&output);
        let replaced_input = read.get(&file);
        if let Some(other) = replaced_input.filter(|&&other| other != input) {
            return refuse(format!("a result would replace the input {}", shown(other)));
        }
        if !is_forced && (replaced_input.is_some() || holds_input && disk::would_replace(&output)) {
            let what = if replaced_input.is_some() { "the input " } else { "" };
            let output = shown(&output);
            return refuse(format!(
                "a result would replace {what}{output}; name another folder, or add --force"
            ));
        }
        if let Some(other) = written.insert(file, input) {
            let (other, input, output) = (shown(other), shown(input), shown(&output));
            return refuse(format!("{other} and {input} would both be saved as {output}"));
        }
        outputs.push(output);
    }
    Ok(outputs)
}

/// Whether any of these files, or of the links to them, lies in the folder.
fn holds_any<'a>(folder: &Path, files: impl Iterator<Item = &'a Path>) -> bool {
    let names = files.flat_map(|file| [std::path::absolute(file), file.canonicalize()]).flatten();
    let folders: FxHashSet<PathBuf> =
        names.filter_map(|name| Some(name.parent()?.into())).collect();
    folder.canonicalize().is_ok_and(|folder| {
        folders.iter().any(|other| other.canonicalize().is_ok_and(|other| other == folder))
    })
}
