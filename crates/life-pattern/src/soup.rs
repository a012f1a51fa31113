//! Seeded random patterns.

use grid::Point;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::bits::ones;
use crate::cells::Builder;
use crate::{InputError, Pattern, World};

/// The most squares of 64×64 in a soup: 32,768 cells each way.
const MAX_BLOCKS: u64 = 1 << 18;

impl Pattern {
    /// A torus in which each cell lives with the probability `density`. A seed gives the same soup
    /// on every machine and in every release.
    ///
    /// # Errors
    /// If a side is 0, the density is not from 0 to 1, or the area is over 32,768².
    pub fn soup(width: u64, height: u64, density: f64, seed: u64) -> Result<Self, InputError> {
        if !(0.0..=1.0).contains(&density) {
            return Err(InputError::new("a density is from 0 to 1"));
        }
        if width.div_ceil(64).saturating_mul(height.div_ceil(64)) > MAX_BLOCKS {
            return Err(InputError::limit(
                "a soup may have at most the area of 32,768x32,768, in whole squares of 64×64",
            ));
        }
        let world = World::torus(width, height)?;
        let mut random = Pcg64::seed_from_u64(seed);
        let odds = (density * 2f64.powi(32)).round() as u64;
        let mut builder = Builder::default();
        for y in 0..height {
            for x in (0..width).step_by(64) {
                let row = random_word(&mut random, odds) & ones((width - x).min(64) as u32);
                builder.add_rows(Point::new(x as i64, y as i64), &[row]);
            }
        }
        Ok(Self {
            cells: builder.finish(&world.reach().corner.into()),
            world,
            comments: vec![format!("A soup of density {density} from the seed {seed}.")],
            ..Self::default()
        })
    }
}

/// 64 bits, each set with the probability `odds / 2^32`. Each binary digit of that, from the last,
/// halves the chance of a set bit or of a clear one.
fn random_word(random: &mut Pcg64, odds: u64) -> u64 {
    if odds >> 32 == 1 {
        return !0;
    }
    (odds.trailing_zeros()..32).fold(0, |word, digit| {
        if odds >> digit & 1 == 1 { word | random.next_u64() } else { word & random.next_u64() }
    })
}
