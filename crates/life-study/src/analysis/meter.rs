//! Lets an analysis be written as plain loops, and still stop when a budget runs out.
//!
//! The searches are `async` functions, used only as coroutines: they pause each time that they have
//! done some work, and wait for nothing. So there is no executor, and no waker is ever needed.

use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use life_engine::Work;

use super::trend::Trend;

/// Runs a search up to its next pause.
pub fn poll<T>(search: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    search.poll(&mut Context::from_waker(Waker::noop()))
}

/// What the searches and their caller share.
#[derive(Debug, Default)]
pub struct Meter {
    work: AtomicU64,
    slice: AtomicU64,
    trend: Mutex<Trend>,
    reserved: AtomicU64,
}

/// Memory that a part of the analysis holds, and that the engine must leave to it until this is dropped.
pub struct Reservation<'a> {
    meter: &'a Meter,
    bytes: u64,
}

impl Reservation<'_> {
    pub fn resize(&mut self, bytes: u64) {
        self.meter.reserved.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
        self.bytes = bytes;
    }

    /// The bytes in all other reservations.
    pub fn others(&self) -> u64 {
        self.meter.reserved() - self.bytes
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.resize(0);
    }
}

impl Meter {
    /// Counts work that has been done, and pauses.
    pub async fn spend(&self, work: Work) {
        self.work.fetch_add(work.max(1), Relaxed);
        let mut has_paused = false;
        let pause = |_: &mut Context<'_>| {
            if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
        };
        std::future::poll_fn(pause).await;
    }

    pub fn work(&self) -> Work {
        self.work.load(Relaxed)
    }

    /// How much work to do before the next pause, where there is a choice.
    pub fn slice(&self) -> Work {
        self.slice.load(Relaxed)
    }

    pub fn set_slice(&self, work: Work) {
        self.slice.store(work, Relaxed);
    }

    pub fn reserve(&self, bytes: u64) -> Reservation<'_> {
        self.reserved.fetch_add(bytes, Relaxed);
        Reservation { meter: self, bytes }
    }

    /// The bytes in all reservations.
    pub fn reserved(&self) -> u64 {
        self.reserved.load(Relaxed)
    }

    /// The populations that the searches have seen.
    pub fn trend(&self) -> MutexGuard<'_, Trend> {
        self.trend.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
