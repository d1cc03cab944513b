//! Our Java classes, which the build script compiles from `runtime/library`.

/// Each class file's path and contents, sorted by path.
pub static CLASSES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));
