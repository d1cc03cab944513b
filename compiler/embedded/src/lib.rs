//! The runtime, which travels inside the compiler so that one installed file is enough.

/// The static library that executables are linked with. It is empty if `CEZVE_SKIP_RUNTIME` was set for cargo.
pub static RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.a"));
