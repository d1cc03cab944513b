//! The runtime as one library.

#[cfg(feature = "executable")]
mod executable;
#[cfg(feature = "executable")]
mod shared;

use cezve_core::Native;

/// Every native of the runtime.
pub const NATIVES: &[&[&[Native]]] = &[
    cezve_core::NATIVES,
    cezve_natives::NATIVES,
    &[cezve_injected::NATIVES, cezve_linker::NATIVES],
    cezve_reflection::NATIVES,
    cezve_jni::NATIVES,
];
