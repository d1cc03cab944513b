//! Writing a container as a jar, for code that scans the class path. What is deflated already is only copied.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::{ContainerId, Source, folders_of};

const MANIFEST: &str = "META-INF/MANIFEST.MF";
/// For what has no time in a jar: 1 February 1980, in the zip format.
const TIME: u32 = (2 << 5 | 1) << 16;
const VERSION: u16 = 45;
const UTF_8_NAMES: u16 = 1 << 11;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

pub struct Deflated<'a> {
    pub bytes: &'a [u8],
    /// The size and the CRC-32 of what they stand for.
    pub size: u32,
    pub checksum: u32,
}

/// The little-endian bytes of some numbers, one after the other.
macro_rules! record {
    ($($number:expr),*) => { [$(&$number.to_le_bytes()[..]),*].concat() };
}

pub fn write_jar(source: &dyn Source, container: ContainerId, out: &mut dyn Write) -> io::Result<()> {
    let files = source.list(container);
    let mut paths: Vec<_> = files.iter().map(|path| &**path).collect();
    paths.extend(folders_of(paths.clone()).into_iter().filter(|folder| !folder.is_empty()));
    // A reader of streams looks for the manifest only at the start.
    paths.sort_unstable_by_key(|path| (!["META-INF/", MANIFEST].contains(path), *path));

    let (mut directory, mut offset) = (Vec::new(), 0);
    for path in &paths {
        // Launchers read a nested jar in place, and so need it stored.
        let (method, bytes, size, checksum) = match source.deflated(container, path).filter(|_| !path.ends_with(".jar"))
        {
            Some(Deflated { bytes, size, checksum }) => (DEFLATED, Cow::from(bytes), size, checksum),
            None => {
                let bytes = source.read(container, path).unwrap_or_default();
                let (size, checksum) = (narrow(bytes.len())?, zlib_rs::crc32::crc32(0, &bytes));
                (STORED, bytes, size, checksum)
            }
        };
        // A folder's times would make builds differ. Its classes count as newer than the sources beside them.
        let time = source.modified(container, path).unwrap_or(TIME + u32::from(path.ends_with(".class")));
        let (packed_size, name_length) = (narrow::<u32>(bytes.len())?, narrow::<u16>(path.len())?);
        let shared = record![VERSION, UTF_8_NAMES, method, time, checksum, packed_size, size, name_length, 0u16];
        let header = [b"PK\x03\x04", &shared[..], path.as_bytes()].concat();
        out.write_all(&header)?;
        out.write_all(&bytes)?;
        let place = record![0u16, 0u16, 0u16, 0u32, narrow::<u32>(offset)?];
        directory.extend([b"PK\x01\x02", &record![VERSION][..], &shared, &place, path.as_bytes()].concat());
        offset += header.len() + bytes.len();
    }
    out.write_all(&directory)?;
    out.write_all(&ending(paths.len(), directory.len(), offset)?)
}

/// What follows the directory. Only the zip64 records can count a large jar's entries.
fn ending(count: usize, size: usize, start: usize) -> io::Result<Vec<u8>> {
    let short_count = u16::try_from(count).unwrap_or(u16::MAX);
    let end = record![0u32, short_count, short_count, narrow::<u32>(size)?, narrow::<u32>(start)?, 0u16];
    let [count, size, start] = [count, size, start].map(|number| number as u64);
    let (long_end, locator) =
        (record![44u64, VERSION, VERSION, 0u64, count, count, size, start], record![0u32, start + size, 1u32]);
    let records: [&[u8]; 6] = [b"PK\x06\x06", &long_end, b"PK\x06\x07", &locator, b"PK\x05\x06", &end];
    Ok(records[if short_count == u16::MAX { 0 } else { 4 }..].concat())
}

fn narrow<T: TryFrom<usize>>(number: usize) -> io::Result<T> {
    number.try_into().map_err(|_| io::ErrorKind::FileTooLarge.into())
}
