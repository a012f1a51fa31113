//! The two curves that every fade is made of.
//!
//! Both are plain arithmetic, which rounds alike on every machine.

use std::ops::Range;

use num_traits::Float;

/// How far a fade that lasts for `span` has got at `time`: from 0 to 1, gently at both ends.
#[inline]
pub fn ease(time: f32, span: Range<f32>) -> f32 {
    smoothstep(((time - span.start) / (span.end - span.start)).clamp(0.0, 1.0))
}

/// The curve of [`ease`], for a `part` from 0 to 1. A camera needs it in `f64`, since it may cross billions of cells.
#[inline]
pub(crate) fn smoothstep<F: Float + From<f32>>(part: F) -> F {
    let [two, three]: [F; 2] = [2.0, 3.0].map(Into::into);
    part * part * (three - two * part)
}

/// The value that lies `part` of the way from `from` to `to`.
#[inline]
pub fn mix(from: f32, to: f32, part: f32) -> f32 {
    from + (to - from) * part
}
