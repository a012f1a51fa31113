//! Where the program looks for a rule file.

use std::fs::File;
use std::io::Read;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::{env, iter};

use life::{InputError, Rule, RuleFile, RuleFiles};

use crate::archive::Archive;

/// Where packages put Golly.
const GOLLY_HOMES: [&str; 4] =
    ["/usr/share/golly", "/usr/local/share/golly", "/opt/golly", "/Applications/Golly"];

/// The rule files in an archive, beside an input, in these folders and in an installed Golly, in that
/// order. Each may have `limit` bytes.
pub fn search(
    archive: Option<Archive>,
    input: Option<&Path>,
    folders: &[PathBuf],
    limit: u64,
) -> RuleFiles {
    // Standard input and a built-in pattern lie in the current folder.
    let beside = input.and_then(Path::parent).unwrap_or(Path::new(""));
    let folders: Vec<PathBuf> = iter::once(beside.into()).chain(folders.iter().cloned()).collect();
    // An archive is only ever read.
    let archive = AssertUnwindSafe(archive);
    RuleFiles::new(move |name| {
        let file_name = format!("{name}.rule");
        if let Some((archive, member)) =
            archive.as_ref().and_then(|zip| Some((zip, zip.find(&file_name)?)))
        {
            return decode(archive.read(&member), member, limit, true).map(Some);
        }
        // A rule that we know by name must not depend on whether Golly is installed. A file that
        // takes such a name is embedded, or else a saved pattern could change its rule unseen.
        let is_known = name.parse::<Rule>().is_ok();
        let golly = golly_folders().filter(|_| !is_known);
        let mut paths = folders.iter().cloned().chain(golly).map(|folder| folder.join(&file_name));
        let found = paths.find(|path| path.is_file());
        found
            .map(|path| decode(read(&path, limit), path.display().to_string(), limit, is_known))
            .transpose()
    })
}

/// The user's own rules for Golly, and then those that come with it.
fn golly_folders() -> impl Iterator<Item = PathBuf> {
    let own = [".golly", "Library/Application Support/Golly", "AppData/Roaming/Golly"];
    let homes: Vec<PathBuf> = match env::var_os("GOLLY_DIR") {
        Some(home) => vec![home.into()],
        None => (env::home_dir().into_iter().flat_map(|home| own.map(|folder| home.join(folder))))
            .chain(GOLLY_HOMES.map(PathBuf::from))
            .collect(),
    };
    homes.into_iter().map(|home| home.join("Rules"))
}

fn read(path: &Path, limit: u64) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| InputError::new(format!("it cannot be read: {error}")))
}

fn decode(
    bytes: Result<Vec<u8>, InputError>,
    path: String,
    limit: u64,
    is_embedded: bool,
) -> Result<RuleFile, InputError> {
    let text = bytes.and_then(|bytes| text::decode(bytes, limit, shell::transcode));
    Ok(RuleFile { text: text.map_err(|error| error.in_other_file(&path))?, path, is_embedded })
}
