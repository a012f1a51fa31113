//! From a text to a rule: as a notation, as the name of a rule file, or as a well-known name.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::str::FromStr;
use std::sync::Arc;

use text::{Error, Setting, Source, quoted};

use crate::definitions::BuiltIn;
use crate::family::Family;
use crate::intern::Interned;
use crate::notation::{SyntaxError, foreign, without_blanks, wolfram};
use crate::{Rule, file, names};

/// The longest rule that Golly takes.
const MAX_LENGTH: usize = 2000;
/// The longest name of a rule file, which must leave room for its ending.
const MAX_NAME: usize = 200;

/// The text of a `.rule` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFile {
    /// Where it was found, for the message about a fault in it.
    pub path: String,
    /// Its contents.
    pub text: String,
    /// Whether a saved pattern should carry it, because it will not be found there again.
    pub is_embedded: bool,
}

impl RuleFile {
    /// The most bytes in one.
    pub const MAX_BYTES: u64 = file::MAX_BYTES;
}

type FindFile = dyn Fn(&str) -> Result<Option<RuleFile>, Error> + Send + Sync + RefUnwindSafe;

/// Where rule files come from. The library opens no file itself, so by default there are none.
#[derive(Clone, Default)]
pub struct RuleFiles(Option<Arc<FindFile>>);

impl RuleFiles {
    /// Rule files that `find` gives by their names, without `.rule`. A name never holds a slash, a
    /// backslash, a colon or a control character.
    pub fn new(
        find: impl Fn(&str) -> Result<Option<RuleFile>, Error> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self(Some(Arc::new(find)))
    }

    /// Reads a rule as [`str::parse`] does, or else from the file of that name. Such a file comes
    /// before a well-known name, as it would in Golly.
    ///
    /// # Errors
    /// If there is no such rule, or its file has a fault.
    pub fn rule(&self, text: &str) -> Result<Rule, Error> {
        self.read(text, None).map_err(|(_, error)| error)
    }

    /// Reads a rule as [`rule`](Self::rule) does, but prefers a file that is embedded in `pattern`. An
    /// error comes with the offset of the wrong byte in `text`, unless it has a place in a rule file.
    #[doc(hidden)]
    pub fn read(&self, text: &str, pattern: Option<&Source<'_>>) -> Result<Rule, (usize, Error)> {
        if text.len() > MAX_LENGTH {
            let cause = format!("the rule {} is over {MAX_LENGTH} characters long", quoted(text));
            return Err((0, Error::new(cause)));
        }
        let plain = without_blanks(text);
        let (named, fault) = match Family::read(text) {
            // To Golly these are rule files like any other, which a user may have.
            Some(Ok(family @ Family::BuiltIn(BuiltIn::WireWorld))) => (Some(family), None),
            Some(Ok(family)) if wolfram::is_in_words(&plain) => (Some(family), None),
            Some(Ok(family)) => return Ok(Rule(family)),
            read => (names::find(text), read.and_then(Result::err)),
        };
        let from_file = self.read_file(text.trim(), pattern, named.is_some());
        let family = from_file.map_err(|error| (0, error))?.map(Family::File).or(named);
        family.map(Rule).ok_or_else(|| unknown(text, &plain, fault))
    }

    /// The rule file of this name, if there is one. If the name `is_known` without any file, then a
    /// file that has only colours is passed over.
    fn read_file(
        &self,
        name: &str,
        pattern: Option<&Source<'_>>,
        is_known: bool,
    ) -> Result<Option<Interned<file::Definition>>, Error> {
        if name.is_empty() || name.contains(|c: char| c.is_control() || c == ':') {
            return Ok(None);
        }
        // `Worm-1` takes its colours from `Worm-shared` if it has none.
        let shared = name.rsplit_once('-').map(|(family, _)| format!("{family}-shared"));
        let shared = || shared.and_then(|name| self.find(&name).ok()?).map(|file| file.text);
        if let Some(source) = pattern
            && let Some(body) = file::embedded(source.as_str(), name)
            && (file::has_transitions(body) || !is_known)
        {
            return file::read(name, source, body, true, shared).map(Some);
        }
        let Some(RuleFile { path, text, is_embedded }) = self.find(name)? else { return Ok(None) };
        let read = Source::new(&text).and_then(|source| match source.as_str() {
            body if is_known && !file::has_transitions(body) => Ok(None),
            body => file::read(name, &source, body, is_embedded, shared).map(Some),
        });
        read.map_err(|error| error.in_other_file(&path))
    }

    fn find(&self, name: &str) -> Result<Option<RuleFile>, Error> {
        let find = self.0.as_ref().filter(|_| name.len() <= MAX_NAME);
        find.map_or(Ok(None), |find| find(&file_name(name)))
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        RuleFiles::default().rule(text)
    }
}

fn file_name(rule: &str) -> String {
    rule.replace(['/', '\\'], "_")
}

/// The likeliest reason why a text is no rule. The `fault` is in the `plain` text, without blanks.
fn unknown(text: &str, plain: &str, fault: Option<SyntaxError>) -> (usize, Error) {
    if let Some(path) = plain.strip_suffix(".rule") {
        let name = quoted(path.rsplit(['/', '\\']).next().unwrap_or(path));
        let message = format!("the rule {} is a file: write only its name, {name}", quoted(text));
        return (0, Error::new(message).blaming(Setting::RuleFiles));
    }
    let (rule, is_pair) = (quoted(text), plain.contains('|'));
    if let Some(cause) = foreign::refusal(plain).filter(|_| !is_pair) {
        return (0, Error::new(format!("the rule {rule} cannot be used: {cause}")));
    }
    let is_notation = is_pair || plain.contains('/') || wolfram::is_meant(plain);
    let nearest = names::nearest(text).filter(|_| !is_notation);
    // `3-State-Loop` only starts like a notation.
    let has_word = |part: &str| part.starts_with(char::is_uppercase) && text::has_word(part);
    let is_name = !plain.contains(['/', ',', '|']) && plain.split(['-', '_']).skip(1).any(has_word);
    if let Some(SyntaxError { offset, cause, is_limit }) =
        fault.filter(|_| nearest.is_none() && !is_name)
    {
        let mut kept = text.char_indices().filter(|&(_, c)| !c.is_whitespace());
        let offset = kept.nth(plain[..offset].chars().count()).map_or(text.len(), |(at, _)| at);
        let character = text[..offset].chars().count() + 1;
        let message = format!("the rule {rule} is wrong at character {character}: {cause}");
        return (offset, if is_limit { Error::limit(message) } else { Error::new(message) });
    }
    let file = quoted(&format!("{}.rule", file_name(text.trim())));
    let state = match (foreign::family_of_name(plain), nearest) {
        (Some(family), _) => format!("a {family} rule, which life does not run"),
        (_, Some(name)) => format!("unknown (the nearest name is `{name}`)"),
        _ => "unknown".into(),
    };
    let message = format!("the rule {rule} is {state}, and no file {file} was found");
    (0, Error::new(message).blaming(Setting::RuleFiles))
}

/// Two sources of files are equal if one is a clone of the other, or neither has any files.
impl PartialEq for RuleFiles {
    fn eq(&self, other: &Self) -> bool {
        let address = |files: &Self| files.0.as_ref().map(|find| Arc::as_ptr(find).addr());
        address(self) == address(other)
    }
}

impl Eq for RuleFiles {}

impl fmt::Debug for RuleFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleFiles").finish_non_exhaustive()
    }
}
