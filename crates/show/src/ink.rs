//! What frames are drawn in, and the themes that give it colour.
//!
//! An ink is one byte, `hhhlllll`: a hue and one of 32 levels. Every hue starts at the background
//! and grows stronger, so a fade is a change of level, and a GIF needs no dithering. The
//! bytes past the hues are for a scene's own colours, which have no levels.

use std::array::from_fn;
use std::sync::OnceLock;

use grid::{Grid, Point};

use crate::mix;

const LEVELS: usize = 32;
const TOP: f32 = (LEVELS - 1) as f32;

/// The index of a scene's first own colour.
const FIRST_OWN: usize = Hue::ALL.len() * LEVELS;
/// An own colour differs from the background by about this much, in some channel.
const CONTRAST: f32 = 70.0;

/// A hue at a level: an index into a [`Palette`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ink(u8);

impl Ink {
    /// The background.
    pub const NONE: Self = Self(0);

    /// How many [colours](crate::Scene::colours) of its own a scene can have. The last index is left
    /// for a GIF's transparency.
    pub const OWN: usize = 255 - FIRST_OWN;

    /// One of a scene's own colours. Where those cannot be shown, it counts as a bright leaf.
    pub fn own(number: usize) -> Self {
        Self((FIRST_OWN + number.min(Self::OWN - 1)) as u8)
    }

    /// The ink at this place in a [`Palette`].
    #[cfg(feature = "film")]
    pub(crate) fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// Whether it is one of a scene's own colours.
    #[inline]
    pub fn is_own(self) -> bool {
        usize::from(self.0) >= FIRST_OWN
    }

    /// Its place in a [`Palette`].
    #[inline]
    pub fn index(self) -> u8 {
        self.0
    }

    /// Its strength, from 0 for the background to 1.
    #[inline]
    pub fn level(self) -> f32 {
        if self.is_own() { 0.8 } else { f32::from(self.0 % LEVELS as u8) / TOP }
    }

    /// Its hue. The background is grey.
    pub fn hue(self) -> Hue {
        Hue::ALL.get(usize::from(self.0) / LEVELS).copied().unwrap_or(Hue::Leaf)
    }

    /// Covers `part` of the pixel at `point`, as at the edge of a curve.
    #[inline]
    pub(crate) fn cover(self, pixels: &mut Grid<Self>, point: Point, part: f32) {
        if let Some(under) = pixels.get_mut(point) {
            *under = self.blends().over(*under, Coverage::new(part));
        }
    }

    /// What it makes of every other ink. That is worked out when it is first needed.
    #[inline]
    pub(crate) fn blends(self) -> &'static Blends {
        static BLENDS: [OnceLock<Box<Blends>>; 256] = [const { OnceLock::new() }; 256];
        BLENDS[usize::from(self.0)].get_or_init(|| {
            let row = |under| from_fn(|part| self.blend(Self(under as u8), part as f32 / TOP));
            Box::new(Blends(from_fn(row)))
        })
    }

    fn blend(self, under: Self, part: f32) -> Self {
        // A scene's own colour has no shades.
        if self.is_own() || part == 0.0 {
            return if part >= 0.5 { self } else { under };
        }
        let is_stronger = self.level() * part >= under.level() * (1.0 - part);
        let hue = if is_stronger { self.hue() } else { under.hue() };
        hue.at(mix(under.level(), self.level(), part))
    }
}

/// How much of a pixel a shape covers, in as many steps as a hue has levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coverage(u8);

impl Coverage {
    pub const NONE: Self = Self(0);

    /// The nearest to a part from 0 to 1.
    #[inline]
    pub fn new(part: f32) -> Self {
        Self((part.clamp(0.0, 1.0) * TOP + 0.5) as u8)
    }
}

/// One ink over each other, at each [`Coverage`].
pub(crate) struct Blends([[Ink; LEVELS]; 256]);

impl Blends {
    #[inline]
    pub fn over(&self, under: Ink, coverage: Coverage) -> Ink {
        self.0[usize::from(under.0)][usize::from(coverage.0) % LEVELS]
    }
}

/// A ramp of colours that starts at the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hue {
    /// For words and outlines.
    Grey,
    /// Deep blue to cyan.
    Sea,
    /// Embers to white heat.
    Fire,
    /// Green to mint.
    Leaf,
    /// Indigo, violet and blue. It ends in the colour of `Leaf` at 0.8, which can so fade into it.
    Dusk,
}

impl Hue {
    const ALL: [Self; 5] = [Self::Grey, Self::Sea, Self::Fire, Self::Leaf, Self::Dusk];

    /// This hue at a level from 0 to 1.
    #[inline]
    pub fn at(self, level: f32) -> Ink {
        match (level.clamp(0.0, 1.0) * TOP + 0.5) as u8 {
            0 => Ink::NONE,
            level => Ink(self as u8 * LEVELS as u8 + level),
        }
    }
}

/// The red, green and blue of each [`Ink::index`].
pub type Palette = [[u8; 3]; 256];

/// A choice of colours.
// The values have no help of their own, since clap would then give every flag three lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "render", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Theme {
    /// Light on near-black
    #[default]
    #[cfg_attr(feature = "render", value(help = None))]
    Dark,
    /// Dark on white
    #[cfg_attr(feature = "render", value(help = None))]
    Light,
}

impl Theme {
    /// The colour of every ink. An index that no ink has is the background.
    pub fn palette(self) -> Palette {
        let mut palette = [self.ramp(Hue::Grey)[0]; 256];
        for (hue, colours) in Hue::ALL.into_iter().zip(palette.chunks_mut(LEVELS)) {
            let stops = self.ramp(hue);
            for (level, colour) in colours.iter_mut().enumerate() {
                let place = level as f32 / TOP * 5.0;
                let stop = (place as usize).min(4);
                *colour = [0, 1, 2].map(|channel| {
                    let [from, to] = [stop, stop + 1].map(|stop| stops[stop][channel].into());
                    mix(from, to, place - stop as f32).round() as u8
                });
            }
        }
        palette
    }

    /// The theme's palette with a scene's own colours added. One that would vanish into the
    /// background is moved away from it.
    pub fn palette_with(self, colours: &[[u8; 3]]) -> Palette {
        let mut palette = self.palette();
        let [background, .., foreground] = self.ramp(Hue::Grey);
        for (entry, colour) in palette[FIRST_OWN..][..Ink::OWN].iter_mut().zip(colours) {
            let contrast = (0..3).map(|at| colour[at].abs_diff(background[at])).fold(0, u8::max);
            let lack = (CONTRAST - f32::from(contrast)).max(0.0) / 230.0;
            *entry = [0, 1, 2]
                .map(|at| mix(colour[at].into(), foreground[at].into(), lack).round() as u8);
        }
        palette
    }

    /// The colours at levels 0, 0.2, … 1.
    #[expect(clippy::unreadable_literal, reason = "colours are written as on the web")]
    fn ramp(self, hue: Hue) -> [[u8; 3]; 6] {
        let stops: [u32; 6] = match self {
            Self::Dark => match hue {
                Hue::Grey => [0x0d1117, 0x272e39, 0x4f5967, 0x838e9c, 0xbac3ce, 0xf0f6fc],
                Hue::Sea => [0x0d1117, 0x102650, 0x14468a, 0x1778bd, 0x3dbbea, 0xc4f1ff],
                Hue::Fire => [0x0d1117, 0x421a4a, 0xa02b4e, 0xee6a2c, 0xffc53d, 0xfffbe0],
                Hue::Leaf => [0x0d1117, 0x0e3b3d, 0x106e62, 0x1cab86, 0x5cf0b8, 0xeafff5],
                Hue::Dusk => [0x0d1117, 0x201a48, 0x402a8c, 0x5a5fe0, 0x3fb0f0, 0x5cf0b8],
            },
            Self::Light => match hue {
                Hue::Grey => [0xffffff, 0xe3e7ec, 0xb1b9c4, 0x6e7885, 0x424a55, 0x14181d],
                Hue::Sea => [0xffffff, 0xdcecfb, 0xa9d0f5, 0x5ba4e6, 0x1c6bc4, 0x0a3272],
                Hue::Fire => [0xffffff, 0xfff0bd, 0xffcf5c, 0xfb962b, 0xe04e12, 0xa3120f],
                Hue::Leaf => [0xffffff, 0xcdf1e2, 0x84d8b8, 0x2fae87, 0x087a5c, 0x03352a],
                Hue::Dusk => [0xffffff, 0xf0e8fd, 0xd3c4f8, 0x9aa2f2, 0x3f8fd0, 0x087a5c],
            },
        };
        stops.map(|colour| [16, 8, 0].map(|shift| (colour >> shift) as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_of_every_hue_stands_further_from_the_background() {
        for (theme, sign) in [(Theme::Dark, 1), (Theme::Light, -1)] {
            let palette = theme.palette();
            for hue in Hue::ALL {
                let lightness = (0..LEVELS).map(|level| {
                    let ink = hue.at(level as f32 / TOP);
                    let [r, g, b] = palette[usize::from(ink.index())].map(i32::from);
                    sign * (2 * r + 7 * g + b)
                });
                assert!(lightness.is_sorted_by(|a, b| a < b), "{theme:?} {hue:?}");
            }
        }
    }
}
