//! Brings a folder's generated files up to date, and leaves every other file alone.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path};

use crate::{Error, Result};

/// Lists the files that are ours, a line each.
const MANIFEST: &str = ".cezve-files";

/// By their paths in the folder.
pub type Files<'a> = BTreeMap<String, Cow<'a, [u8]>>;

/// A file that is already right keeps its time, so make does not compile it again.
pub fn update(folder: &Path, files: &Files) -> Result<()> {
    let listed = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let is_inside = |path: &&str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let old: BTreeSet<_> = listed.lines().filter(is_inside).collect();
    let new: BTreeSet<_> = files.keys().map(String::as_str).collect();

    let mut changed = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        match fs::read(&path) {
            Ok(present) if present == **bytes => {}
            Ok(_) if !old.contains(name.as_str()) => return Err(Error::Foreign(path)),
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(Error::file("read", &path)(cause)),
            _ => changed.push((path, bytes)),
        }
    }

    // Until the end the manifest has both lists, so an interrupted run disowns nothing.
    let list = |names: &BTreeSet<&str>| {
        let (path, text) = (folder.join(MANIFEST), names.iter().flat_map(|name| [name, "\n"]).collect::<String>());
        replace(&path, text.as_bytes()).map_err(Error::file("write", &path))
    };
    if !new.is_subset(&old) {
        list(&(&old | &new))?;
    }
    for (path, bytes) in changed {
        replace(&path, bytes).map_err(Error::file("write", &path))?;
    }
    for stale in old.difference(&new).map(|name| folder.join(name)).filter(|path| path.is_file()) {
        fs::remove_file(&stale).map_err(Error::file("remove", &stale))?;
    }
    if old.is_subset(&new) { Ok(()) } else { list(&new) }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().expect("a file is in a folder");
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o666)).tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|error| error.error)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::MetadataExt;

    use super::*;

    fn files(contents: &[(&str, &'static str)]) -> Files<'static> {
        contents.iter().map(|&(name, text)| (name.to_owned(), text.as_bytes().into())).collect()
    }

    #[test]
    fn rewrites_and_removes_only_its_own_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        update(folder.path(), &files(&[("src/a.c", "a"), ("src/b.c", "b"), ("src/c.c", "c")])).unwrap();
        fs::write(path("src/mine.c"), "mine").unwrap();
        let inode = fs::metadata(path("src/a.c")).unwrap().ino();

        update(folder.path(), &files(&[("src/a.c", "a"), ("src/b.c", "new")])).unwrap();
        assert_eq!(fs::metadata(path("src/a.c")).unwrap().ino(), inode);
        assert_eq!(fs::read(path("src/b.c")).unwrap(), b"new");
        assert!(!path("src/c.c").exists());

        let refused = update(folder.path(), &files(&[("src/b.c", "newer"), ("src/mine.c", "generated")]));
        assert!(matches!(refused, Err(Error::Foreign(_))));
        assert_eq!(fs::read(path("src/mine.c")).unwrap(), b"mine");
        assert_eq!(fs::read(path("src/b.c")).unwrap(), b"new");
    }
}
