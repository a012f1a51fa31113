//! A pattern as text, within a limit.

use std::io::{self, Write};

use life::{Error, Format, Pattern};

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
