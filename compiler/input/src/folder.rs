//! A folder of classes or data files.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub struct Folder {
    pub root: PathBuf,
    /// Files and folders that are not inputs, though they may lie among them: what the build itself writes.
    pub ignored: Vec<PathBuf>,
}

impl Folder {
    /// Paths come from the program being built, which must not reach outside its class path.
    fn locate(&self, path: &str) -> Option<PathBuf> {
        let stays_inside = !path.starts_with('/') && !path.split('/').any(|part| part == "..");
        Some(self.root.join(path)).filter(|found| stays_inside && !self.is_ignored(found))
    }

    fn is_ignored(&self, path: &Path) -> bool {
        self.ignored.iter().any(|ignored| path.starts_with(ignored) && !self.root.starts_with(ignored))
    }

    pub fn has(&self, path: &str) -> bool {
        let wants_folder = path.is_empty() || path.ends_with('/');
        self.locate(path).is_some_and(|found| if wants_folder { found.is_dir() } else { found.is_file() })
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        fs::read(self.locate(path).filter(|found| found.is_file())?).ok()
    }

    pub fn list(&self) -> Vec<String> {
        let walk = WalkDir::new(&self.root).follow_links(true).into_iter();
        let entries = walk.filter_entry(|entry| entry.file_name() != ".git" && !self.is_ignored(entry.path()));
        let files = entries.flatten().filter(|entry| entry.file_type().is_file());
        let mut paths: Vec<_> =
            files.filter_map(|file| Some(file.path().strip_prefix(&self.root).ok()?.to_str()?.to_owned())).collect();
        paths.sort_unstable();
        paths
    }
}
