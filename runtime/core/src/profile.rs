//! The counters of an executable built with `--pgo-instrument`. At exit each becomes a line of the profile: its key in
//! hexadecimal, its count, and for a receiver, the name of the class. The methods that were interpreted follow.

use std::fmt::Write;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{LazyLock, Mutex};

use cezve_layout::{PROFILE_HEADING, PROFILE_INTERPRETED, TypeId};

use crate::lock;
use crate::types;

const CAPACITY: usize = 1 << 20;
/// A counter that finds no place within this many is lost, which costs only speed.
const PROBES: usize = 64;

struct Counter {
    /// The key plus the class, or zero while the counter is free.
    identity: AtomicU64,
    class: AtomicU32,
    /// Threads may lose one another's increments.
    count: AtomicU64,
}

static COUNTERS: LazyLock<Box<[Counter]>> = LazyLock::new(|| {
    // SAFETY: `write` may run on any thread, and zeroed counters are valid.
    unsafe {
        libc::atexit(write);
        Box::new_zeroed_slice(CAPACITY).assume_init()
    }
});

static INTERPRETED: Mutex<Vec<[&str; 3]>> = Mutex::new(Vec::new());

/// Takes the class, name and descriptor of a method that is about to be interpreted for the first time.
pub fn note_interpreted(method: [&'static str; 3]) {
    if LazyLock::get(&COUNTERS).is_some() && !method.concat().contains(char::is_control) {
        lock(&INTERPRETED).push(method);
    }
}

pub(crate) fn count(key: u64, class: TypeId) {
    let identity = key.wrapping_add(class.0.into());
    let start = (identity.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
    for counter in (start..start + PROBES).map(|index| &COUNTERS[index % CAPACITY]) {
        if counter.identity.load(Relaxed) == 0
            && counter.identity.compare_exchange(0, identity, Relaxed, Relaxed).is_ok()
        {
            counter.class.store(class.0, Relaxed);
        }
        if counter.identity.load(Relaxed) == identity {
            return counter.count.store(counter.count.load(Relaxed) + 1, Relaxed);
        }
    }
}

extern "C" fn write() {
    let mut text = format!("{PROFILE_HEADING}\n");
    for counter in COUNTERS.iter().filter(|counter| counter.count.load(Relaxed) != 0) {
        let class = TypeId(counter.class.load(Relaxed));
        let name = if class == TypeId::NONE { &[] } else { types::get(class).name.get() };
        let key = counter.identity.load(Relaxed).wrapping_sub(class.0.into());
        _ = writeln!(text, "{key:x} {} {}", counter.count.load(Relaxed), name.escape_ascii());
    }
    for method in lock(&INTERPRETED).iter() {
        _ = writeln!(text, "{PROFILE_INTERPRETED}\t{}", method.join("\t"));
    }
    let path = std::env::var_os("CEZVE_PROFILE").unwrap_or_else(|| "cezve.profile".into());
    if let Err(error) = std::fs::write(&path, text) {
        eprintln!("cannot write the profile {}: {error}", path.display());
    }
}
