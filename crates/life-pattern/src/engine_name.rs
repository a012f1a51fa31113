//! The names of the engines. The engines are in a layer above, but an [`Error`](crate::Error) can
//! name one.

use std::fmt;
use std::str::FromStr;

/// A way to run a pattern. The choice never changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is doing best, by counted work. It may change during a run.
    #[default]
    Auto,
    /// Every cell of a finite world, as packed bits. It needs a rule of two states and range 1.
    Dense,
    /// Only the parts that change, in any world and any rule.
    Tiles,
    /// Ever longer leaps through a regular pattern, on the plane. It needs a rule of range 1.
    HashLife,
    /// HashLife for streams of gliders that pass each other, as in a self-constructing pattern. It needs
    /// a rule of two states and range 1 that does not [alternate](crate::Rule::alternates).
    StreamLife,
}

impl Engine {
    /// The worlds that it runs, for a message.
    pub(crate) fn needs(self) -> &'static str {
        if self == Self::Dense { "a finite world" } else { "the plane" }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
            Self::StreamLife => "streamlife",
        })
    }
}

impl FromStr for Engine {
    type Err = text::Error;

    fn from_str(name: &str) -> Result<Self, text::Error> {
        let mut engines =
            [Self::Auto, Self::Dense, Self::Tiles, Self::HashLife, Self::StreamLife].into_iter();
        let engine = engines.find(|engine| engine.to_string().eq_ignore_ascii_case(name));
        engine.ok_or_else(|| {
            text::Error::new("the engines are auto, dense, tiles, hashlife and streamlife")
        })
    }
}
