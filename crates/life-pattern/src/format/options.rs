//! What a caller may put in place of what a file says.

use crate::{Rule, WorldChoice};

/// What to put in place of what a file says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A rule in place of the file's, which may then be one that cannot be run.
    pub rule: Option<Rule>,
    /// A world in place of the file's.
    pub world: Option<WorldChoice>,
    /// The cells may take half of this many bytes; by default 1 GiB.
    pub max_memory: u64,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { rule: None, world: None, max_memory: 1 << 30 }
    }
}
