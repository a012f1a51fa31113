//! What is wrong with a rule's text.

/// A cause, and the offset of the byte at which it shows.
#[derive(Debug)]
pub struct SyntaxError {
    pub offset: usize,
    pub cause: String,
    /// Whether the rule is well formed, but past a limit.
    pub is_limit: bool,
}

impl SyntaxError {
    pub fn new(offset: usize, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into(), is_limit: false }
    }

    /// The fault of a rule that is well formed, but past a limit.
    #[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
    pub fn limit(error: text::Error) -> Self {
        Self { is_limit: true, ..Self::new(0, error.message()) }
    }

    /// The fault of finding the character at `offset` in `text` where `wanted` should be.
    pub fn expected(wanted: &str, text: &str, offset: usize) -> Self {
        let found = text[offset..].chars().next().map(|found| text::quoted(&found.to_string()));
        Self::new(
            offset,
            format!("expected {wanted}, found {}", found.as_deref().unwrap_or("the end")),
        )
    }
}
