//! One view of those files, whether they are on the build machine or in the executable.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::Deflated;

/// An index into [`Source::containers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContainerId(pub u32);

impl ContainerId {
    /// Our own Java classes: `cezve/runtime` and the patches.
    pub const LIBRARY: ContainerId = ContainerId(0);
    /// The data files under `java.home`, such as `lib/tzdb.dat`.
    pub const JAVA_HOME: ContainerId = ContainerId(1);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Container {
    pub kind: ContainerKind,
    /// A module's name, or a jar's or folder's last path component.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContainerKind {
    Library,
    JavaHome,
    Module,
    Jar,
    Folder,
}

/// Paths are relative and have slashes. Multi-release jars show the right version under the plain path.
pub trait Source: Send + Sync {
    /// The library, `java.home`, the JDK's modules, then the class path in order.
    fn containers(&self) -> &[Container];
    /// The JDK module that has classes in this package, such as `java/lang`.
    fn module_of(&self, package: &str) -> Option<ContainerId>;
    /// The entries of the class path that have this file or folder, in order. A folder's path ends in a slash.
    fn on_class_path(&self, path: &str) -> Vec<ContainerId>;
    fn read(&self, container: ContainerId, path: &str) -> Option<Cow<'_, [u8]>>;
    /// The file as a deflate stream, if the source has it in that form.
    fn deflated(&self, _container: ContainerId, _path: &str) -> Option<Deflated<'_>> {
        None
    }
    /// When a jar's entry was last changed, in the zip format: the date in the upper half, and the time in the lower.
    fn modified(&self, container: ContainerId, path: &str) -> Option<u32>;
    /// Every file's path, sorted.
    fn list(&self, container: ContainerId) -> Vec<Cow<'_, str>>;
}

/// The folders that hold these files, and the folders above them. Each ends in a slash, but for the empty root.
pub fn folders_of<'a>(paths: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let mut folders = BTreeSet::from([""]);
    for path in paths {
        for (slash, _) in path.rmatch_indices('/') {
            if !folders.insert(&path[..=slash]) {
                break;
            }
        }
    }
    folders
}
