//! The threads that share a pass.

use grid::Rect;

/// The threads that a world is worth. A small one starts none.
pub struct Crew {
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

#[cfg(feature = "threads")]
impl Crew {
    pub fn new(world: Rect, most: usize) -> Self {
        // Each thread gets a millisecond of work for each meeting, and far more rows than margin.
        let worth = (world.width * world.height / (1 << 20)).min(world.height / 256) as usize;
        let size = worth.min(most);
        Self {
            pool: (size > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(size).build().ok())
                .flatten(),
        }
    }

    pub fn size(&self) -> usize {
        self.pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    pub fn share(&self, bytes: &mut [u8], each: usize, work: impl Fn(usize, &mut [u8]) + Sync) {
        use rayon::prelude::*;
        match &self.pool {
            Some(pool) => pool.install(|| {
                bytes.par_chunks_mut(each).enumerate().for_each(|(index, part)| work(index, part));
            }),
            None => work(0, bytes),
        }
    }
}

#[cfg(not(feature = "threads"))]
#[expect(clippy::unused_self, reason = "it stands in for the crew that has threads")]
impl Crew {
    pub fn new(_: Rect, _: usize) -> Self {
        Self {}
    }

    pub fn size(&self) -> usize {
        1
    }

    pub fn share(&self, bytes: &mut [u8], _: usize, work: impl Fn(usize, &mut [u8])) {
        work(0, bytes);
    }
}
