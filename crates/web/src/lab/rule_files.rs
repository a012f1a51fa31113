//! The rule files that have been opened. A pattern that uses one embeds it, and so keeps it through a
//! reload, a save or a link.

use std::collections::BTreeMap;
use std::sync::Arc;

use life::{Rule, RuleFile, RuleFiles};
use text::{Error, Source};

#[derive(Default)]
pub struct OpenedRules(Arc<BTreeMap<String, RuleFile>>);

impl OpenedRules {
    /// Keeps a text if it is a rule file, and returns its rule.
    pub fn add(&mut self, path: &str, text: &str) -> Result<Option<Rule>, Error> {
        let source = Source::new(text)?;
        let first = source.lines().find(|line| !line.starts_with('#')).unwrap_or_default();
        // Golly goes by a file's name, but pasted text has none.
        let Some(name) = path.strip_suffix(".rule").or(first.strip_prefix("@RULE")).map(str::trim)
        else {
            return Ok(None);
        };
        let mut files = Arc::clone(&self.0);
        let file = RuleFile { path: path.into(), text: text.into(), is_embedded: true };
        Arc::make_mut(&mut files).insert(name.into(), file);
        let added = Self(files);
        let rule = added.files().rule(name)?;
        *self = added;
        Ok(Some(rule))
    }

    pub fn files(&self) -> RuleFiles {
        let files = Arc::clone(&self.0);
        RuleFiles::new(move |name| Ok(files.get(name).cloned()))
    }
}
