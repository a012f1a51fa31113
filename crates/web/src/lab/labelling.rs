//! Adding a label where it can be read in the present view, and removing one.

use life::{Bounds, Label, Position};
use num_traits::ToPrimitive;
use show::approximate;

use super::document::Document;
use super::piece::spanned;
use crate::fault::Fault;
use crate::overlay::cell_at;
use crate::protocol::Event;

/// The height of the letters in CSS pixels. They can then still be read on a screen a third as wide.
const SIZE: f64 = 24.0;
const MAX_LETTERS: usize = 200;
/// The furthest cell from the origin that can have a label.
const MAX_COORDINATE: u64 = 1_000_000_000_000_000;

/// Puts a label under the selection, or else under the cells that are in view. It goes below any that is there.
pub fn add(text: &str, selection: Option<&Bounds>, document: &mut Document) -> Result<(), Fault> {
    let (view, text) = (document.player.playback.camera().view(), text.trim());
    let zoom = view.scale() / document.pixel_ratio;
    if !(1..=MAX_LETTERS).contains(&text.chars().count()) {
        return Err(Fault::new(format!("a label has from 1 to {MAX_LETTERS} characters")));
    } else if zoom < *Label::ZOOMS.start() {
        return Err(Fault::new("zoom in to add a label: it would not show from this far"));
    }
    let [width, height] = view.size();
    let in_view = spanned(&cell_at(view, [0.0; 2]), &cell_at(view, [width, height]));
    let middle = cell_at(view, [width / 2.0, height / 2.0]);
    let cells = document.cells().crop(&in_view)?.bounds();
    let Bounds { corner: Position { x, y }, width, height } =
        selection.cloned().or(cells).unwrap_or_else(|| spanned(&middle, &middle));
    let [Some(left), Some(top)] =
        [x, y].map(|it| i64::try_from(it).ok().filter(|it| it.unsigned_abs() < MAX_COORDINATE))
    else {
        return Err(Fault::new("a label cannot be this far from the origin"));
    };

    let (mut pattern, line) = (document.pattern(), SIZE / zoom);
    let x = left as f64 + (approximate(&width) - 1.0) / 2.0;
    let mut y = top as f64 + approximate(&height) - 0.5 + line;
    let others = pattern.labels();
    while others.iter().any(|it| (it.x - x).abs() < 4.0 * line && (it.y - y).abs() < 0.9 * line) {
        y += line;
    }
    let mut label = Label::new(x, (y * 100.0).round() / 100.0, zoom, text);
    label.size = SIZE;
    pattern.add_labels([label]);
    Ok(document.edit(pattern)?)
}

/// Removes the label that is nearest to the middle of the view, and says which that was.
pub fn remove(document: &mut Document) -> Result<Event, Fault> {
    let (view, mut pattern) = (document.player.playback.camera().view(), document.pattern());
    let middle = cell_at(view, view.size().map(|side| side / 2.0));
    let [x, y] = [middle.x, middle.y].map(|it| it.to_f64().unwrap_or_default());
    let distance = |label: &Label| (label.x - x).hypot(label.y - y);
    let labels = pattern.labels().into_iter().enumerate();
    let (index, label) = labels
        .min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)))
        .ok_or_else(|| Fault::new("this pattern has no labels"))?;
    pattern.remove_label(index);
    document.edit(pattern)?;
    Ok(Event::note(format!("The label “{}” is removed. Undo brings it back.", label.text)))
}
