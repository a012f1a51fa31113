//! The cells that a LifeViewer script adds at generation 0, with `RLE` and `PASTE`.
//!
//! ```text
//! [[ RLE glider bo$2bo$3o! PASTE glider 0 0 PASTE glider 10 0 FLIPX ]]
//! ```
//!
//! A `PASTE` that has been carried out is moved outside the brackets. Its words are kept, and no later
//! reader of a saved file pastes it again.

use std::collections::HashMap;

use grid::Point;
use text::{Error, Note, grouped, quoted};

use super::draft::Draft;
use super::runs;
use crate::cells::Builder;
use crate::script::commands::{Command, Edits, MAX_WORDS, Word, commands, words};
use crate::script::{Anchor, offset};
use crate::{Cells, Position, Turn};

/// The most squares of 64×64 cells that the snippets and the pastes of a script may touch, all added up.
const MAX_BLOCKS: u64 = 1 << 16;
/// The most memory for reading one snippet, which is enough for those squares.
const MAX_MEMORY: u64 = 128 << 20;

const TRANSFORMS: [(&str, &[Turn]); 8] = [
    ("IDENTITY", &[]),
    ("FLIP", &[Turn::Rotate180]),
    ("FLIPX", &[Turn::FlipX]),
    ("FLIPY", &[Turn::FlipY]),
    ("SWAPXY", &[Turn::Rotate90, Turn::FlipX]),
    ("SWAPXYFLIP", &[Turn::Rotate90, Turn::FlipY]),
    ("RCW", &[Turn::Rotate90]),
    ("RCCW", &[Turn::Rotate270]),
];

/// Anchors the draft's script, puts its cells in its own grid, and adds what the script pastes.
pub fn run(draft: &mut Draft<'_>) -> Result<(), Error> {
    let pattern = &mut draft.pattern;
    let own_corner = pattern.cells.bounds().filter(|_| draft.extent.has_position);
    let corner = own_corner.map_or_else(Position::default, |bounds| bounds.corner);
    let anchor = Anchor::new(pattern, &corner);
    let origin = anchor.paste_origin;
    pattern.anchor = Some(anchor.into());
    pattern.enter_own_grid(&mut draft.extent);

    let (pattern, words) = (&draft.pattern, words(&draft.pattern.comments));
    let [dx, dy] = offset(commands(&words), &pattern.world).map(|cells| cells as i64);
    let origin = origin - Point::new(dx, dy);
    let mut paster = Paster::new(draft);
    let (mut edits, mut first_skipped, mut skipped) = (Edits::default(), None, 0usize);
    for command in commands(&words) {
        match paster.take(command) {
            Ok(()) if command.name() == "PASTE" => edits.disable(command),
            Ok(()) => {}
            Err(cause) => {
                skipped += 1;
                first_skipped.get_or_insert((command, cause));
            }
        }
    }
    let mut notes = Vec::from_iter(first_skipped.map(|(command, cause)| {
        let others = if skipped > 1 { format!(" and {} more", grouped(skipped - 1)) } else { String::new() };
        let name = quoted(command.name());
        let note = format!("passed over the script's {name}{others}, so the cells may differ from LifeViewer's: {cause}");
        let (text, comment) = (draft.source.as_str(), &pattern.comments[command.0[0].place.start.0]);
        text.find(comment).map_or_else(|| Note::new(&note), |at| draft.source.note(&text[at..], &note))
    }));
    if words.len() == MAX_WORDS {
        notes.push(Note::new(format!(
            "read only the first {} words of the script",
            grouped(MAX_WORDS)
        )));
    }
    let added = union(&paster.parts)?.moved(&origin.into());
    let inside = pattern.world.clip(&added)?;
    if inside != added {
        notes.push(Note::new("the script pastes some cells outside the world").partial());
    }
    if !inside.is_empty() {
        draft.pattern.cells = inside.with(&pattern.cells)?;
        // The size that the file declares is that of the cells without these.
        draft.extent.size = None;
    }
    edits.apply(&mut draft.pattern.comments);
    draft.notes.extend(notes);
    Ok(())
}

struct Paster<'a> {
    draft: &'a Draft<'a>,
    snippets: HashMap<&'a str, Cells>,
    parts: Vec<Cells>,
    /// How many squares the snippets and pastes have touched.
    blocks: u64,
    /// Whether `PASTET` has set any time but generation 0 alone.
    is_later: bool,
    /// Whether `PASTEMODE` has set any mode but `OR`.
    has_other_mode: bool,
}

impl<'a> Paster<'a> {
    fn new(draft: &'a Draft<'a>) -> Self {
        let (snippets, parts) = Default::default();
        Self { draft, snippets, parts, blocks: 0, is_later: false, has_other_mode: false }
    }

    /// Carries out a command, or says why it does not, if it would change a cell.
    fn take(&mut self, command: Command<'a>) -> Result<(), String> {
        let is_only =
            |words: &[&str]| matches!(command.arguments(), [word] if words.contains(&&*word.text));
        match (command.name(), command.arguments()) {
            ("PASTET", _) => self.is_later = !is_only(&["0"]),
            ("PASTEMODE", _) => self.has_other_mode = !is_only(&["OR", "7", "0111"]),
            ("RLE", [name, rest @ ..]) => {
                let cells = self.cells(rest)?;
                self.snippets.entry(&name.text).or_insert(cells);
            }
            ("PASTE", _) if self.is_later || command.has("XT") || command.has("YT") => {
                return Err("only a paste at generation 0 alone is made".into());
            }
            ("PASTE", _) if self.has_other_mode => {
                return Err("only a paste in the mode OR is made".into());
            }
            ("PASTE", arguments) => {
                let cells = self.cells(arguments)?;
                self.parts.push(cells);
            }
            ("RANDOMIZE" | "RANDOMIZE2", _) => return Err("no random cells are made".into()),
            ("KILLGLIDERS", _) => return Err("no gliders are removed".into()),
            _ => {}
        }
        Ok(())
    }

    /// The cells of a snippet or of some runs, at the position and in the transform that follow.
    fn cells(&mut self, words: &[Word<'_>]) -> Result<Cells, String> {
        let too_large = || format!("its cells touch over {} squares of 64×64", grouped(MAX_BLOCKS));
        if self.blocks > MAX_BLOCKS {
            return Err(too_large());
        }
        let (words, turns) = words
            .split_last()
            .and_then(|(last, rest)| {
                Some((rest, TRANSFORMS.iter().find(|it| it.0 == last.text)?.1))
            })
            .unwrap_or((words, &[]));
        let numbers = words.iter().skip(1).position(Word::is_numeric);
        let (runs, numbers) = words.split_at(numbers.map_or(words.len(), |index| index + 1));
        let [x, y] = [0, 1].map(|axis| numbers.get(axis).map_or(Some(0.0), Word::number));
        let (x, y) = x.zip(y).ok_or("its position is out of range")?;

        let text: String = runs.iter().map(|word| &*word.text).collect();
        let cells = self.snippets.get(&*text).cloned().map_or_else(|| self.read(&text), Ok)?;
        self.blocks += cells.block_count().max(1);
        if self.blocks > MAX_BLOCKS {
            return Err(too_large());
        }
        let turned = turns.iter().fold(cells, |cells, &turn| cells.turned(turn));
        Ok(turned.moved(&(x as i64, y as i64).into()))
    }

    fn read(&mut self, text: &str) -> Result<Cells, String> {
        if text == "RANDCELLS" {
            return Err("no random cells are made".into());
        } else if text.ends_with(']') {
            return Err("no snippet is run before it is pasted".into());
        }
        let mut builder = Builder::within(self.draft.options.max_memory.min(MAX_MEMORY));
        match runs::read(text, self.draft.states, &mut builder, &mut |_| Ok(())) {
            Ok(_) => Ok(builder.finish(&Position::default())),
            Err((_, error)) => {
                // It may have made any number of squares before it failed.
                self.blocks += builder.finish(&Position::default()).block_count();
                Err(format!("{} is no snippet, and as RLE: {error}", quoted(text)))
            }
        }
    }
}

/// All the cells, where a later part wins. Joining halves copies each cell only a few times.
fn union(parts: &[Cells]) -> Result<Cells, crate::Error> {
    match parts {
        [] => Ok(Cells::default()),
        [only] => Ok(only.clone()),
        _ => {
            let (earlier, later) = parts.split_at(parts.len() / 2);
            union(later)?.with(&union(earlier)?)
        }
    }
}
