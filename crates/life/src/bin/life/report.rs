//! A pattern in words and a picture, or as JSON.

use std::io::Write;

use anyhow::Result;
use life::{Bounds, Pattern, Position, Rect};
use serde::Serialize;
use text::{grouped, printable};

use crate::picture;

/// The largest picture. It is fixed, so that the output is the same wherever it goes.
const MAX_COLUMNS: u64 = 80;
const MAX_ROWS: u64 = 50;

/// Writes a result as a line of JSON, which starts with its input's name if that is one of several.
pub fn json(result: &impl Serialize, file: Option<&str>, out: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct Line<'a, T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<&'a str>,
        #[serde(flatten)]
        result: &'a T,
    }
    Ok(writeln!(out, "{}", serde_json::to_string(&Line { file, result })?)?)
}

/// Writes a bare number, after its input's name if that is one of several.
pub fn count(count: impl std::fmt::Display, file: Option<&str>, out: &mut dyn Write) -> Result<()> {
    let name = file.map(|file| format!("{}: ", printable(file))).unwrap_or_default();
    Ok(writeln!(out, "{name}{count}")?)
}

/// Writes an input's name above its table, if it is one of several.
pub fn heading(file: Option<&str>, out: &mut dyn Write) -> Result<()> {
    Ok(file.map_or(Ok(()), |file| writeln!(out, "{}:", printable(file)))?)
}

pub fn words(
    pattern: &Pattern,
    file: Option<&str>,
    in_colour: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let living = pattern.living();
    let (world, bounds) = (&pattern.world, living.bounds());
    for (label, text) in [
        ("File:", file),
        ("Name:", pattern.name.as_deref()),
        ("Author:", pattern.author.as_deref()),
    ] {
        if let Some(text) = text {
            writeln!(out, "{label:11} {}", printable(text))?;
        }
    }
    writeln!(out, "Generation: {}", grouped(&pattern.generation))?;
    writeln!(out, "Population: {}", grouped(living.population()))?;
    writeln!(out, "Rule:       {}", pattern.rule)?;
    if pattern.has_live_background() {
        writeln!(
            out,
            "Background: alive, so the cells that are counted and shown are the dead ones"
        )?;
    }
    match world.shape().and(world.rect()) {
        Some(Rect { width, height, .. }) if world.wraps() => {
            writeln!(out, "World:      a wrapped shape, {width}x{height}")?;
        }
        Some(Rect { width, height, .. }) => writeln!(out, "World:      a shape, {width}x{height}")?,
        None => writeln!(out, "World:      {world}")?,
    }
    match &bounds {
        Some(Bounds { corner: Position { x, y }, width, height }) => {
            writeln!(out, "Bounds:     {width}x{height} at ({x}, {y})")?;
        }
        None => writeln!(out, "Bounds:     none")?,
    }

    // The world's whole width if that fits, and else the live cells if they do.
    let whole = world
        .width()
        .and_then(|width| Some(pattern.frame()).filter(|frame| frame.width == width.into()));
    // Hexagons take two columns each, and each row starts a column further left.
    let columns = |it: &Bounds| {
        if pattern.rule.is_hexagonal() { 2u8 * &it.width + &it.height } else { it.width.clone() }
    };
    let fits = |it: &Bounds| columns(it) <= MAX_COLUMNS.into() && it.height <= MAX_ROWS.into();
    if let Some(frame) = whole.into_iter().chain(bounds).find(fits) {
        picture::write(pattern, &living, &frame, in_colour, out)?;
    }
    // One of several reports is set off from the next.
    Ok(file.map_or(Ok(()), |_| writeln!(out))?)
}
