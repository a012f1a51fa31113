//! The formats that can be written, and what to know about a file in each.

use std::io::Write;

use grid::Point;
use text::{Note, grouped};

use super::{life106, macrocell, matrix, plaintext, rle};
use crate::cells::{Cells, Position, Tree};
use crate::{Error, Pattern, Rule, World};

/// The longest line that Golly reads in one piece.
const GOLLY_LINE: u32 = 20_000;
/// The most cells that Golly's grid may have in a Larger than Life rule.
const GOLLY_AREA: i64 = 1_000_000_000;
const LOST_SCRIPT: &str = "this format cannot hold labels or a script; .rle, .mc and .cells can";
const UNSEEN_RULE: &str =
    "Golly will not find the rule that this file carries: it looks only in plain .rle";

/// A format that patterns can be saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `.rle`: holds everything, up to a billion cells.
    Rle,
    /// `.cells`: a picture with its name and comments, up to a billion cells in area.
    Plaintext,
    /// `.lif`: a list of coordinates, up to 50 million of them.
    Life106,
    /// `.mc`: holds everything, at any size.
    Macrocell,
    /// `.txt`: the whole of a finite world as rows of 0 and 1, up to 500 million cells. In any other
    /// world it is the rectangle around the live cells.
    Matrix,
    /// `.csv`: a [matrix](Self::Matrix) with commas between its cells.
    Csv,
    /// `.json`: a [matrix](Self::Matrix) as a list of lists.
    Json,
}

impl Format {
    /// The format that a file's ending names, such as `rle`.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            "txt" => Some(Self::Matrix),
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    /// Whether it writes every cell of a rectangle as 0 or 1. Such a file opens as a torus.
    pub fn is_matrix(self) -> bool {
        matches!(self, Self::Matrix | Self::Csv | Self::Json)
    }

    fn holds_everything(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// A warning, if this format cannot hold the pattern's states, rule or world.
    pub fn loss(self, pattern: &Pattern) -> Option<Note> {
        let rule = (pattern.rule != Rule::LIFE).then(|| format!("the rule ({})", pattern.rule));
        let opens_in = match pattern.world.rect() {
            _ if !self.is_matrix() => Some(World::PLANE),
            rect => rect.and_then(|rect| World::torus(rect.width as u64, rect.height as u64).ok()),
        };
        let world = (opens_in.as_ref() != Some(&pattern.world))
            .then(|| format!("the world ({})", pattern.world));
        let states = pattern.cells.has_states().then(|| "the cells' states".into());
        let lost: Vec<String> = [states, rule, world].into_iter().flatten().collect();
        (!self.holds_everything() && !lost.is_empty()).then(|| {
            Note::warning(format!(
                "this format cannot hold {}; .rle and .mc can",
                lost.join(" or ")
            ))
        })
    }

    /// A warning, if the saved cells would have another future even when they are given their rule
    /// again. That is so if the rule alternates, and this format loses an odd generation.
    pub fn phase_loss(self, pattern: &Pattern) -> Option<Note> {
        // A matrix of a finite world has the true state of each cell, whatever the background does.
        let is_true_board = self.is_matrix() && pattern.world.rect().is_some();
        if self.holds_everything()
            || !pattern.is_in_odd_phase()
            || pattern.rule.blinks() && is_true_board
        {
            return None;
        }
        let advice = match pattern.rule.swapped() {
            Some(swapped) => format!("to go on from this file, use the rule {swapped}"),
            None => "to go on from here, save as .rle or .mc".into(),
        };
        Some(Note::warning(format!(
            "this format cannot hold the generation, which is odd, and the next step depends on that; {advice}"
        )))
    }

    /// Every warning about the pattern saved in this format: its [`loss`](Self::loss) and
    /// [`phase_loss`](Self::phase_loss), a lost script, and each reason why it could not be opened again, here or in Golly.
    pub fn warnings(self, pattern: &Pattern) -> Vec<Note> {
        let loses_script =
            !self.holds_everything() && self != Self::Plaintext && pattern.has_script();
        let causes = [
            loses_script.then(|| LOST_SCRIPT.into()),
            self.size_trouble(pattern),
            self.rule_trouble(pattern).map(String::from),
        ];
        self.loss(pattern)
            .into_iter()
            .chain(self.phase_loss(pattern))
            .chain(causes.into_iter().flatten().map(Note::warning))
            .collect()
    }

    /// The warning that a file needs besides its [`warnings`](Self::warnings) if it is gzipped.
    pub fn gzip_warning(self, pattern: &Pattern) -> Option<Note> {
        (self == Self::Rle && carries_rule(pattern)).then(|| Note::warning(UNSEEN_RULE))
    }

    /// Why the pattern is too large to be opened again from this format, if it is.
    fn size_trouble(self, pattern: &Pattern) -> Option<String> {
        let written = self.written(pattern);
        let bounds = written.bounds().unwrap_or_default();
        let is_32_bits = |Position { x, y }: &Position| x.bits().max(y.bits()) < 32;
        let fits_32_bits = is_32_bits(&bounds.corner)
            && is_32_bits(&bounds.end())
            && bounds.width.bits().max(bounds.height.bits()) < 32;
        let cause = match self {
            Self::Macrocell | Self::Matrix | Self::Csv | Self::Json => return None,
            _ if written.block_count() > Tree::MAX_BLOCKS as u64 => format!(
                "life cannot read this file back: it touches over {} squares of 64×64 cells",
                grouped(Tree::MAX_BLOCKS)
            ),
            Self::Plaintext if bounds.width > GOLLY_LINE.into() => format!(
                "Golly would misread this file: it cuts lines at {} characters",
                grouped(GOLLY_LINE)
            ),
            Self::Rle | Self::Life106 if !fits_32_bits => {
                "Golly would misread this file: its coordinates are past 32 bits".into()
            }
            _ => return None,
        };
        let is_for_golly = Self::Macrocell.rule_trouble(pattern).is_none();
        Some(format!(
            "{cause}; macrocell (.mc) is safe{}",
            if is_for_golly { "" } else { " in life" }
        ))
    }

    /// Why Golly cannot open the pattern's rule in this format, if it cannot.
    fn rule_trouble(self, pattern: &Pattern) -> Option<&'static str> {
        let Pattern { rule, world, .. } = pattern;
        let is_shifted = world.torus_shift().is_some_and(|shift| shift != Point::ORIGIN);
        let area = world.rect().map_or(0, |rect| rect.width * rect.height);
        let has_odd_grid =
            world.shape().is_none() && (world.is_twisted() || is_shifted || area > GOLLY_AREA);
        Some(match self {
            Self::Rle | Self::Macrocell if rule.range().is_some() && has_odd_grid => {
                "Golly cannot open this file: in Larger than Life its only grids are a plain torus \
                 and a box, of up to a billion cells"
            }
            Self::Macrocell if rule.range().is_some() => {
                "Golly cannot open macrocell in a Larger than Life rule; it can open .rle"
            }
            Self::Macrocell if rule.blinks() => {
                "Golly cannot open macrocell in a rule with B0 and without S8; it can open .rle"
            }
            Self::Macrocell if carries_rule(pattern) => UNSEEN_RULE,
            _ => return None,
        })
    }

    /// The cells that a file gets. One without states would turn marks into live cells.
    fn written(self, pattern: &Pattern) -> Cells {
        if self.holds_everything() { pattern.cells.clone() } else { pattern.living() }
    }

    /// The pattern, with a script that means in a file of this format what it means now.
    fn with_script_settled(self, pattern: &Pattern) -> Pattern {
        let mut pattern = pattern.clone();
        if self == Self::Plaintext {
            // It opens on the plane, with its corner at (0, 0).
            let cells = self.written(&pattern);
            pattern.move_script(|step| step, &-&cells.bounds().unwrap_or_default().corner);
            (pattern.cells, pattern.world) = (cells, World::PLANE);
        }
        pattern.settle_script();
        pattern
    }

    /// Writes a pattern.
    ///
    /// # Errors
    /// If it is too large for this format, before anything is written; or if `out` fails.
    pub fn write(self, pattern: &Pattern, out: &mut dyn Write) -> Result<(), Error> {
        let settled = pattern.has_script().then(|| self.with_script_settled(pattern));
        let pattern = settled.as_ref().unwrap_or(pattern);
        let living = || Pattern { cells: self.written(pattern), ..pattern.clone() };
        match self {
            Self::Rle => rle::write(pattern, out),
            Self::Plaintext => plaintext::write(&living(), out),
            Self::Life106 => life106::write(&living(), out),
            Self::Macrocell => macrocell::write(pattern, out),
            Self::Matrix => matrix::write(&living(), &matrix::PACKED, out),
            Self::Csv => matrix::write(&living(), &matrix::COMMAS, out),
            Self::Json => matrix::write(&living(), &matrix::LISTS, out),
        }
    }
}

fn carries_rule(pattern: &Pattern) -> bool {
    pattern.rule.file().is_some_and(|(_, is_embedded)| is_embedded)
}
