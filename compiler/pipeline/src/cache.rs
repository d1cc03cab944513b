//! Keeps what the C compiler has made, under a hash of all that went into it.
//!
//! It only saves time, so a cache that cannot be read or written is passed over in silence.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use xxhash_rust::xxh3::Xxh3;

const MAX_BYTES: u64 = 512 << 20;

pub struct Cache {
    folder: PathBuf,
    /// What all entries of this build depend on.
    common: Xxh3,
}

impl Cache {
    pub fn open(root: &Path, common: &[u8]) -> Option<Cache> {
        let mut cache = Cache { folder: root.join("objects"), common: Xxh3::new() };
        cache.common.update(common);
        fs::create_dir_all(&cache.folder).ok().map(|()| cache)
    }

    pub fn get(&self, input: &[u8]) -> Option<Vec<u8>> {
        let path = self.path(input);
        let mut bytes = fs::read(&path).ok()?;
        let _ = File::open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        let stored = bytes.split_off(bytes.len().checked_sub(size_of::<u128>())?);
        (stored == checksum(&bytes)).then_some(bytes)
    }

    pub fn put(&self, input: &[u8], output: &[u8]) {
        // Another build may be reading it, and takes half an entry for a damaged one.
        let _ = fs::write(self.path(input), [output, &checksum(output)].concat());
    }

    /// Removes the entries that were used longest ago, until the rest fit.
    pub fn trim(&self) {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let (path, metadata) = entry.and_then(|entry| Ok((entry.path(), entry.metadata()?))).ok()?;
            Some((metadata.modified().ok()?, metadata.len(), path))
        };
        let mut entries: Vec<_> = fs::read_dir(&self.folder).into_iter().flatten().filter_map(describe).collect();
        entries.sort_unstable();
        let mut total = 0;
        for (_, size, path) in entries.into_iter().rev() {
            total += size;
            if total > MAX_BYTES {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn path(&self, input: &[u8]) -> PathBuf {
        let mut hasher = self.common.clone();
        hasher.update(input);
        self.folder.join(format!("{:032x}", hasher.digest128()))
    }
}

fn checksum(bytes: &[u8]) -> [u8; size_of::<u128>()] {
    xxhash_rust::xxh3::xxh3_128(bytes).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_back_only_intact_entries_of_the_same_inputs() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::open(root.path(), b"gcc").unwrap();
        cache.put(b"source", b"object");
        assert_eq!(cache.get(b"source").unwrap(), b"object");
        assert_eq!(cache.get(b"other"), None);
        assert_eq!(Cache::open(root.path(), b"clang").unwrap().get(b"source"), None);

        let entry = fs::read(cache.path(b"source")).unwrap();
        fs::write(cache.path(b"source"), &entry[1..]).unwrap();
        assert_eq!(cache.get(b"source"), None);
    }
}
