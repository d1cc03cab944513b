//! The JDK's `lib/modules`: a header, a perfect hash table, the files' locations, their names, and their contents.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::path::Path;

use memmap2::Mmap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Error, Result, inflate, map};

const MAGIC: u32 = 0xCAFE_DADA;
const HEADER_SIZE: usize = 28;
const COMPRESSION_HEADER_SIZE: usize = 29;
const HASH_MULTIPLIER: u32 = 0x0100_0193;

/// The first four are offsets of strings.
struct Location {
    module: usize,
    folder: usize,
    stem: usize,
    extension: usize,
    offset: usize,
    compressed_size: usize,
    size: usize,
}

pub struct Modules {
    image: Image,
    /// Each module's name and its slots in the hash table, sorted by name.
    modules: Vec<(String, Vec<usize>)>,
    packages: FxHashMap<String, usize>,
}

impl Modules {
    pub fn open(path: &Path) -> Result<Modules> {
        Image::new(map(path)?).and_then(Modules::index).ok_or_else(|| Error::Modules(path.to_owned()))
    }

    fn index(image: Image) -> Option<Modules> {
        // Equal strings share an offset, which saves reading 30,000 names.
        let (mut slots, mut folders) = (FxHashMap::<usize, Vec<usize>>::default(), FxHashSet::default());
        for slot in 0..image.slots {
            let location = image.location(slot)?;
            slots.entry(location.module).or_default().push(slot);
            if image.bytes.get(image.strings + location.extension..)?.starts_with(b"class\0") {
                folders.insert((location.folder, location.module));
            }
        }
        let mut modules: BTreeMap<_, _> = slots
            .into_iter()
            .map(|(name, slots)| Some((image.string(name)?.to_owned(), slots)))
            .collect::<Option<_>>()?;
        // These hold the listings of the `jrt:` file system.
        modules.retain(|name, _| !matches!(name.as_str(), "" | "modules" | "packages"));
        let modules: Vec<_> = modules.into_iter().collect();
        let package = |(folder, module)| {
            let (folder, module) = (image.string(folder).filter(|name| !name.is_empty())?, image.string(module)?);
            Some((folder.to_owned(), modules.binary_search_by(|(name, _)| name.as_str().cmp(module)).ok()?))
        };
        let packages = folders.into_iter().filter_map(package).collect();
        Some(Modules { image, modules, packages })
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.modules.iter().map(|(name, _)| name.as_str())
    }

    pub fn module_of(&self, package: &str) -> Option<usize> {
        self.packages.get(package).copied()
    }

    pub fn read(&self, module: usize, path: &str) -> Option<Cow<'_, [u8]>> {
        self.image.contents(&self.image.find(&self.modules[module].0, path)?)
    }

    pub fn list(&self, module: usize) -> Vec<String> {
        let slots = self.modules[module].1.iter();
        let mut paths: Vec<_> = slots.filter_map(|&slot| self.image.path(&self.image.location(slot)?)).collect();
        paths.sort_unstable();
        paths
    }
}

struct Image {
    bytes: Mmap,
    slots: usize,
    /// Where each part starts.
    locations: usize,
    strings: usize,
    data: usize,
}

fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_ne_bytes(*bytes.get(offset..)?.first_chunk()?))
}

impl Image {
    fn new(bytes: Mmap) -> Option<Image> {
        let field = |index: usize| word(&bytes, 4 * index).map(|value| value as usize);
        let slots = field(4).filter(|&slots| slots > 0 && word(&bytes, 0) == Some(MAGIC))?;
        let locations = HEADER_SIZE + 8 * slots;
        let strings = locations + field(5)?;
        let data = strings + field(6)?;
        Some(Image { bytes, slots, locations, strings, data })
    }

    fn string(&self, offset: usize) -> Option<&str> {
        CStr::from_bytes_until_nul(self.bytes.get(self.strings + offset..)?).ok()?.to_str().ok()
    }

    /// Each attribute is a byte with its kind and length, then its value.
    fn location(&self, slot: usize) -> Option<Location> {
        let offset = word(&self.bytes, HEADER_SIZE + 4 * (self.slots + slot))?;
        let (mut rest, mut values) = (self.bytes.get(self.locations + offset as usize..)?, [0; 8]);
        while let head @ 8.. = usize::from(*rest.split_off_first()?) {
            let value = rest.split_off(..(head & 7) + 1)?.iter().fold(0, |value, &byte| value << 8 | usize::from(byte));
            *values.get_mut(head >> 3)? = Some(value).filter(|&value| value <= u32::MAX as usize)?;
        }
        let [_, module, folder, stem, extension, offset, compressed_size, size] = values;
        Some(Location { module, folder, stem, extension, offset, compressed_size, size })
    }

    fn path(&self, location: &Location) -> Option<String> {
        let (folder, extension) = (self.string(location.folder)?, self.string(location.extension)?);
        let unless_empty = |text: &str, separator| if text.is_empty() { "" } else { separator };
        Some(
            [folder, unless_empty(folder, "/"), self.string(location.stem)?, unless_empty(extension, "."), extension]
                .concat(),
        )
    }

    fn find(&self, module: &str, path: &str) -> Option<Location> {
        let name = ["/", module, "/", path].concat();
        let slot_with = |seed: u32| {
            let hash = name.bytes().fold(seed, |hash, byte| hash.wrapping_mul(HASH_MULTIPLIER) ^ u32::from(byte));
            (hash & 0x7FFF_FFFF) as usize % self.slots
        };
        let slot = match word(&self.bytes, HEADER_SIZE + 4 * slot_with(HASH_MULTIPLIER))? as i32 {
            0 => return None,
            direct @ ..0 => !direct as usize,
            seed => slot_with(seed as u32),
        };
        let location = self.location(slot)?;
        (self.string(location.module)? == module && self.path(&location)? == path).then_some(location)
    }

    fn contents(&self, location: &Location) -> Option<Cow<'_, [u8]>> {
        let stored = self.bytes.get(self.data + location.offset..)?;
        match location.compressed_size {
            0 => stored.get(..location.size).map(Cow::Borrowed),
            size => inflate(stored.get(COMPRESSION_HEADER_SIZE..size)?, location.size, true).map(Cow::Owned),
        }
    }
}
