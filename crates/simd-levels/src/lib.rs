//! The instruction sets that this CPU has, by name.
//!
//! `life` lets its user choose from this list, and every fast path is tested on all of it. Depending
//! on this crate compiles the portable level too, so a crate that needs only the best level has it
//! as a development dependency.
//!
//! It serves this workspace, and may change in any release.

use fearless_simd::Level;

/// Every level that this CPU has, from `portable` up to the best.
pub fn available() -> impl Iterator<Item = (&'static str, Level)> {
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
    levels.into_iter().filter_map(|(name, level)| Some((name, level?)))
}
