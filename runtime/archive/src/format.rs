//! The archive's format, which can be searched where it lies.
//!
//! A header with the length in bytes of each table, the tables, the names, then the blocks. A table is rows of 32-bit
//! little-endian numbers. A block is one raw deflate stream, of one file or of several neighbours.

use crate::ContainerKind;

/// A name's start and length among the names.
pub type Name = [u32; 2];

/// `[name, name, kind]`, with the kind as an index into [`KINDS`].
pub type ContainerRow = [u32; 3];
/// `[name, name, container, first file, file count]`, sorted by name and container. A name ends in a slash, or is empty.
pub type FolderRow = [u32; 5];
/// `[name, name, block, start in the block, size, time or zero]`. Those of a folder are together, sorted by name.
pub type FileRow = [u32; 6];
/// `[start, packed size, size, CRC-32]`.
pub type BlockRow = [u32; 4];

/// The four tables and the names.
pub const SECTIONS: usize = 5;

pub const KINDS: [ContainerKind; 5] =
    [ContainerKind::Library, ContainerKind::JavaHome, ContainerKind::Module, ContainerKind::Jar, ContainerKind::Folder];

pub const WINDOW_BITS: u8 = 15;

/// A path's folder, with its slash, and the rest.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}
