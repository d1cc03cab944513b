//! When code is running: `cezve.runtime.World`. Compiled code has the answers as constants.

use std::sync::atomic::{AtomicU8, Ordering};

use crate::natives;

#[derive(Clone, Copy)]
pub enum Phase {
    Running,
    Building,
    Booting,
}

static PHASE: AtomicU8 = AtomicU8::new(Phase::Running as u8);

pub fn enter(phase: Phase) {
    PHASE.store(phase as u8, Ordering::Relaxed);
}

/// Whether the compiler is running Java code for its own ends.
#[inline]
pub fn is_building() -> bool {
    PHASE.load(Ordering::Relaxed) != Phase::Running as u8
}

natives! {
    pub(crate) const NATIVES for World;

    #[Nothing]
    fn isOpen(_) -> bool {
        Ok(true)
    }

    #[Nothing]
    fn isBuilding(_) -> bool {
        Ok(is_building())
    }

    #[Nothing]
    fn isBooting(_) -> bool {
        Ok(PHASE.load(Ordering::Relaxed) == Phase::Booting as u8)
    }

    #[Environment]
    fn requireRunTime(_) {
        Ok(())
    }

    // The compiler's rules know this one by name.
    #[Nothing]
    fn requireJdkInitialiser(_) {
        Ok(())
    }
}
