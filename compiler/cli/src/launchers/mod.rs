//! Other tools' command lines. Each is turned into one of ours.

pub mod native_image;
pub mod xmlvm;
