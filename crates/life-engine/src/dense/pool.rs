//! The threads that share a pass.

use grid::Rect;

/// As many threads as a world can keep busy. A small world starts none.
pub struct Pool {
    #[cfg(feature = "threads")]
    threads: Option<rayon::ThreadPool>,
}

#[cfg(feature = "threads")]
impl Pool {
    pub fn new(world: Rect, most: usize) -> Self {
        // Each thread must get about a millisecond of work in a pass, and far more rows than margin.
        let useful = (world.width * world.height / (1 << 20)).min(world.height / 256) as usize;
        let size = useful.min(most);
        Self {
            threads: (size > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(size).build().ok())
                .flatten(),
        }
    }

    pub fn size(&self) -> usize {
        self.threads.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    pub fn for_each_part(
        &self,
        bytes: &mut [u8],
        each: usize,
        work: impl Fn(usize, &mut [u8]) + Sync,
    ) {
        use rayon::prelude::*;
        match &self.threads {
            Some(pool) => pool.install(|| {
                bytes.par_chunks_mut(each).enumerate().for_each(|(index, part)| work(index, part));
            }),
            None => work(0, bytes),
        }
    }
}

#[cfg(not(feature = "threads"))]
#[expect(clippy::unused_self, reason = "it stands in for the pool that has threads")]
impl Pool {
    pub fn new(_: Rect, _: usize) -> Self {
        Self {}
    }

    pub fn size(&self) -> usize {
        1
    }

    pub fn for_each_part(&self, bytes: &mut [u8], _: usize, work: impl Fn(usize, &mut [u8])) {
        work(0, bytes);
    }
}
