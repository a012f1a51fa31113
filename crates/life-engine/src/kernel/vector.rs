//! The vectors that engines hand to the kernel.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// A SIMD vector of cells that can also be treated as separate bytes.
pub trait Vector<S: Simd>: SimdInt<S, ByteVector = Self::Octets> {
    type Octets: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self::Octets>;
}

impl<S: Simd, W: SimdInt<S, ByteVector = B>, B> Vector<S> for W
where
    B: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = B>,
{
    type Octets = B;
}

/// A vector whose bytes all have this value.
#[inline(always)]
pub fn bytes<S: Simd, W: Vector<S>>(simd: S, byte: u8) -> W {
    W::from_bytes(SimdBase::splat(simd, byte))
}
