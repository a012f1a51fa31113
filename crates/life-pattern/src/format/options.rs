//! What a caller may put in place of what a file says.

use life_rule::RuleFiles;

use crate::{Rule, WorldChoice};

/// What to put in place of what a file says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A rule in place of the file's, which may then be unknown. One of two states drops the marks
    /// of a History or a Super pattern.
    pub rule: Option<Rule>,
    /// Where to find a rule file that the pattern names, and does not carry.
    pub rule_files: RuleFiles,
    /// A world in place of the file's.
    pub world: Option<WorldChoice>,
    /// The cells may take half of this many bytes; by default 1 GiB.
    pub max_memory: u64,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { rule: None, rule_files: RuleFiles::default(), world: None, max_memory: 1 << 30 }
    }
}
