//! Where the stamps and the labels of a sheet lie.
//!
//! The rows are in order of their patterns' vertical velocity, and each row is in order of horizontal
//! velocity. So the gap between any two patterns can only grow, and ships never meet anything.
//!
//! Places are those of the picture, in cells. On a hexagonal grid each row of cells is drawn half a cell
//! further left than the one above, so there they differ from the cells' own coordinates.

use std::cmp::Ordering;

use super::Sheet;
use super::stamp::Stamp;
use crate::scene::LETTER_WIDTH;
use crate::{Cells, Error, Label, Loop, Pattern, Point, Rect, Rule};

/// The pixels to a cell: the first at which no pattern is over `MAX_STAMP` pixels across, or else the last.
const SCALES: [f64; 9] = [6.0, 4.0, 2.0, 1.0, 0.5, 0.25, 0.125, 0.062_5, 0.031_25];
const MAX_STAMP: f64 = 900.0;
/// The height in pixels of the letters of a label, a heading and the title.
const LABEL_SIZE: u8 = 16;
const HEADING_SIZE: u8 = 24;
const TITLE_SIZE: u8 = 30;
/// The room for a line, as a multiple of that height.
const LINE: f64 = 1.1;
/// The most letters in a line of a label, which sets the width of a column.
const LETTERS: usize = 18;
/// The pixels between two stamps.
const GAP: f64 = 16.0;
/// A row may have this many columns, and has more if the sheet would otherwise be far taller than wide.
const COLUMNS: i64 = 6;

/// A sheet as far down as it has been filled.
struct Draft {
    rule: Rule,
    scale: f64,
    /// The cells between two stamps, and across a column with its gap.
    gap: i64,
    column: i64,
    width: i64,
    /// Where the next thing starts.
    top: i64,
    cells: Cells,
    labels: Vec<Label>,
    ships: Vec<Loop>,
}

/// A sheet of the stamps, with no notes.
pub fn arrange(stamps: &[Stamp], title: Option<&str>, rule: Rule) -> Result<Sheet, Error> {
    let mut stamps: Vec<&Stamp> = stamps.iter().collect();
    stamps.sort_by(|a, b| {
        let by_velocity = || by_speed(a, b, |shift| shift.y);
        a.group.cmp(&b.group).then_with(by_velocity).then(a.period.cmp(&b.period))
    });
    let mut draft = Draft::new(&stamps, rule);
    let total: i64 = stamps.iter().map(|stamp| draft.columns(stamp)).sum();
    let widest = stamps.iter().map(|stamp| draft.columns(stamp)).fold(COLUMNS, i64::max);
    let most = widest.max(total.isqrt());
    let groups: Vec<_> = stamps.chunk_by(|a, b| a.group == b.group).collect();
    let rows: Vec<_> = groups.iter().map(|group| draft.rows(group, most)).collect();

    let letters = title.map_or(0, |title| title.chars().count());
    let words =
        (letters as f64 * f64::from(TITLE_SIZE)).max(LETTERS as f64 * f64::from(HEADING_SIZE));
    let widths = rows.iter().flatten().map(|row| draft.row_width(row));
    draft.width = widths.fold(draft.cells_for(LETTER_WIDTH * words), i64::max) + draft.gap;
    if let Some(title) = title {
        draft.add_heading(title, TITLE_SIZE);
    }
    for (group, rows) in groups.iter().zip(rows) {
        draft.add_heading(group[0].group.heading(), HEADING_SIZE);
        for row in rows {
            draft.add_row(row)?;
        }
    }
    Ok(draft.into_sheet(title))
}

impl Draft {
    fn new(stamps: &[&Stamp], rule: Rule) -> Self {
        let longest = stamps.iter().map(|stamp| stamp.room.width.max(stamp.room.height)).max();
        let fits = |scale: &f64| longest.unwrap_or(0) as f64 * scale <= MAX_STAMP;
        let scale = SCALES.into_iter().find(fits).unwrap_or(SCALES[SCALES.len() - 1]);
        // Two patterns disturb each other only if some cell has both in its neighbourhood.
        let reach = rule.range().map_or(1, life_rule::Range::reach);
        let gap = ((GAP / scale).ceil() as i64).max(2 * reach + 1);
        let label = LETTERS as f64 * LETTER_WIDTH * f64::from(LABEL_SIZE);
        let column = (label / scale).ceil() as i64 + gap;
        let (cells, labels, ships) = Default::default();
        Self { rule, scale, gap, column, width: 0, top: 0, cells, labels, ships }
    }

    fn cells_for(&self, pixels: f64) -> i64 {
        (pixels / self.scale).ceil() as i64
    }

    /// How much further right a cell's coordinate is than its place, in this row.
    fn slant(&self, y: i64) -> i64 {
        if self.rule.is_hexagonal() { y / 2 } else { 0 }
    }

    /// How many columns a stamp takes.
    fn columns(&self, Stamp { room, .. }: &Stamp) -> i64 {
        (room.width + self.slant(room.height) + self.gap - 1) / self.column + 1
    }

    fn row_width(&self, row: &[&Stamp]) -> i64 {
        row.iter().map(|stamp| self.columns(stamp) * self.column).sum()
    }

    /// Some stamps in rows of at `most` so many columns.
    fn rows<'a>(&self, stamps: &[&'a Stamp], most: i64) -> Vec<Vec<&'a Stamp>> {
        let (mut rows, mut taken) = (Vec::<Vec<_>>::new(), most);
        for &stamp in stamps {
            taken += self.columns(stamp);
            if let Some(row) = rows.last_mut().filter(|_| taken <= most) {
                row.push(stamp);
            } else {
                rows.push(vec![stamp]);
                taken = self.columns(stamp);
            }
        }
        rows
    }

    fn add_heading(&mut self, text: &str, size: u8) {
        self.top += self.gap;
        self.top += self.add_label(self.width / 2, self.top, &[text.into()], size, [0.0; 2]);
    }

    /// Adds lines that are centred on `x` below `top` and move at a velocity, and returns their height.
    fn add_label(
        &mut self,
        x: i64,
        top: i64,
        lines: &[String],
        size: u8,
        velocity: [f64; 2],
    ) -> i64 {
        let line = LINE * f64::from(size);
        let y = top + self.cells_for(line / 2.0);
        let text = lines.join("\n");
        let mut label = Label::new((x + self.slant(y)) as f64, y as f64, self.scale, &text);
        (label.size, label.style.velocity) = (size.into(), velocity);
        self.labels.push(label);
        self.cells_for(line * lines.len() as f64) + 1
    }

    /// Adds a row in the middle of the sheet, with its stamps standing on one line above their labels.
    fn add_row(&mut self, mut row: Vec<&Stamp>) -> Result<(), Error> {
        let is_hexagonal = i64::from(self.rule.is_hexagonal());
        row.sort_by(|a, b| by_speed(a, b, |shift| 2 * shift.x - is_hexagonal * shift.y));
        let height = row.iter().map(|stamp| stamp.room.height).max().unwrap_or(0);
        let (top, mut left) = (self.top + self.gap / 2, (self.width - self.row_width(&row)) / 2);
        let (mut cells, mut label_height) = (Cells::default(), 0);
        for stamp in row {
            let (width, room) = (self.columns(stamp) * self.column, stamp.room);
            let (x, y) = (left + width / 2, top + height - (room.height + 1) / 2);
            let middle = room.corner + Point::new(room.width / 2, room.height / 2);
            let mut shift = Point::new(x + self.slant(y), y) - middle;
            if self.rule.range().is_some_and(life_rule::Range::is_triangular) {
                shift.x -= (shift.x + shift.y) & 1;
            }
            cells = cells.with(&stamp.pattern.cells.moved(&shift.into()))?;
            let lines = [&stamp.name].into_iter().chain(&stamp.details);
            let lines: Vec<String> = lines.flat_map(|line| wrapped(line)).collect();
            let mut velocity = [0.0; 2];
            if stamp.stays_in_room && stamp.shift != Point::ORIGIN {
                velocity =
                    [stamp.shift.x, stamp.shift.y].map(|way| way as f64 / stamp.period as f64);
                let window = Rect { corner: room.corner + shift, ..room };
                self.ships.push(Loop::of_ship(window, stamp.shift, stamp.period));
            }
            let taken = self.add_label(x, top + height, &lines, LABEL_SIZE, velocity);
            label_height = label_height.max(taken);
            left += width;
        }
        self.cells = self.cells.with(&cells)?;
        self.top = top + height + label_height + (self.gap + 1) / 2;
        Ok(())
    }

    fn into_sheet(self, title: Option<&str>) -> Sheet {
        // A view on a hexagonal grid is drawn wider than it is, by its slant.
        let (height, slant) = (self.top + self.gap / 2, self.slant(self.top));
        let width = (self.width - slant).max(1);
        let view = Rect::new(Point::new((self.width + slant - width) / 2, 0), width, height).into();
        let mut pattern = Pattern::default();
        (pattern.cells, pattern.rule) = (self.cells, self.rule);
        pattern.name = Some(title.unwrap_or("Stamp collection").into());
        pattern.add_labels(self.labels);
        Sheet { pattern, view, scale: self.scale, notes: Vec::new(), ships: self.ships }
    }
}

/// Orders two stamps by their velocity along one axis.
fn by_speed(a: &Stamp, b: &Stamp, along: impl Fn(Point) -> i64) -> Ordering {
    let way = |stamp: &Stamp, time: u64| i128::from(along(stamp.shift)) * i128::from(time);
    way(a, b.period).cmp(&way(b, a.period))
}

/// A text in lines that fit a column, broken between words where it can be.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    // In a label, `\n` would start a line, and `#G` and its like would show a count.
    let text = text.replace("\\n", "\\ n");
    let mut parts = text.split('#');
    let text = parts.next().unwrap_or_default().to_owned();
    let text = parts.fold(text, |text, part| {
        text + if part.starts_with(char::is_uppercase) { "# " } else { "#" } + part
    });
    for word in text.split_whitespace().map(|word| word.chars().collect::<Vec<_>>()) {
        for piece in word.chunks(LETTERS) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() < LETTERS) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}
