//! The class library's natives: memory, system calls, the C library, zlib and vectorised loops.
//!
//! They are thin. What the JDK's own natives mean is written in Java, in `runtime/library`, on top of these.

mod arch;
mod arrays;
mod base64;
mod big_numbers;
mod crypto;
mod libc_calls;
mod loops;
mod memory;
mod numbers;
mod posix;
mod sorting;
mod spawn;
mod zlib;

use cezve_core::Native;

pub const NATIVES: &[&[Native]] = &[
    memory::NATIVES,
    numbers::NATIVES,
    loops::NATIVES,
    sorting::NATIVES,
    base64::NATIVES,
    crypto::NATIVES,
    big_numbers::NATIVES,
    posix::NATIVES,
    libc_calls::NATIVES,
    libc_calls::FORWARDED,
    spawn::NATIVES,
    zlib::NATIVES,
];
