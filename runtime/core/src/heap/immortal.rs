//! The space for objects that never move or die, which lie at rising addresses.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use cezve_layout::Region;

const SIZE: usize = 64 << 30;

/// Zeroed address space, which takes memory only where it is touched.
pub fn reserve(size: usize) -> Region {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: the mapping is new.
    let start = unsafe { libc::mmap(std::ptr::null_mut(), size, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
    assert!(start != libc::MAP_FAILED, "the process has no address space left");
    Region { start: start.expose_provenance(), end: start.addr() + size }
}

pub(super) fn allocate(size: usize) -> usize {
    static SPACE: OnceLock<Region> = OnceLock::new();
    static USED: AtomicUsize = AtomicUsize::new(0);
    let space = SPACE.get_or_init(|| reserve(SIZE));
    let address = space.start + USED.fetch_add(size, Ordering::Relaxed);
    assert!(address + size <= space.end, "the space for immortal objects is full");
    address
}
