//! Frames of shapes as an SVG.

use std::io::{self, Write};

use grid::{Point, Rect};

use crate::figure::{Figure, LINE_WIDTH};
use crate::lettering::fitting_height;
use crate::{Align, Frame, Ink, Palette};

/// A font's size and its baseline, as shares of the height of a line.
const FONT_SIZE: f64 = 0.75;
const BASELINE: f64 = 0.77;

/// Fewer rectangles than this stay apart, so that a small picture is easy to edit.
const PATH_RECTANGLES: usize = 1000;

/// Writes frames of one width, one above another.
pub fn write(frames: &[&Frame], palette: &Palette, out: &mut dyn Write) -> io::Result<()> {
    let width = frames[0].rect().width;
    let height: i64 = frames.iter().map(|frame| frame.rect().height).sum();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="'Noto Sans Mono', monospace" font-weight="bold">"#
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{}"/>"#, colour(Ink::NONE, palette))?;
    let mut top = 0;
    for frame in frames.iter().filter(|frame| frame.rect().height > 0) {
        // An inner picture cuts off what reaches past its edge.
        writeln!(out, r#"<svg y="{top}" width="{width}" height="{}">"#, frame.rect().height)?;
        groups(frame.shapes.as_deref().unwrap_or_default(), palette, out)?;
        writeln!(out, "</svg>")?;
        top += frame.rect().height;
    }
    writeln!(out, "</svg>")
}

fn colour(ink: Ink, palette: &Palette) -> String {
    let [red, green, blue] = palette[usize::from(ink.index())];
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Writes a group for each run of shapes in one ink.
fn groups(shapes: &[(Figure, Ink)], palette: &Palette, out: &mut dyn Write) -> io::Result<()> {
    for run in shapes.chunk_by(|a, b| a.1 == b.1) {
        write!(out, r#"<g fill="{}">"#, colour(run[0].1, palette))?;
        for part in run.chunks(PATH_RECTANGLES) {
            elements(part, palette, out)?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(())
}

/// Writes each shape, or a whole [`PATH_RECTANGLES`] of plain rectangles as one path.
fn elements(shapes: &[(Figure, Ink)], palette: &Palette, out: &mut dyn Write) -> io::Result<()> {
    let plain = || {
        shapes.iter().filter_map(|(shape, _)| match shape {
            Figure::Rectangle(rect, 0) => Some(*rect),
            _ => None,
        })
    };
    if plain().count() < PATH_RECTANGLES {
        return shapes.iter().try_for_each(|shape| element(shape, palette, out));
    }
    write!(out, r#"<path shape-rendering="crispEdges" d="M0 0"#)?;
    let mut pen = Point::ORIGIN;
    for Rect { corner, width, height } in plain() {
        let Point { x, y } = corner - std::mem::replace(&mut pen, corner);
        write!(out, "m{x} {y}h{width}v{height}h-{width}z")?;
    }
    writeln!(out, r#""/>"#)
}

fn element((shape, ink): &(Figure, Ink), palette: &Palette, out: &mut dyn Write) -> io::Result<()> {
    match *shape {
        Figure::Rectangle(Rect { corner: Point { x, y }, width, height }, radius) => {
            // Rectangles that touch would show a seam if their edges were smoothed.
            let edges = if radius == 0 {
                r#"shape-rendering="crispEdges""#.into()
            } else {
                format!(r#"rx="{radius}""#)
            };
            write!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {edges}/>"#)
        }
        Figure::Hexagon([x, y], half) => {
            let corners = [(0., -2.), (1., -1.), (1., 1.), (0., 2.), (-1., 1.), (-1., -1.)];
            let corners = corners.map(|(dx, dy)| [x + dx * half, y + dy * half * 2.0 / 3.0]);
            write!(out, r#"<polygon points="{}"/>"#, listed(&corners))
        }
        Figure::Text(rect, align, ref text) => {
            let Some(height) = fitting_height(rect, text) else { return Ok(()) };
            let x = rect.corner.x + align.indent(rect.width as f32) as i64;
            let y = (rect.corner.y + (rect.height - height) / 2) as f64 + BASELINE * height as f64;
            let (size, text) = (FONT_SIZE * height as f64, html_escape::encode_text(text));
            let anchor = match align {
                Align::Left => "start",
                Align::Centre => "middle",
                Align::Right => "end",
            };
            write!(
                out,
                r#"<text x="{x}" y="{y:.1}" font-size="{size}" text-anchor="{anchor}">{text}</text>"#
            )
        }
        Figure::Line(ref points) => write!(
            out,
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{LINE_WIDTH}" stroke-linejoin="round"/>"#,
            listed(points),
            colour(*ink, palette)
        ),
        Figure::Scaled(ref shapes, factor, [x, y]) => {
            writeln!(out, r#"<g transform="scale({factor:.6}) translate({:.2} {:.2})">"#, -x, -y)?;
            groups(shapes, palette, out)?;
            write!(out, "</g>")
        }
    }
}

fn listed(points: &[[f64; 2]]) -> String {
    points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}
