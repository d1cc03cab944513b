//! Everything that a build reads, as one [`Source`]: our library, the JDK and the class path.
//!
//! Opening reads only the directories of the files, which stay mapped.

mod class_path;
mod error;
mod folder;
mod jar;
mod manifest;
mod module_path;
mod modules;

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};

use cezve_archive::{Container, ContainerId, ContainerKind, Source};
use cezve_jdk::Jdk;
use memmap2::Mmap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use class_path::ClassPath;
use class_path::Element;
pub use error::*;
use folder::Folder;
pub use manifest::Manifest;
use modules::Modules;

/// Our own classes: paths and contents, sorted by path.
pub type Library = &'static [(&'static str, &'static [u8])];

const FIRST_MODULE: usize = 2;

pub struct Inputs {
    containers: Vec<Container>,
    library: Library,
    home: Folder,
    modules: Modules,
    class_path: ClassPath,
    /// For each folder, the elements of the class path that may have it.
    folders: FxHashMap<String, Vec<usize>>,
    /// The elements that are not jars, and so may have anything.
    unindexed: Vec<usize>,
}

enum Part<'a> {
    Library,
    Home,
    Module(usize),
    Element(&'a Element),
}

impl Inputs {
    pub fn open(library: Library, jdk: &Jdk, class_path: ClassPath) -> Result<Inputs> {
        let modules = Modules::open(&jdk.home.join("lib/modules"))?;
        let container = |kind, name: &str| Container { kind, name: name.to_owned() };
        let mut containers =
            vec![container(ContainerKind::Library, "cezve"), container(ContainerKind::JavaHome, "java.home")];
        containers.extend(modules.names().map(|name| container(ContainerKind::Module, name)));
        let (mut folders, mut unindexed) = (FxHashMap::<String, Vec<usize>>::default(), Vec::new());
        for (index, (name, element)) in class_path.elements.iter().enumerate() {
            let Element::Jar(jar) = element else {
                containers.push(container(ContainerKind::Folder, name));
                unindexed.push(index);
                continue;
            };
            containers.push(container(ContainerKind::Jar, name));
            for folder in cezve_archive::folders_of(jar.paths()) {
                folders.entry(folder.to_owned()).or_default().push(index);
            }
        }
        let home = Folder { root: jdk.home.clone(), ignored: Vec::new() };
        Ok(Inputs { containers, library, home, modules, class_path, folders, unindexed })
    }

    /// Every file and folder whose change makes the output stale.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = vec![self.home.root.join("lib/modules")];
        files.extend(self.class_path.paths.iter().cloned());
        for (_, element) in &self.class_path.elements {
            if let Element::Folder(folder) = element {
                files.extend(folder.list().iter().map(|path| folder.root.join(path)));
            }
        }
        files
    }

    /// The jars and folders, in order.
    pub fn class_path(&self) -> &[PathBuf] {
        &self.class_path.paths
    }

    /// Unpacks every entry of every jar. [`Source::read`] has no errors, so a damaged one would seem absent.
    pub fn verify(&self) -> Result<()> {
        let damage = |(_, element): &(String, Element)| match element {
            Element::Jar(jar) => Vec::from_iter(jar.paths()).par_iter().find_map_first(|path| jar.read(path).err()),
            Element::Folder(_) | Element::Generated(_) => None,
        };
        self.class_path.elements.iter().find_map(damage).map_or(Ok(()), Err)
    }

    fn first_element(&self) -> usize {
        FIRST_MODULE + self.modules.names().len()
    }

    fn part(&self, container: ContainerId) -> Part<'_> {
        match (container, (container.0 as usize).checked_sub(self.first_element())) {
            (ContainerId::LIBRARY, _) => Part::Library,
            (ContainerId::JAVA_HOME, _) => Part::Home,
            (_, None) => Part::Module(container.0 as usize - FIRST_MODULE),
            (_, Some(index)) => Part::Element(&self.class_path.elements[index].1),
        }
    }
}

impl Source for Inputs {
    fn containers(&self) -> &[Container] {
        &self.containers
    }

    fn module_of(&self, package: &str) -> Option<ContainerId> {
        self.modules.module_of(package).map(|index| ContainerId((FIRST_MODULE + index) as u32))
    }

    fn on_class_path(&self, path: &str) -> Vec<ContainerId> {
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let has = |&&index: &&usize| match &self.class_path.elements[index].1 {
            Element::Jar(jar) => folder == path || jar.has_file(path),
            Element::Folder(folder) => folder.has(path),
            Element::Generated(files) => {
                files.keys().any(|file| file == path || folder == path && file.starts_with(path))
            }
        };
        let candidates = self.folders.get(folder).into_iter().flatten().chain(&self.unindexed);
        let mut found: Vec<_> =
            candidates.filter(has).map(|index| ContainerId((self.first_element() + index) as u32)).collect();
        found.sort_unstable();
        found
    }

    fn read(&self, container: ContainerId, path: &str) -> Option<Cow<'_, [u8]>> {
        match self.part(container) {
            Part::Library => Some(self.library[self.library.binary_search_by_key(&path, |file| file.0).ok()?].1.into()),
            Part::Home => is_data_file(path).then(|| self.home.read(path))?.map(Cow::Owned),
            Part::Module(module) => self.modules.read(module, path),
            Part::Element(element) => element.read(path).ok()?,
        }
    }

    fn modified(&self, container: ContainerId, path: &str) -> Option<u32> {
        let Part::Element(Element::Jar(jar)) = self.part(container) else { return None };
        jar.modified(path)
    }

    fn list(&self, container: ContainerId) -> Vec<Cow<'_, str>> {
        match self.part(container) {
            Part::Library => self.library.iter().map(|file| file.0.into()).collect(),
            Part::Home => self.home.list().into_iter().filter(|path| is_data_file(path)).map(Cow::Owned).collect(),
            Part::Module(module) => self.modules.list(module).into_iter().map(Cow::Owned).collect(),
            Part::Element(element) => element.list(),
        }
    }
}

/// Whether the class library reads this file under `java.home`. Management has passwords, which must not travel.
fn is_data_file(path: &str) -> bool {
    path == "lib/tzdb.dat"
        || path.starts_with("lib/security/")
        || path.starts_with("conf/") && !path.starts_with("conf/management/") && !path.ends_with(".template")
}

fn map(path: &Path) -> Result<Mmap> {
    // SAFETY: inputs are not changed while a build reads them.
    File::open(path).and_then(|file| unsafe { Mmap::map(&file) }).map_err(Error::reading(path))
}

/// `None` unless the data unpack to exactly `size` bytes.
fn inflate(data: &[u8], size: usize, has_header: bool) -> Option<Vec<u8>> {
    let mut bytes = vec![0; size];
    let config = zlib_rs::InflateConfig { window_bits: if has_header { 15 } else { -15 } };
    let (written, status) = zlib_rs::decompress_slice(&mut bytes, data, config);
    (status == zlib_rs::ReturnCode::Ok && written.len() == size).then_some(bytes)
}
