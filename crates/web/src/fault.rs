//! Why something could not be done.

use crate::protocol::Event;

/// An error in words for the page.
#[derive(Debug)]
pub struct Fault(String);

impl Fault {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn in_file(name: &str, error: &text::Error) -> Self {
        Self(error.in_file(name))
    }

    pub fn into_text(self) -> String {
        self.0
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
