//! Some well-known patterns, credited to their discoverers.

mod featured;
mod more;
mod typed;

use std::fmt;
use std::str::FromStr;

use life_pattern::{Cells, Pattern};
use text::Error as InputError;

use featured::FEATURED;
use more::MORE;
pub use typed::{pattern, pattern_text};

/// A built-in pattern. It reads and prints as its short name, such as `gosper-gun`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Classic {
    name: &'static str,
    title: &'static str,
    credit: &'static str,
    about: &'static str,
    family: &'static str,
    rule: &'static str,
    cells: &'static str,
}

impl Classic {
    /// Every built-in pattern, the [featured](Self::is_featured) ones first.
    pub const ALL: &[Self] = &{
        let mut all = [FEATURED[0]; FEATURED.len() + MORE.len()];
        let (featured, more) = all.split_at_mut(FEATURED.len());
        featured.copy_from_slice(FEATURED);
        more.copy_from_slice(MORE);
        all
    };

    /// Whether it is among the few to show first: the best known of Life, and one of each family of rules.
    pub fn is_featured(self) -> bool {
        FEATURED.contains(&self)
    }

    /// Its name as people write it.
    pub fn title(self) -> &'static str {
        self.title
    }

    /// Who found it, and when.
    pub fn credit(self) -> &'static str {
        self.credit
    }

    /// A line about it.
    pub fn about(self) -> &'static str {
        self.about
    }

    /// The family of rules that it stands for.
    pub fn family(self) -> &'static str {
        self.family
    }

    /// Its cells, without the cost of compiling its rule.
    pub fn cells(self) -> Cells {
        let rle = self.cells.split_inclusive('!').next().unwrap_or_default();
        let any_states = format!("x = 0, y = 0, rule = //256\n{rle}");
        any_states.parse::<Pattern>().expect("the classics are well formed").cells
    }

    /// The pattern as an RLE file, with its name, its discoverer and a line about it.
    pub fn rle(self) -> String {
        let Self { title, credit, about, rule, cells, .. } = self;
        format!("#N {title}\n#O {credit}\n#C {about}\nx = 0, y = 0, rule = {rule}\n{cells}\n")
    }

    /// The pattern on the plane.
    pub fn pattern(self) -> Pattern {
        self.rle().parse().expect("the classics are well formed")
    }
}

impl FromStr for Classic {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let letters = |name: &str| name.replace(['-', '_', ' ', '\''], "").to_ascii_lowercase();
        let is_meant =
            |classic: &&Self| [classic.name, classic.title].map(letters).contains(&letters(name));
        Self::ALL.iter().find(is_meant).copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|classic| classic.name).collect();
            InputError::new(format!("the built-in patterns are {}", names.join(", ")))
        })
    }
}

impl fmt::Display for Classic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
