//! The cells of an RLE file: `2bo$3o!` is two dead cells and a live one, a new row, and three live.
//!
//! A soup is megabytes of very short runs in no order that a CPU could predict. So the reader
//! treats digits, dead cells and live cells alike, with masks in place of branches, and gathers
//! their bits in a word. It branches only when that word is full, or on some rarer character.

use std::fmt::Write;

use grid::Point;
use text::{Error, quoted};

use super::draft::{Draft, MAX_REACH, too_far};
use crate::bits::ones;
use crate::cells::{Builder, Cells, Position, Run};

/// What a byte does, as masks of all ones or none. `digit` is 64 or more for a rare byte.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Effect {
    digit: u8,
    is_cell: i8,
    is_live: i8,
}

const EFFECTS: [Effect; 256] = {
    let mut effects = [Effect { digit: 64, is_cell: 0, is_live: 0 }; 256];
    let mut digit = 1;
    while digit <= 9 {
        effects[(b'0' + digit) as usize].digit = digit;
        digit += 1;
    }
    effects[b'b' as usize] = Effect { digit: 0, is_cell: -1, is_live: 0 };
    effects[b'o' as usize] = Effect { digit: 0, is_cell: -1, is_live: -1 };
    effects
};

/// Where the next cell goes.
struct Pen<'a> {
    builder: &'a mut Builder,
    /// The first cell of the word.
    start: Point,
    word: u64,
    /// How many cells of the word are written; under 64.
    used: u64,
    /// The count that the digits so far make; 0 if there are none.
    count: u64,
}

/// Reads cells, and says whether a `!` closed them. An error comes with its offset in `text`.
pub fn read(text: &str, has_history: bool, builder: &mut Builder) -> Result<bool, (usize, Error)> {
    let bytes = text.as_bytes();
    let mut pen = Pen { builder, start: Point::ORIGIN, word: 0, used: 0, count: 0 };
    let mut at = 0;
    while {
        at += pen.write_short_runs(&bytes[at..]);
        at < bytes.len() && bytes[at] != b'!'
    } {
        at += pen.write_one(&text[at..], has_history).map_err(|error| (at, error))?;
    }
    pen.builder.add_word(pen.start, pen.word).map_err(|full| (at, full.into()))?;
    Ok(at < bytes.len())
}

/// Reads cells that have no header, comments or file around them.
pub fn read_alone(text: &str) -> Result<Cells, Error> {
    let mut builder = Builder::within(1 << 28);
    if !read(text, false, &mut builder).map_err(|(_, error)| error)? {
        return Err(Error::new("these cells have no closing `!`"));
    }
    Ok(builder.finish(&Position::default()))
}

impl Pen<'_> {
    /// Takes bytes while their cells fit in the word, and returns how many it took.
    #[inline]
    fn write_short_runs(&mut self, bytes: &[u8]) -> usize {
        let (mut word, mut used, mut count) = (self.word, self.used, self.count);
        let taken = bytes.iter().position(|&byte| {
            let Effect { digit, is_cell, is_live } = EFFECTS[usize::from(byte)];
            let (is_cell, is_live) = (i64::from(is_cell) as u64, i64::from(is_live) as u64);
            let end = used + (count.max(1) & is_cell);
            if (end | count | u64::from(digit)) >= 64 {
                return true;
            }
            word |= ((1 << end) - (1 << used)) & is_live;
            (used, count) = (end, (10 * count + u64::from(digit)) & !is_cell);
            false
        });
        (self.word, self.used, self.count) = (word, used, count);
        taken.unwrap_or(bytes.len())
    }

    /// Takes whatever `text` starts with, and returns its length.
    fn write_one(&mut self, text: &str, has_history: bool) -> Result<usize, Error> {
        match *text.as_bytes() {
            [b'\n' | b' ' | b'\t', ..] => {}
            [b'0', ..] if self.count == 0 => return Err(Error::new("a count cannot start with 0")),
            [digit @ b'0'..=b'9', ..] => {
                self.count = 10 * self.count + u64::from(digit - b'0');
                within_reach(self.count as i64)?;
            }
            [b'$', ..] => {
                self.builder.add_word(self.start, self.word)?;
                let y = within_reach(self.start.y + self.count.max(1) as i64)?;
                (self.start, self.word, self.used, self.count) = (Point::new(0, y), 0, 0, 0);
            }
            [high @ b'p'..=b'y', low @ b'A'..=b'X', ..] => {
                let state = 24 * u32::from(high - b'o') + u32::from(low - b'@');
                self.write_run(Draft::state_lives(has_history, state)?)?;
                return Ok(2);
            }
            [b'b' | b'.', ..] => self.write_run(false)?,
            [b'o'..=b'y', ..] => self.write_run(true)?,
            [state @ b'A'..=b'X', ..] => {
                self.write_run(Draft::state_lives(has_history, (state - b'@').into())?)?;
            }
            [b'#', ..] if text[1..].starts_with(['C', 'c', 'D', 'N', 'O', ' ', '\n']) => {
                return Ok(text.find('\n').unwrap_or(text.len()));
            }
            _ => {
                let found: String = text.chars().take(1).collect();
                return Err(Error::new(format!(
                    "expected b, o, $ or a count, found {}",
                    quoted(&found)
                )));
            }
        }
        Ok(1)
    }

    /// Writes the counted run, which may be longer than the word has room for.
    fn write_run(&mut self, alive: bool) -> Result<(), Error> {
        let end = self.used + std::mem::take(&mut self.count).max(1);
        let live = if alive { !0 } else { 0 };
        self.word |= ones(end.min(64) as u32) & !ones(self.used as u32) & live;
        self.used = end % 64;
        if end >= 64 {
            self.builder.add_word(self.start, self.word)?;
            let next = within_reach(self.start.x + (end - self.used) as i64)?;
            if alive && end >= 128 {
                self.builder.add_run(Run::new(self.start.y, self.start.x + 64..next))?;
            }
            (self.start.x, self.word) = (next, ones(self.used as u32) & live);
        }
        Ok(())
    }
}

fn within_reach(distance: i64) -> Result<i64, Error> {
    if distance > MAX_REACH { Err(too_far()) } else { Ok(distance) }
}

/// Hands `emit` the tokens for runs in reading order, with `corner` as their top left.
pub fn tokens<E>(
    runs: impl Iterator<Item = Run>,
    corner: Point,
    mut emit: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    let mut text = String::new();
    let mut token = |count: i64, tag: char| {
        text.clear();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => text.push(char::from(b'0' + count as u8)),
            _ => write!(text, "{count}").expect("a string takes any write"),
        }
        text.push(tag);
        emit(&text)
    };
    let mut pen = corner;
    for run in runs {
        if run.start.y > pen.y {
            token(run.start.y - pen.y, '$')?;
            pen.x = corner.x;
        }
        token(run.start.x - pen.x, 'b')?;
        token(run.length, 'o')?;
        pen = run.end();
    }
    token(1, '!')
}
