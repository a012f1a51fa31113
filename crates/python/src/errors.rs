//! The library's errors as exceptions, and its notes as warnings.

use std::io;

use life::{InputError, InputErrorKind, Note};
use pyo3::exceptions::{PyMemoryError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Error>;

/// An exception, which `?` can make of the library's errors too.
pub struct Error(PyErr);

impl Error {
    pub fn value(message: impl Into<String>) -> Self {
        Self(PyValueError::new_err(message.into()))
    }

    /// A fault in an input of this name, with its line and a mark under the place.
    pub fn in_file(error: &InputError, name: &str) -> Self {
        Self::of_kind(error.kind(), error.in_file(name))
    }

    fn of_kind(kind: InputErrorKind, message: String) -> Self {
        match kind {
            InputErrorKind::Limit => Self(PyMemoryError::new_err(message)),
            _ => Self::value(message),
        }
    }
}

impl From<life::Error> for Error {
    fn from(error: life::Error) -> Self {
        match error {
            life::Error::Io(cause) => cause.into(),
            life::Error::Memory(_) => {
                Self(PyMemoryError::new_err(format!("{error}; max_memory= raises it")))
            }
            other => InputError::from(other).into(),
        }
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::of_kind(error.kind(), error.to_string())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

/// Issues a warning for each note on the input or the file of this name.
pub fn warn(py: Python<'_>, name: &str, notes: impl IntoIterator<Item = Note>) -> PyResult<()> {
    for note in notes {
        let arguments = (note.in_file(name), py.get_type::<PyUserWarning>());
        py.import("warnings")?.call_method1("warn", arguments)?;
    }
    Ok(())
}
