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
        let best = Level::new();
        let levels = [
            #[cfg(not(target_arch = "wasm32"))]
            ("portable", Some(Level::fallback())),
            // A module runs at the level that it was built for, and a second would only be downloaded.
            #[cfg(target_arch = "wasm32")]
            ("portable", Some(Level::baseline())),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", best.as_sse2().map(fearless_simd::Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", best.as_sse4_2().map(fearless_simd::Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(fearless_simd::Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(fearless_simd::Simd::level)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(fearless_simd::Simd::level)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", best.as_wasm_simd128().map(fearless_simd::Simd::level)),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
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
