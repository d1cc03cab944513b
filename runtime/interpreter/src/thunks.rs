//! Entry points that are made at run time. Each loads a word into the scratch register, and jumps.
//!
//! They are all alike and read both from the page after theirs, so no page is writable and executable.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use cezve_core::lock;

use crate::arch::{self, THUNK_SIZE};

const PAGE: usize = 4096;

static UNUSED: Mutex<Vec<usize>> = Mutex::new(Vec::new());

fn words(thunk: usize) -> *mut [usize; 2] {
    std::ptr::with_exposed_provenance_mut(thunk + PAGE)
}

pub fn new(word: usize, target: *const ()) -> usize {
    let mut unused = lock(&UNUSED);
    let thunk = unused.pop().unwrap_or_else(|| {
        let first = thunk_pages();
        unused.extend((first..first + PAGE).step_by(THUNK_SIZE).skip(1));
        first
    });
    // SAFETY: these two words of the data page belong to this thunk alone.
    unsafe { words(thunk).write([word, target.expose_provenance()]) };
    thunk
}

/// Gives the word that it has loaded.
///
/// # Safety
/// It comes from [`new`], and is not used again.
pub unsafe fn free(thunk: usize) -> usize {
    // SAFETY: as above.
    let [word, _] = unsafe { words(thunk).replace([0; 2]) };
    lock(&UNUSED).push(thunk);
    word
}

fn thunk_pages() -> usize {
    let (writable, private) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the mapping is new, so nothing else refers to what is written and protected here.
    unsafe {
        let pages = libc::mmap(std::ptr::null_mut(), 2 * PAGE, writable, private, -1, 0);
        assert!(pages != libc::MAP_FAILED, "no memory for entry points");
        std::slice::from_raw_parts_mut(pages.cast(), PAGE / THUNK_SIZE).fill(arch::thunk_code(PAGE as u32));
        assert_eq!(libc::mprotect(pages, PAGE, libc::PROT_READ | libc::PROT_EXEC), 0, "code cannot be mapped");
        pages.expose_provenance()
    }
}

/// Has a thunk jump straight to the machine code that its method has been given.
pub(crate) fn redirect(thunk: usize, code: usize) {
    // SAFETY: it is the thunk's second word, which is aligned and which only the thunk reads.
    unsafe { AtomicUsize::from_ptr(words(thunk).cast::<usize>().add(1)) }.store(code, Ordering::Release);
}
