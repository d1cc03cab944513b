//! The buffers that C code has been lent. Each has a pattern on both sides, which a stray write disturbs.

use std::collections::BTreeMap;
use std::sync::Mutex;

use cezve_core::lock;

use super::{fail, place};

const GUARD: usize = 64;
const PATTERN: u8 = 0xa5;

/// The size of each, and who has asked for it, by its address.
static LENT: Mutex<BTreeMap<usize, (usize, String)>> = Mutex::new(BTreeMap::new());

#[cold]
pub fn lend(size: usize) -> *mut u8 {
    // SAFETY: the pointers stay inside the new block.
    let buffer = unsafe {
        let block = libc::malloc(size + 2 * GUARD).cast::<u8>();
        if block.is_null() {
            return block;
        }
        block.write_bytes(PATTERN, size + 2 * GUARD);
        block.add(GUARD)
    };
    let borrower = place();
    lock(&LENT).insert(buffer.addr(), (size, borrower));
    buffer
}

/// Checks that it is a buffer that is lent, of this size if one is given, and that nothing was written outside it.
#[cold]
pub fn buffer(buffer: *mut u8, expected: Option<usize>) {
    let size = lock(&LENT).get(&buffer.addr()).map(|(size, _)| *size);
    let size = size.unwrap_or_else(|| fail("the buffer is not one that JNI has given out, or it has been released"));
    if expected.is_some_and(|expected| expected != size) {
        fail("the buffer belongs to another array");
    }
    // SAFETY: the guards are inside the block.
    let guards = unsafe { [buffer.sub(GUARD), buffer.add(size)].map(|guard| guard.cast::<[u8; GUARD]>().read()) };
    for (guard, side) in guards.iter().zip(["before the start", "past the end"]) {
        if *guard != [PATTERN; GUARD] {
            fail(format_args!("native code has written {side} of a buffer of {size} bytes"));
        }
    }
}

#[cold]
pub fn take_back(lent: *mut u8) {
    buffer(lent, None);
    lock(&LENT).remove(&lent.addr());
    // SAFETY: this is the block that `lend` has allocated.
    unsafe { libc::free(lent.sub(GUARD).cast()) };
}

pub(super) fn unreleased() -> Vec<String> {
    lock(&LENT).values().map(|(_, borrower)| format!("unreleased buffer from {borrower}")).collect()
}
