//! Pattern files: one module for each format, and what they share.
//!
//! Reading has three steps. [`detect`] picks a reader by content, and [`size_line`] tries again below
//! any numbers on top that may be a size. The reader fills in a [`Draft`] with what the file says, and
//! moves no cell. Then the [`ReadOptions`] are applied, and the pattern is placed in its world.

// The formats.
mod apgcode;
mod life105;
mod life106;
mod macrocell;
mod matrix;
mod mcell;
mod plaintext;
mod rle;
mod symbols;

// The parts that several of them have.
mod bare_script;
mod coordinates;
mod embedded;
mod paste;
mod picture;
mod remarks;
mod runs;
mod shape;
mod short_runs;
mod size_line;
mod states;
mod tags;
mod titles;

// Reading and writing as a whole.
mod detect;
mod draft;
mod in_memory;
mod limits;
mod options;
mod write;

use text::{Error, InputKind, Note, Source};

use crate::{Pattern, script};
use draft::Draft;
pub use embedded::read_rule;
pub use options::ReadOptions;
pub use write::Format;

impl Pattern {
    /// Reads RLE, plaintext, dblife, Life 1.05 or 1.06, macrocell, MCell, an apgcode, coordinates or
    /// a matrix of 0 and 1, whichever the text is. The notes tell what was skipped or dropped: see
    /// [`Note::is_partial`].
    ///
    /// # Errors
    /// If the text is none of these, has an unknown rule, or is past a limit.
    pub fn read(text: &str, options: &ReadOptions) -> Result<(Self, Vec<Note>), Error> {
        let source = Source::new(text)?;
        source.refuse_saved_output()?;
        let (dropped_words, commented) =
            (source.dropped_words(), bare_script::commented(source.as_str()));
        let source = commented.as_deref().map(Source::new).transpose()?.unwrap_or(source);
        let plain = detect::read(&source, source.as_str(), options);
        let mut draft = size_line::reconsider(plain, &source, options)
            .map_err(|error| source.or_other_kind(InputKind::Life, error))?;
        titles::check_no_rule(&draft)?;
        shape::read_comments(&mut draft)?;
        draft.note_unused_rule();
        draft.notes.extend(dropped_words);
        draft.notes.extend(script::note_mistyping(&draft.pattern.comments));
        if draft.pattern.has_script() {
            paste::run(&mut draft)?;
        }

        let max_blocks = draft.builder().limit();
        let Draft { mut pattern, extent, mut notes, .. } = draft;
        pattern.rule = options.rule.unwrap_or(pattern.rule);
        if let Some(world) = pattern.world.widened_for(pattern.rule) {
            let cause = "a side is at least twice the rule's range";
            let warning = format!("the grid is {world} and not {}: {cause}", pattern.world);
            notes.extend(options.world.is_none().then(|| Note::warning(warning)));
            pattern.world = world;
        }
        notes.extend(pattern.place(extent, options.world.as_ref(), max_blocks)?.map(Note::partial));
        // A file that names both a Wolfram rule and a grid of one row means what it does in Golly.
        let tube = pattern.world.with_time_axis(pattern.rule);
        if options.rule.is_some() || options.world.is_some() {
            pattern.world = tube;
        } else if tube != pattern.world {
            notes.push(Note::new(format!(
                "the file's grid has one row, so time cannot run down the page; it can in the world {tube}"
            )));
        }
        Ok((pattern, notes))
    }
}

impl std::str::FromStr for Pattern {
    type Err = Error;

    /// [`Pattern::read`] with no options, and without the notes.
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(text, &ReadOptions::default())?.0)
    }
}
