//! `cezve.runtime.Statistics`.

use std::sync::atomic::Ordering::Relaxed;

use crate::{heap, natives, thread};

natives! {
    pub const NATIVES for Statistics;

    #[Environment]
    fn classes(context) -> i64 {
        Ok(heap::count_mirrors(context) as i64)
    }

    #[Environment]
    fn collections(context) -> i64 {
        Ok(heap::usage(context).collections as i64)
    }

    #[Environment]
    fn collectionMillis(context) -> i64 {
        Ok(heap::usage(context).paused.as_millis() as i64)
    }

    #[Environment]
    fn threadsStarted(_) -> i64 {
        Ok(thread::STARTED.load(Relaxed) as i64)
    }

    #[Environment]
    fn peakThreads(_) -> i32 {
        Ok(thread::PEAK.load(Relaxed) as i32)
    }

    #[Environment]
    fn resetPeakThreads(_) {
        thread::PEAK.store(thread::count(), Relaxed);
        Ok(())
    }
}
