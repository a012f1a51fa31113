//! Numbers of any size in JSON.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A whole number with every digit, however many.
pub struct Exact<T>(pub T);

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        exact(&self.0, serializer)
    }
}

/// Writes a field as an [`Exact`].
///
/// # Errors
/// If the serializer fails.
pub fn exact<S: Serializer>(number: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    let digits = RawValue::from_string(number.to_string());
    digits.map_err(serde::ser::Error::custom)?.serialize(serializer)
}
