//! A pattern as a file or as text, within a limit.

use std::io::{self, Write};

use life::{Error, Format, Pattern};

use crate::limits::MAX_INPUT;
use crate::protocol::Event;

/// A file that the page can open again.
pub fn file(pattern: &Pattern, format: Format, ending: &str) -> Result<Event, Error> {
    let bytes = write(pattern, format, MAX_INPUT as usize)?.into();
    Ok(Event::File { name: name(pattern, ending), bytes })
}

/// A file's name, after the pattern's.
pub fn name(pattern: &Pattern, ending: &str) -> String {
    let name = pattern.name.as_deref().unwrap_or_default().to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
    format!("{}.{ending}", if stem.is_empty() { "pattern" } else { &stem })
}

/// Writes at most `limit` bytes. A few kilobytes of macrocell can be gigabytes of RLE.
pub fn write(pattern: &Pattern, format: Format, limit: usize) -> Result<String, Error> {
    let mut out = Bounded { bytes: Vec::new(), limit };
    match format.write(pattern, &mut out) {
        Ok(()) => Ok(String::from_utf8_lossy(&out.bytes).into()),
        Err(Error::Io(_)) => Err(Error::TooLarge(format!(
            "in this format the pattern is over the limit of {} bytes",
            text::grouped(limit)
        ))),
        Err(error) => Err(error),
    }
}

struct Bounded {
    bytes: Vec<u8>,
    limit: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = self.limit - self.bytes.len();
        self.bytes.write(&bytes[..bytes.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
