//! From a file's bytes to its pattern.

use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::rule_files::{self, read_bytes};
use crate::{Format, InputError, Note, Pattern, ReadOptions, Rule, RuleFiles, World};

/// The pattern in a file of any format and encoding, gzipped or in a zip archive or neither. A rule
/// file that it names is looked for beside it, and in an installed Golly.
///
/// [`PatternFile`] has the options, and also gives the notes on what was skipped or dropped.
///
/// # Errors
/// If the file cannot be read, or has a fault. The error names the file and the line.
pub fn open(path: impl AsRef<Path>) -> Result<Pattern, InputError> {
    let path = path.as_ref();
    let read = PatternFile::open(path, &OpenOptions::default())
        .and_then(|file| file.read(&ReadOptions::default()));
    read.map(|(pattern, _)| pattern).map_err(|error| match error.other_file() {
        Some(_) => error,
        None => error.in_other_file(&path.to_string_lossy()),
    })
}

/// How to open a [`PatternFile`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenOptions {
    /// Which pattern to take, if the file is a zip archive that has several.
    pub member: Option<String>,
    /// More folders in which to look for rule files.
    pub rule_folders: Vec<PathBuf>,
    /// The most bytes in the file, packed or unpacked; by default 1 GiB.
    pub max_input: u64,
    /// The width and height to which an image is scaled down, in proportion. Images need the feature `images`.
    pub fit: Option<(u64, u64)>,
    /// Whether an image's light pixels live, and not its dark ones.
    pub inverts: bool,
}

impl OpenOptions {
    /// The rule files that can be reached without a pattern file: those in the current folder, in
    /// [these folders](OpenOptions::rule_folders), and in an installed Golly.
    pub fn rule_files(&self) -> RuleFiles {
        rule_files::search(None, None, &self.rule_folders)
    }
}

impl Default for OpenOptions {
    fn default() -> Self {
        Self {
            member: None,
            rule_folders: Vec::new(),
            max_input: 1 << 30,
            fit: None,
            inverts: false,
        }
    }
}

/// The text of a pattern file, and the rule files that it can reach.
#[derive(Clone, Debug)]
pub struct PatternFile {
    text: String,
    member: Option<String>,
    is_image: bool,
    rule_files: RuleFiles,
}

impl PatternFile {
    /// Reads a file, and unpacks and decodes it.
    ///
    /// # Errors
    /// If it cannot be read, and as for [`PatternFile::new`].
    pub fn open(path: &Path, options: &OpenOptions) -> Result<Self, InputError> {
        Self::new(read_bytes(path, options.max_input)?, Some(path), options)
    }

    /// Unpacks and decodes the bytes of a file. Without a `path` it lies in the current folder.
    ///
    /// # Errors
    /// If they are no text or image, are past the limit, or are an archive without one pattern to take.
    pub fn new(
        mut bytes: Vec<u8>,
        path: Option<&Path>,
        options: &OpenOptions,
    ) -> Result<Self, InputError> {
        let mut archive = None;
        if bytes.starts_with(Archive::SIGNATURE) {
            let archive = archive.insert(Archive::new(bytes, options.member.as_deref())?);
            bytes = archive.read(archive.pattern(), options.max_input)?;
        }
        #[cfg(feature = "images")]
        let board = super::image::read(&bytes, options)?;
        #[cfg(not(feature = "images"))]
        let board = None;
        Ok(Self {
            is_image: board.is_some(),
            text: board
                .map_or_else(|| text::decode(bytes, options.max_input, disk::transcode), Ok)?,
            member: archive.as_ref().map(|archive| archive.pattern().into()),
            rule_files: rule_files::search(archive, path, &options.rule_folders),
        })
    }

    /// The pattern's name in the archive, if the file is one.
    pub fn member(&self) -> Option<&str> {
        self.member.as_deref()
    }

    /// Each of its patterns as a file of its own. They may be whole files one after another, or lines that
    /// are each a name, an apgcode or RLE.
    pub fn split(self) -> Vec<Self> {
        let Some(texts) = super::split::split(&self.text) else { return vec![self] };
        let Self { member, rule_files, is_image, .. } = self;
        texts
            .into_iter()
            .map(|text| Self {
                text,
                member: member.clone(),
                is_image,
                rule_files: rule_files.clone(),
            })
            .collect()
    }

    /// Whether the file is an image, which is read as a torus of its size.
    pub fn is_image(&self) -> bool {
        self.is_image
    }

    /// Reads a rule, which may be one that this file carries or can reach, and the world of its
    /// suffix if it has one, as `B3/S23:T30,20` does.
    ///
    /// # Errors
    /// If the rule is unknown, or it or the world is malformed.
    pub fn rule(&self, text: &str) -> Result<(Rule, Option<World>), InputError> {
        let (name, grid) =
            text.split_once(':').map_or((text, None), |(name, grid)| (name, Some(grid)));
        let source =
            self.text.contains("@RULE").then(|| text::Source::new(&self.text).ok()).flatten();
        let rule = match source {
            Some(source) => {
                life_pattern::read_rule(name, &source, &self.rule_files).map_err(|(_, error)| error)
            }
            None => self.rule_files.rule(name),
        };
        Ok((rule?, grid.map(|grid| format!(":{grid}").parse()).transpose()?))
    }

    /// Calls [`Pattern::read`], with this file's rule files in place of those of the options.
    ///
    /// # Errors
    /// As for [`Pattern::read`].
    pub fn read(&self, options: &ReadOptions) -> Result<(Pattern, Vec<Note>), InputError> {
        let mut options = options.clone();
        options.rule_files = self.rule_files.clone();
        Pattern::read(&self.text, &options)
    }

    /// What would be gone for good if `pattern`, or a later generation of it, were saved over this file.
    pub fn loss(&self, pattern: &Pattern, format: Format, max_memory: u64) -> Option<&'static str> {
        let mut options = ReadOptions::default();
        options.max_memory = max_memory;
        let Ok((own, notes)) = self.read(&options) else { return Some("what it holds now") };
        let holds_all = matches!(format, Format::Rle | Format::Macrocell);
        let holds_words = holds_all || format == Format::Plaintext;
        let keeps_comments =
            own.comments.is_empty() || holds_words && pattern.has_comments_of(&own);
        // An edited pattern credits the original in a comment.
        let is_credited = |words: &String| {
            let mut saved = pattern.name.iter().chain(&pattern.author).chain(&pattern.comments);
            holds_words && saved.any(|saved| saved.contains(words))
        };
        let is_replaced = own.rule != Rule::LIFE && own.rule != pattern.rule
            || own.world != World::PLANE && own.world != pattern.world;
        if self.is_image {
            Some("the image")
        } else if self.member.is_some() || notes.iter().any(Note::is_partial) {
            Some("the part of it that was not read")
        } else if format.loss(&own).is_some() || holds_all && is_replaced {
            Some("its rule, its world or its states")
        } else if !own.name.iter().chain(&own.author).all(is_credited) || !keeps_comments {
            Some("its comments")
        } else if own.cells.population() > pattern.cells.population() {
            Some("some of its cells")
        } else {
            (!holds_all && own.generation.bits() > 0).then_some("its generation")
        }
    }
}
