//! The files that this process has read, so that no output replaces one.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::identity::FileId;
use crate::Exit;

static READ: Mutex<Vec<FileId>> = Mutex::new(Vec::new());

/// Notes that a file is read, or standard input for `-`.
pub fn note_input(path: &Path) {
    READ.lock().unwrap_or_else(PoisonError::into_inner).extend(FileId::of_input(path));
}

/// Checks the file that a flag names, once all inputs are open.
///
/// # Errors
/// If it is one of them.
pub fn check_not_input(flag: &str, path: &Path) -> Result<()> {
    let read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    if path == Path::new("-") || !read.contains(&FileId::of(path)) {
        return Ok(());
    }
    let name = text::quoted(&path.to_string_lossy());
    Err(Exit::Usage.because(format!("{flag} needs a file of its own, but {name} is also an input")))
}
