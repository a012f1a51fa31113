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

/// The most names that an error suggests.
const MAX_SUGGESTIONS: usize = 4;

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

    fn named(name: &str) -> Option<Self> {
        let typed = letters(name);
        Self::ALL.iter().copied().find(|classic| classic.spellings().contains(&typed))
    }

    /// The [`letters`] of its short name and of its title.
    fn spellings(self) -> [String; 2] {
        [self.name, self.title].map(letters)
    }
}

impl FromStr for Classic {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        Self::named(name).ok_or_else(|| unknown(name, std::iter::empty()))
    }
}

/// A name as it is compared: in lower case, and without what joins its words.
fn letters(name: &str) -> String {
    name.replace(['-', '_', ' ', '\''], "").to_ascii_lowercase()
}

/// The error for an unknown name, with the nearest among the built-in names and some `others`. A name
/// is near if it holds the unknown one, or differs from it in at most one letter in three.
fn unknown(name: &str, others: impl Iterator<Item = &'static str>) -> InputError {
    let typed = letters(name);
    let most = typed.len() / 3;
    let distance = |known: String| {
        if most > 0 && known.contains(&typed) {
            return Some(0);
        }
        // The lengths rule out a long text without the cost of comparing it.
        (known.len().abs_diff(typed.len()) <= most)
            .then(|| strsim::osa_distance(&known, &typed))
            .filter(|&distance| distance <= most)
    };
    let classics = Classic::ALL.iter().filter_map(|classic| {
        Some((classic.spellings().into_iter().filter_map(distance).min()?, classic.name))
    });
    let others = others.filter_map(|name| Some((distance(letters(name))?, name)));
    let mut near: Vec<_> =
        classics.chain(others.filter(|&(_, name)| Classic::named(name).is_none())).collect();
    near.sort_by_key(|&(distance, _)| distance);
    let names = near.iter().take(MAX_SUGGESTIONS).map(|(_, name)| format!("`{name}`"));
    let hint = match text::listed(names, "or") {
        names if names.is_empty() => names,
        names => format!(" (did you mean {names}?)"),
    };
    InputError::new(format!("no built-in pattern has that name{hint}"))
}

impl fmt::Display for Classic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
