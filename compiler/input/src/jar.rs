//! A jar, as Java 25 sees it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use crate::{Error, Manifest, Result, inflate};

/// Limits that no real jar comes near, and that keep a hostile one from filling the memory.
const MOST_ENTRIES: usize = 2_000_000;
const LARGEST_ENTRY: u64 = 1 << 30;
const HIGHEST_RATIO: u64 = 100;
/// Below this total, any ratio is harmless.
const HARMLESS_SIZE: u64 = 256 << 20;

/// The contents of a mapped file, or of a jar inside another.
pub type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

struct Contents(Bytes);

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

#[derive(Clone, Copy)]
struct Entry {
    location: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
    modified: u32,
}

pub struct Jar {
    /// What messages call it.
    pub title: String,
    pub manifest: Manifest,
    archive: Arc<ZipSliceArchive<Contents>>,
    entries: BTreeMap<String, Entry>,
}

impl Jar {
    pub fn open(title: String, bytes: Bytes) -> Result<Jar> {
        let damaged = |cause: rawzip::Error| Error::Damaged { jar: title.clone(), cause: cause.to_string() };
        let too_big = |cause: String| Err(Error::TooBig { jar: title.clone(), cause });
        let allowed = HARMLESS_SIZE.max((*bytes).as_ref().len() as u64 * HIGHEST_RATIO);
        let archive = ZipArchive::from_slice(Contents(bytes)).map_err(damaged)?;
        let (mut entries, mut total) = (Vec::new(), 0);
        for record in archive.entries() {
            let record = record.map_err(damaged)?;
            let path = String::from_utf8_lossy(record.file_path().as_ref()).into_owned();
            if record.uncompressed_size_hint() > LARGEST_ENTRY {
                return too_big(format!("its entry {path} is larger than 1 GiB"));
            }
            total += record.uncompressed_size_hint();
            if total > allowed {
                return too_big(format!("it expands to more than {HIGHEST_RATIO} times its size"));
            } else if entries.len() == MOST_ENTRIES {
                return too_big(format!("it has more than {MOST_ENTRIES} entries"));
            } else if !path.ends_with('/') {
                let (method, time) = (record.compression_method(), record.last_modified_dos());
                let modified = u32::from(time.packed_date()) << 16 | u32::from(time.packed_time());
                entries
                    .push((path, Entry { location: record.wayfinder(), method, checksum: record.crc32(), modified }));
            }
        }
        // Of two entries with one name the last counts, as in Java.
        let entries = entries.into_iter().collect();
        let mut jar = Jar { title, manifest: Manifest::default(), archive: Arc::new(archive), entries };
        let manifest = jar.paths().find(|path| path.eq_ignore_ascii_case(Manifest::PATH)).map(str::to_owned);
        if let Some(path) = manifest {
            jar.manifest = Manifest::parse(&jar.read(&path)?.unwrap_or_default());
        }
        if jar.manifest.get("Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
            jar.choose_versions();
        }
        Ok(jar)
    }

    fn choose_versions(&mut self) {
        let mut versions = self.split_off("META-INF/versions/");
        for version in 8..=cezve_jdk::FEATURE {
            let entries = versions.split_off(&format!("{version}/")).entries;
            self.entries.extend(entries.into_iter().filter(|(path, _)| !path.starts_with("META-INF/")));
        }
    }

    /// Moves the files under `folder` into a jar of their own.
    pub fn split_off(&mut self, folder: &str) -> Jar {
        let moved = self.entries.extract_if(folder.to_owned().., |path, _| path.starts_with(folder));
        Jar {
            entries: moved.map(|(path, entry)| (path[folder.len()..].to_owned(), entry)).collect(),
            title: format!("{}!/{}", self.title, folder.trim_end_matches('/')),
            manifest: Manifest::default(),
            archive: self.archive.clone(),
        }
    }

    /// In order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// In the order in which they lie in the file.
    pub fn paths_as_stored(&self) -> Vec<&str> {
        let mut paths: Vec<_> = self.paths().collect();
        let start = |entry: &Entry| self.archive.get_entry(entry.location).ok().map(|it| it.compressed_data_range());
        paths.sort_by_cached_key(|&path| start(&self.entries[path]));
        paths
    }

    pub fn modified(&self, path: &str) -> Option<u32> {
        self.entries.get(path).map(|entry| entry.modified)
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }

    pub fn read(&self, path: &str) -> Result<Option<Cow<'_, [u8]>>> {
        let Some(entry) = self.entries.get(path) else { return Ok(None) };
        let damaged =
            |cause: &str| Error::Damaged { jar: self.title.clone(), cause: format!("its entry {path} {cause}") };
        let data = self.archive.get_entry(entry.location).map_err(|_| damaged("is cut short"))?.data();
        let size = entry.location.uncompressed_size_hint() as usize;
        let bytes = match entry.method {
            CompressionMethod::STORE => Cow::Borrowed(data),
            CompressionMethod::DEFLATE => {
                Cow::Owned(inflate(data, size, false).ok_or_else(|| damaged("does not unpack"))?)
            }
            _ => return Err(damaged("is compressed in a way that Java does not read")),
        };
        if zlib_rs::crc32::crc32(0, &bytes) != entry.checksum {
            return Err(damaged("has the wrong checksum"));
        }
        Ok(Some(bytes))
    }
}
