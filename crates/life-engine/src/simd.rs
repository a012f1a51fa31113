//! The instruction sets that the engines can run on.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

/// An instruction set that this CPU has. The default is the best. It never changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Simd {
    name: &'static str,
    pub(crate) level: Level,
}

impl Simd {
    /// Every level that this CPU has, from `portable` up to the best.
    pub fn available() -> Vec<Self> {
        simd_levels::available().map(|(name, level)| Self { name, level }).collect()
    }
}

impl PartialEq for Simd {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Simd {}

impl Default for Simd {
    fn default() -> Self {
        Self::available().pop().expect("the portable level is always there")
    }
}

impl FromStr for Simd {
    type Err = text::Error;

    fn from_str(name: &str) -> Result<Self, text::Error> {
        let levels = Self::available();
        let name = name.replace('-', "");
        levels.iter().copied().find(|level| level.name.eq_ignore_ascii_case(&name)).ok_or_else(
            || {
                let names: Vec<_> = levels.iter().map(|level| level.name).collect();
                text::Error::new(format!("the levels on this CPU are {}", names.join(", ")))
            },
        )
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
