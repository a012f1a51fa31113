//! Text at a place among the cells.

use std::ops::RangeInclusive;

use text::Note;

use super::commands::{Command, commands, opens_script, words};
use super::{ViewerScript, offset, zoom};
use crate::{Pattern, Position};

/// The height of the letters, unless a script sets another, and the heights that it may set.
const SIZE: f64 = 18.0;
const SIZES: RangeInclusive<f64> = 4.0..=128.0;
/// The most cells that LifeViewer lets a label move in a generation.
const MAX_SPEED: f64 = 8.0;
/// LifeViewer's colour for a label, unless a script sets another.
const COLOUR: &str = "240 255 255";
/// No colour has more letters.
const MAX_COLOUR_LENGTH: usize = 20;

/// Text at a place among the cells: a `LABEL` command in a LifeViewer script.
///
/// ```
/// # use life_pattern::{Label, Pattern};
/// let mut pattern: Pattern = "bo$2bo$3o!".parse()?;
/// pattern.add_labels([Label::new(1.0, 4.0, 8.0, "glider\nc/4")]);
/// assert_eq!(pattern.comments, [r#"[[ LABEL 1 4 8 "glider\nc/4" ]]"#]);
/// assert_eq!(pattern.labels()[0].text, "glider\nc/4");
/// # Ok::<(), text::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The column of the cell on which its first line is centred.
    pub x: f64,
    /// The row of that cell.
    pub y: f64,
    /// The pixels to a cell at which it has its size. It shows from a quarter of this to four times it.
    pub zoom: f64,
    /// The height of its letters in pixels, from 4 to 128. They grow and shrink with the cells.
    pub size: f64,
    /// Its lines. Like all comments they are the file's own text, unchecked.
    pub text: String,
    #[doc(hidden)]
    pub style: LabelStyle,
}

/// What a script says of a label, besides its place, size and text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabelStyle {
    /// Whether its letters keep their size at every zoom.
    pub has_fixed_size: bool,
    /// Its colour as the script has it: a name, `#RRGGBB` or three numbers.
    pub colour: Option<String>,
    /// The first and last generation in which it shows, and for how many it fades in and out.
    pub times: Option<[f64; 3]>,
    /// The cells that it moves in a generation, from the first in which it shows.
    pub velocity: [f64; 2],
    /// The least and the greatest zoom at which it shows.
    pub zooms: Option<[f64; 2]>,
    /// How many cells from the middle of the view it may be, and still show.
    pub max_distance: Option<f64>,
    /// Whether it stays behind when the camera tracks.
    pub stays: bool,
    /// The bytes of its text at which a `#G`, `#I` or `#P` stands for a count. Any other is plain text.
    pub counts: Vec<usize>,
}

impl Label {
    /// The zooms that a script can give a label.
    pub const ZOOMS: RangeInclusive<f64> = 1.0 / 32.0..=64.0;

    /// A label with letters of the usual size, which is 18.
    pub fn new(x: f64, y: f64, zoom: f64, text: &str) -> Self {
        Self { x, y, zoom, size: SIZE, text: text.into(), style: LabelStyle::default() }
    }

    /// Takes in a command that is [about labels](Command::is_about_labels), and holds for all later ones.
    pub(super) fn modify(&mut self, command: Command<'_>) {
        let style = &mut self.style;
        match command.name() {
            "LABELSIZE" => {
                if let Some([size]) = command.numbers().filter(|[size]| SIZES.contains(size)) {
                    (self.size, style.has_fixed_size) = (size, command.has("FIXED"));
                }
            }
            "COLOR" | "COLOUR" => {
                let words: Vec<_> = command.arguments()[1..].iter().map(|it| &*it.text).collect();
                style.colour = Some(words.join(" "))
                    .filter(|it| (1..=MAX_COLOUR_LENGTH).contains(&it.len()) && it != COLOUR);
            }
            "LABELT" => style.times = command.numbers(),
            "LABELTRACK" => style.velocity = command.numbers().unwrap_or_default(),
            "LABELVIEWDIST" => style.max_distance = command.numbers().map(|[cells]| cells),
            "LABELZOOMRANGE" => {
                style.zooms =
                    command.numbers().and_then(|[min, max]| Some([zoom(min)?, zoom(max)?]));
            }
            _ => {}
        }
    }

    /// The commands that give later labels this one's size and style.
    fn settings(&self) -> [String; 6] {
        let style = &self.style;
        let [dx, dy] = style.velocity.map(|speed| speed.clamp(-MAX_SPEED, MAX_SPEED));
        let size = self.size.round().clamp(*SIZES.start(), *SIZES.end());
        let times = style.times.map(|[first, last, fade]| format!("{first} {last} {fade}"));
        let zooms = style.zooms.map(|[least, most]| format!("{least} {most}"));
        let distance = style.max_distance.map(|cells| cells.to_string());
        [
            format!("LABELTRACK {dx} {dy}"),
            format!("LABELSIZE {size}{}", fixed(style.has_fixed_size)),
            format!("LABELT {}", times.as_deref().unwrap_or("ALL")),
            format!("LABELZOOMRANGE {}", zooms.as_deref().unwrap_or("OFF")),
            format!("LABELVIEWDIST {}", distance.as_deref().unwrap_or("OFF")),
            format!("COLOR LABEL {}", style.colour.as_deref().unwrap_or(COLOUR)),
        ]
    }

    /// The label that a `LABEL` command makes, in the size and style of this one.
    pub(super) fn placed(&self, command: Command<'_>, pattern: &Pattern) -> Option<Self> {
        let ([x, y, number], string) = (command.numbers()?, command.arguments().last()?.string()?);
        let (text, counts) = unquoted(string, pattern);
        let style = LabelStyle { stays: command.has("FIXED"), counts, ..self.style.clone() };
        Some(Self { x, y, zoom: zoom(number)?, size: self.size, text, style })
    }
}

impl Pattern {
    /// The labels of the script in its comments.
    pub fn labels(&self) -> Vec<Label> {
        let ViewerScript { mut labels, track, .. } = self.viewer_script();
        // A label that goes with the camera gets that velocity as its own, so that it moves so in any script.
        let Some([dx, dy]) = track else { return labels };
        for Label { x, y, style, .. } in labels.iter_mut().filter(|it| !it.style.stays) {
            let first = style.times.map_or(0.0, |[first, ..]| first);
            (*x, *y) = (*x + dx * first, *y + dy * first);
            (style.velocity, style.stays) =
                ([style.velocity[0] + dx, style.velocity[1] + dy], true);
        }
        labels
    }

    /// Adds a comment for each label, which LifeViewer shows too. A script has no way to write `"` or
    /// braces in a label, so those become `'` and brackets, and a run of blanks becomes one.
    pub fn add_labels(&mut self, labels: impl IntoIterator<Item = Label>) {
        self.settle_script();
        let offset = offset(commands(&words(&self.comments)), &self.world);
        let plain = Label::new(0.0, 0.0, 1.0, "").settings();
        let (mut lines, mut settings) = (Vec::new(), plain.clone());
        let mut change_to = |new: [String; 6], lines: &mut Vec<String>| {
            let changed = new.iter().zip(&settings).filter(|(new, old)| new != old);
            lines.extend(changed.map(|(command, _)| format!("[[ {command} ]]")));
            settings = new;
        };
        for label in labels {
            change_to(label.settings(), &mut lines);
            let (x, y) = (label.x + offset[0], label.y + offset[1]);
            let (zoom, stays) = (
                label.zoom.clamp(*Label::ZOOMS.start(), *Label::ZOOMS.end()),
                fixed(label.style.stays),
            );
            let string = quoted(&label.text, &label.style.counts);
            lines.push(format!("[[ LABEL {x} {y} {zoom}{stays} {string} ]]"));
        }
        // They go above any script, so that they neither take its styles nor change them.
        let start = self.comments.iter().position(|comment| opens_script(comment));
        if start.is_some() {
            change_to(plain, &mut lines);
        }
        let start = start.unwrap_or(self.comments.len());
        self.comments.splice(start..start, lines);
        // A label that moves counts from this generation, in whichever one it is saved.
        self.anchor_script();
    }

    /// Adds the labels of a part that is moved by `shift`. The note tells of any other commands that it has.
    pub(crate) fn add_labels_of(&mut self, part: &Self, shift: &Position) -> Option<Note> {
        let mut part = part.has_script().then(|| part.clone())?;
        part.move_script(|step| step, shift);
        let (mut labels, is_tracked) = (part.labels(), self.viewer_script().track.is_some());
        // They belong to the part's cells, and must not go with this pattern's camera.
        for label in &mut labels {
            label.style.stays = is_tracked;
        }
        self.add_labels(labels);
        let words = words(&part.comments);
        let lost = commands(&words)
            .find(|it| !it.is_about_labels() && !matches!(it.name(), "]]" | "RLE"))?;
        let name = text::quoted(lost.name());
        Some(Note::new(format!("its labels are kept, but not other commands such as {name}")))
    }

    /// Takes the label with this index in [`labels`](Self::labels) out of the comments, if there is one.
    ///
    /// ```
    /// # use life_pattern::Pattern;
    /// let mut pattern = Pattern::default();
    /// let lines = [r#"[[ LABEL 0 0 8 "a" ]]"#, r#"[[ GRID LABEL 0 9 8 "b"#, r#"c" STOP 5 ]]"#];
    /// pattern.comments = lines.map(String::from).into();
    /// pattern.remove_label(1);
    /// assert_eq!(pattern.comments, [lines[0], "[[ GRID STOP 5 ]]"]);
    /// pattern.remove_label(0);
    /// assert_eq!(pattern.comments, ["[[ GRID STOP 5 ]]"]);
    /// ```
    pub fn remove_label(&mut self, index: usize) {
        self.settle_script();
        let (words, plain) = (words(&self.comments), Label::new(0.0, 0.0, 1.0, ""));
        let mut labels =
            commands(&words).filter(|&it| it.name() == "LABEL" && plain.placed(it, self).is_some());
        let Some(Command([head, .., tail])) = labels.nth(index) else { return };
        let ((first, start), (last, end)) = (head.place.start, tail.place.end);
        drop(labels);
        let rest = [self.comments[first][..start].trim_end(), &self.comments[last][end..]].concat();
        let rest = rest.replace("[[ ]]", "").trim().to_owned();
        self.comments.splice(first..=last, Some(rest).filter(|it| !it.is_empty()));
    }
}

fn fixed(is_fixed: bool) -> &'static str {
    if is_fixed { " FIXED" } else { "" }
}

/// The string, with its quotes, that stands for a text with these [counts](LabelStyle::counts).
pub fn quoted(plain: &str, counts: &[usize]) -> String {
    let mut text = String::new();
    for (at, letter) in plain.char_indices() {
        text.push(letter);
        text.extend((letter == '#' && !counts.contains(&at)).then_some('#'));
    }
    let text = text.replace('\n', "\\n").replace('"', "'");
    let text = text::printable(&text).replace('{', "(").replace('}', ")");
    format!("\"{}\"", text.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
}

/// The text that a string stands for, and its [counts](LabelStyle::counts). `#N`, `#O` and `#R` are
/// the pattern's name, author and rule.
pub fn unquoted(string: &str, pattern: &Pattern) -> (String, Vec<usize>) {
    // More than this could not be shown, and a long name must not be copied without end.
    const MAX_LENGTH: usize = 1000;
    let (mut text, mut counts, mut letters) = (String::new(), Vec::new(), string.chars());
    while let Some(letter) = letters.next().filter(|_| text.len() < MAX_LENGTH) {
        let value = match (letter, letters.clone().next()) {
            ('\\', Some('n')) => "\n",
            ('#', Some('#')) => "#",
            ('#', Some('N')) => pattern.name.as_deref().unwrap_or_default(),
            ('#', Some('O')) => pattern.author.as_deref().unwrap_or_default(),
            ('#', Some('R' | 'A')) => &pattern.rule.to_string(),
            pair => {
                counts.extend(matches!(pair, ('#', Some('G' | 'I' | 'P'))).then_some(text.len()));
                text.push(letter);
                continue;
            }
        };
        text.extend(value.chars().take(MAX_LENGTH));
        letters.next();
    }
    (text, counts)
}
