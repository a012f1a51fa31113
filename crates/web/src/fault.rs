//! Why something could not be done.

use crate::protocol::Event;

/// An error in the command line's words.
#[derive(Debug)]
pub struct Fault(String);

impl Fault {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn in_file(name: &str, error: &text::Error) -> Self {
        Self(error.in_file(name))
    }

    /// A page has no flags, so the advice to raise a limit with one is left off.
    pub fn into_text(self) -> String {
        let mut text = self.0;
        let end = text.find('\n').unwrap_or(text.len());
        if let Some(advice) = text[..end].rfind("; --max-") {
            text.replace_range(advice..end, "");
        }
        text
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl From<Fault> for Event {
    fn from(fault: Fault) -> Self {
        Self::Error { text: fault.into_text() }
    }
}
