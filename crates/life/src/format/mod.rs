//! Pattern files: one module for each format, and what they share.
//!
//! [`detect`] picks a reader by content. A reader fills in a [`Draft`], which then puts the cells
//! where the file and the [`ReadOptions`] say.

mod apgcode;
mod detect;
mod draft;
mod life105;
mod life106;
mod macrocell;
mod matrix;
mod plaintext;
mod remarks;
mod rle;
pub(crate) mod runs;
mod short_runs;

use std::io::Write;

use text::{Note, Source};

use crate::cells::Listing;
use crate::{Error, InputError, Pattern, Rule, World, WorldChoice};
use draft::Draft;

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

impl Pattern {
    /// Reads RLE, plaintext, dblife, Life 1.05 or 1.06, macrocell, an apgcode or a matrix of 0 and
    /// 1, whichever the text is. The notes tell what was skipped or dropped.
    ///
    /// # Errors
    /// If the text is none of these, has a rule of another family, or is past a limit.
    pub fn read(text: &str, options: &ReadOptions) -> Result<(Self, Vec<Note>), InputError> {
        let source = Source::new(text)?;
        let mut draft = Draft::new(&source, options);
        detect::reader(&source)?(&mut draft)?;
        draft.finish()
    }
}

impl std::str::FromStr for Pattern {
    type Err = InputError;

    /// [`Pattern::read`] with no options, and without the notes.
    fn from_str(text: &str) -> Result<Self, InputError> {
        Ok(Self::read(text, &ReadOptions::default())?.0)
    }
}

/// A format that patterns can be saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `.rle`: holds everything, up to a billion cells.
    Rle,
    /// `.cells`: a picture with its name and comments, up to a billion cells in area.
    Plaintext,
    /// `.lif`: a list of coordinates, up to 50 million of them.
    Life106,
    /// `.mc`: holds everything, at any size.
    Macrocell,
}

impl Format {
    /// The format that a file's ending names, such as `rle`.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }

    /// A warning, if this format cannot hold the pattern's rule or world.
    pub fn loss(self, pattern: &Pattern) -> Option<Note> {
        let rule = (pattern.rule != Rule::LIFE).then(|| format!("the rule ({})", pattern.rule));
        let world =
            (pattern.world != World::PLANE).then(|| format!("the world ({})", pattern.world));
        let lost: Vec<String> = rule.into_iter().chain(world).collect();
        (matches!(self, Self::Plaintext | Self::Life106) && !lost.is_empty()).then(|| {
            Note::warning(format!(
                "this format cannot hold {}; .rle and .mc can",
                lost.join(" or ")
            ))
        })
    }

    /// Writes a pattern.
    ///
    /// # Errors
    /// If it is too large for this format, before anything is written; or if `out` fails.
    pub fn write(self, pattern: &Pattern, out: &mut dyn Write) -> Result<(), Error> {
        match self {
            Self::Rle => rle::write(pattern, out),
            Self::Plaintext => plaintext::write(pattern, out),
            Self::Life106 => life106::write(pattern, out),
            Self::Macrocell => macrocell::write(pattern, out),
        }
    }
}

/// The cells, for a format that spells them out and can take `limit` of `what` it has `size` of.
fn spell_out<'a>(
    pattern: &'a Pattern,
    size: &num_bigint::BigUint,
    limit: u64,
    what: &str,
) -> Result<Listing<'a>, Error> {
    let too_many =
        || Error::TooLarge(format!("the pattern has over {} {what}", text::grouped(limit)));
    let listing = if *size > limit.into() { Err(too_many()) } else { pattern.cells.listing() };
    listing.map_err(too_large_to_spell)
}

fn too_large_to_spell(cause: impl std::fmt::Display) -> Error {
    Error::TooLarge(format!(
        "{cause}, which is past the limit of this format; save it as macrocell (.mc)"
    ))
}
