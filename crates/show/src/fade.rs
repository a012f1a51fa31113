//! The two curves that every fade is made of.
//!
//! Both are plain arithmetic, which rounds alike on every machine.

use std::ops::Range;

/// How far a fade that lasts for `span` has got at `time`: from 0 to 1, gently at both ends.
#[inline]
pub fn ease(time: f32, span: Range<f32>) -> f32 {
    let part = ((time - span.start) / (span.end - span.start)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// The value that lies `part` of the way from `from` to `to`.
#[inline]
pub fn mix(from: f32, to: f32, part: f32) -> f32 {
    from + (to - from) * part
}
