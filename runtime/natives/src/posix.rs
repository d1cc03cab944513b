//! System calls by number.

use cezve_core::{Ref, natives};

use crate::arrays::{blocking, elements};

/// The last failure, negated as Java expects it.
pub fn failure() -> i64 {
    // SAFETY: every thread has an `errno`.
    -i64::from(unsafe { *libc::__errno_location() })
}

/// HotSpot raises the limit on open files as it starts. Doing so when it is first met costs start-up nothing.
fn raise_descriptor_limit() -> bool {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a valid structure.
    unsafe {
        libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0
            && limit.rlim_cur < limit.rlim_max
            && libc::setrlimit(libc::RLIMIT_NOFILE, &libc::rlimit { rlim_cur: limit.rlim_max, ..limit }) == 0
    }
}

natives! {
    pub const NATIVES for Posix;

    #[Environment]
    fn interruptible(context, number: i32, a: i64, b: i64, c: i64, d: i64, e: i64, f: i64) -> i64 {
        Ok(blocking(context, &[a, b, c, d, e, f], || loop {
            // SAFETY: the library gives each call the arguments that it takes.
            let result = unsafe { libc::syscall(number.into(), a, b, c, d, e, f) };
            let result = if result == -1 { failure() } else { result };
            if result != -i64::from(libc::EMFILE) || !raise_descriptor_limit() {
                break result;
            }
        }))
    }

    #[Environment]
    fn address(_, array: Ref) -> i64 {
        Ok(elements::<u8>(array) as i64)
    }
}
