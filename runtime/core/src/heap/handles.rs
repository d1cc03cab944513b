//! References that outlive a stack frame.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use crate::{Ref, lock};

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Strength {
    Strong = 1,
    Weak,
    Pinned,
}

const UNUSED: u8 = 0;
const CHUNK: usize = 256;

#[derive(Default)]
#[repr(C)]
struct Entry {
    object: AtomicUsize,
    strength: AtomicU8,
    /// It is among the table's recent entries.
    is_recent: AtomicU8,
}

struct Table {
    chunks: Vec<&'static [Entry]>,
    unused: Vec<&'static Entry>,
    /// Those filled since the last collection. No other refers to a young object.
    recent: Vec<&'static Entry>,
}

static TABLE: Mutex<Table> = Mutex::new(Table { chunks: Vec::new(), unused: Vec::new(), recent: Vec::new() });

/// Refers to an object, and follows it when it moves.
pub struct Global(&'static Entry);

impl Global {
    /// Keeps the object alive.
    pub fn new(object: Ref) -> Global {
        Global::with(object, Strength::Strong)
    }

    /// Lets the object die, and is cleared when a phantom reference would be.
    pub fn weak(object: Ref) -> Global {
        Global::with(object, Strength::Weak)
    }

    /// Keeps the object alive and where it is.
    pub fn pinned(object: Ref) -> Global {
        Global::with(object, Strength::Pinned)
    }

    fn with(object: Ref, strength: Strength) -> Global {
        let mut table = lock(&TABLE);
        let entry = table.unused.pop().unwrap_or_else(|| {
            let chunk: &'static [Entry] = std::iter::repeat_with(Entry::default).take(CHUNK).collect::<Vec<_>>().leak();
            table.chunks.push(chunk);
            table.unused.extend(&chunk[1..]);
            &chunk[0]
        });
        entry.object.store(object.address(), Relaxed);
        entry.strength.store(strength as u8, Relaxed);
        if entry.is_recent.load(Relaxed) == 0 {
            entry.is_recent.store(1, Relaxed);
            table.recent.push(entry);
        }
        Global(entry)
    }

    #[inline]
    pub fn get(&self) -> Option<Ref> {
        // SAFETY: the collector keeps the word up to date.
        unsafe { Ref::from_address(self.0.object.load(Relaxed)) }
    }

    /// The aligned address of a word that holds the reference.
    pub fn into_raw(self) -> usize {
        std::ptr::from_ref(std::mem::ManuallyDrop::new(self).0).expose_provenance()
    }

    /// # Safety
    /// The address comes from [`Global::into_raw`], and no other `Global` has been made from it and dropped.
    pub unsafe fn from_raw(address: usize) -> Global {
        // SAFETY: entries are never freed.
        Global(unsafe { &*std::ptr::with_exposed_provenance(address) })
    }
}

impl Drop for Global {
    fn drop(&mut self) {
        let mut table = lock(&TABLE);
        self.0.strength.store(UNUSED, Relaxed);
        self.0.object.store(0, Relaxed);
        table.unused.push(self.0);
    }
}

/// Lets the collector read and replace the references of one strength.
pub(super) fn update(strength: Strength, only_recent: bool, visit: &mut dyn FnMut(&mut usize)) {
    let table = lock(&TABLE);
    let mut update = |entry: &Entry| {
        let mut address = entry.object.load(Relaxed);
        if entry.strength.load(Relaxed) == strength as u8 && address != 0 {
            visit(&mut address);
            entry.object.store(address, Relaxed);
        }
    };
    if only_recent {
        table.recent.iter().for_each(|entry| update(entry));
    } else {
        table.chunks.iter().copied().flatten().for_each(update);
    }
}

/// Nothing is young any more.
pub(super) fn age() {
    lock(&TABLE).recent.drain(..).for_each(|entry| entry.is_recent.store(0, Relaxed));
}
