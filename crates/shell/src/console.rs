//! Results go to standard output or replace a file; all else goes to standard error.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::stream::RawStream;
use anstyle::AnsiColor;
use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

/// Lets `write` print a result. It may use colours if its second argument is true.
///
/// # Errors
/// If `write` fails, or standard output does.
pub fn print(write: impl FnOnce(&mut dyn Write, bool) -> Result<()>) -> Result<()> {
    let stdout = io::stdout();
    let in_colour = shows_colour(&stdout);
    buffered(stdout.lock(), |out| write(out, in_colour))
}

/// Lets `write` fill a file, which replaces any old one only when it is whole. A symbolic link is
/// followed, a pipe or a device is written directly, and `-` is standard output.
///
/// # Errors
/// If `write` fails, or the file cannot be written. An old file is then as it was.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if path == Path::new("-") {
        return print(|out, _| write(out));
    }
    let written = if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        File::create(path).map_err(Into::into).and_then(|file| buffered(file, write))
    } else {
        replace(path, write)
    };
    written.with_context(|| cannot_write(path))
}

/// Finds out, before a long run, whether [`write_file`] could begin. It changes nothing.
///
/// # Errors
/// If the path is a folder, or its folder is missing or closed to us.
pub fn check_writable(path: &Path) -> Result<()> {
    let trial = match fs::metadata(path) {
        _ if path == Path::new("-") => Ok(()),
        Ok(metadata) if metadata.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(metadata) if !metadata.is_file() => Ok(()),
        _ => link_target(path).and_then(AtomicWriteFile::open).and_then(AtomicWriteFile::discard),
    };
    trial.with_context(|| cannot_write(path))
}

/// The opening of the message for a write that failed.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", text::printable(&path.to_string_lossy()))
}

/// Tells the user something, on standard error.
pub fn note(message: &str) {
    report("note", AnsiColor::Cyan, message);
}

/// Tells the user that something may have been lost, on standard error.
pub fn warn(message: &str) {
    report("warning", AnsiColor::Yellow, message);
}

pub(crate) fn report(label: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    let lines: Vec<_> = message.lines().map(text::printable).collect();
    // If standard error is closed, there is nowhere to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", lines.join("\n"));
}

fn shows_colour(stream: &impl RawStream) -> bool {
    anstream::AutoStream::choice(stream) != anstream::ColorChoice::Never
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut file = AtomicWriteFile::open(link_target(path)?)?;
    buffered(&mut file, write)?;
    Ok(file.commit()?)
}

/// Where `path` leads, whether or not a file is there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn buffered(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, sink);
    write(&mut out)?;
    Ok(out.flush()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "precious").unwrap();
        let result = write_file(&path, |out| {
            out.write_all(&vec![b'x'; 1 << 20])?;
            anyhow::bail!("no more")
        });
        assert!(result.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("target", &link).unwrap();
        write_file(&link, |out| Ok(out.write_all(b"new")?)).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(folder.path().join("target")).unwrap(), "new");
    }
}
