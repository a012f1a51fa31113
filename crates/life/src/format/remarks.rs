//! The `#` lines of RLE and macrocell: a name, an author, comments, and a shaped world.
//!
//! No other program knows shapes, so one travels in comments, which they pass over:
//!
//! ```text
//! #C life-shape v1 wrap 8o$8o$16o$16
//! #C life-shape + o!
//! ```
//!
//! After the version comes `wrap` or `walls`, and then the shape as [`Shape`] prints it.

use std::io::{self, Write};

use text::{Error, printable, quoted};

use super::Draft;
use crate::{Pattern, Shape, World};

const SHAPE: &str = "life-shape ";

impl<'a> Draft<'a> {
    /// Takes in a line that starts with `#`, and has no meaning of its own in the format.
    pub fn remark(&mut self, line: &'a str) {
        let (tag, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let pattern = &mut self.pattern;
        match tag {
            "#N" if pattern.name.is_none() && !rest.is_empty() => {
                pattern.name = Some(rest.trim().into());
            }
            "#O" if pattern.author.is_none() && !rest.is_empty() => {
                pattern.author = Some(rest.trim().into());
            }
            "#C" if rest.starts_with(SHAPE) => self.shape.push(&rest[SHAPE.len()..]),
            "#C" | "#c" | "#D" | "#N" | "#O" | "#" => pattern.comments.push(rest.into()),
            _ => pattern.comments.push(line[1..].into()),
        }
    }

    /// Makes the world that the comments hold, if they hold one.
    pub fn take_shape(&mut self) -> Result<(), Error> {
        let Some((&first, rest)) = self.shape.split_first() else { return Ok(()) };
        let fault = |cause: String| self.source.error(first, cause);
        let [version, edges, start] = *first.splitn(3, ' ').collect::<Vec<_>>() else {
            return Err(fault("expected a version, wrap or walls, and a shape".into()));
        };
        if version != "v1" {
            return Err(fault(format!(
                "this shape is in version {}, and life reads v1",
                quoted(version)
            )));
        }
        let mut text = start.to_owned();
        for line in rest {
            text += line
                .strip_prefix("+ ")
                .ok_or_else(|| self.source.error(line, "this is a second shape"))?;
        }
        let shape: Shape = text.parse().map_err(|error| self.at(start, error))?;
        self.pattern.world = match edges {
            "wrap" => World::wrapped(shape).map_err(|error| self.at(edges, error))?,
            "walls" => World::shaped(shape),
            _ => {
                return Err(self.source.expected("wrap or walls", edges));
            }
        };
        Ok(())
    }
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let comments = pattern.comments.iter().map(|comment| ("#C", comment));
    let credits = [("#N", &pattern.name), ("#O", &pattern.author)];
    for (tag, text) in
        credits.into_iter().filter_map(|(tag, text)| Some((tag, text.as_ref()?))).chain(comments)
    {
        // A comment must not pass for a shape.
        let text = printable(text);
        let guard = if text.starts_with(SHAPE) { " " } else { "" };
        writeln!(out, "{}", format!("{tag} {guard}{text}").trim_end())?;
    }
    let Some(shape) = pattern.world.shape() else { return Ok(()) };
    let mut opening = if pattern.world.wraps() { "v1 wrap" } else { "v1 walls" };
    for piece in shape.to_string().as_bytes().chunks(48) {
        writeln!(out, "#C {SHAPE}{opening} {}", String::from_utf8_lossy(piece))?;
        opening = "+";
    }
    Ok(())
}
