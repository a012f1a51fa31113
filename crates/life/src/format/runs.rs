//! The cells of an RLE file: `2bo$3o!` is two dead cells and a live one, a new row, and three live.

use std::fmt::Write;

use fearless_simd::{Level, dispatch};
use grid::Point;
use text::{Error, quoted};

use super::draft::{Draft, MAX_REACH, too_far};
use super::short_runs::{self, Line};
use crate::bits::ones;
use crate::cells::{Builder, Run};

/// Where the next cell goes.
struct Pen<'a> {
    builder: &'a mut Builder,
    /// The line's first cell. Its x is a multiple of 64.
    start: Point,
    line: Line,
    /// The count that the digits so far make; 0 if there are none.
    count: i64,
}

/// Reads cells, and says whether a `!` closed them. An error comes with its offset in `text`.
pub fn read(text: &str, has_history: bool, builder: &mut Builder) -> Result<bool, (usize, Error)> {
    let (bytes, level) = (text.as_bytes(), Level::new());
    let mut pen = Pen { builder, start: Point::ORIGIN, line: Line::EMPTY, count: 0 };
    let mut at = 0;
    loop {
        if pen.count == 0 {
            at = dispatch!(level, simd => short_runs::decode(simd, bytes, at, &mut pen.line));
        }
        if bytes.get(at).is_none_or(|&byte| byte == b'!') {
            pen.move_to(Point::ORIGIN).map_err(|error| (at, error))?;
            return Ok(at < bytes.len());
        }
        if bytes[at] == b'#' && text[..at].trim_end_matches([' ', '\t']).ends_with('\n') {
            at += text[at..].find('\n').unwrap_or(text.len() - at);
            continue;
        }
        at += pen.take(&text[at..], has_history).map_err(|error| (at, error))?;
    }
}

impl Pen<'_> {
    /// Takes whatever `text` starts with, and returns its length.
    fn take(&mut self, text: &str, has_history: bool) -> Result<usize, Error> {
        match *text.as_bytes() {
            [b'\n' | b' ' | b'\t', ..] => {}
            [b'0', ..] if self.count == 0 => return Err(Error::new("a count cannot start with 0")),
            [digit @ b'0'..=b'9', ..] => {
                self.count = 10 * self.count + i64::from(digit - b'0');
                within_reach(self.count)?;
            }
            [b'$', ..] => {
                let rows = std::mem::take(&mut self.count).max(1);
                self.move_to(Point::new(0, self.start.y + rows))?;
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

    fn write_run(&mut self, alive: bool) -> Result<(), Error> {
        let length = std::mem::take(&mut self.count).max(1);
        if length <= 64 && !self.line.is_full() {
            self.line.push(if alive { ones(length as u32) } else { 0 }, length as usize);
            return Ok(());
        }
        let run = Run { start: self.start + Point::new(self.line.length as i64, 0), length };
        self.move_to(run.end())?;
        if alive {
            self.builder.add_run(run)?;
        }
        Ok(())
    }

    /// Stores the line, and begins another whose next cell is `next`.
    fn move_to(&mut self, next: Point) -> Result<(), Error> {
        within_reach(next.x.max(next.y))?;
        let words = &mut self.line.words[..self.line.length.div_ceil(64)];
        for (x, word) in (0..).step_by(64).zip(words) {
            self.builder.add_word(self.start + Point::new(x, 0), std::mem::take(word))?;
        }
        self.line.length = next.x as usize % 64;
        self.start = Point::new(next.x & !63, next.y);
        Ok(())
    }
}

fn within_reach(distance: i64) -> Result<(), Error> {
    if distance > MAX_REACH { Err(too_far()) } else { Ok(()) }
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
