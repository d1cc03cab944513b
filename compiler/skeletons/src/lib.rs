//! The C files in which people implement native methods, between markers.

mod blocks;
mod classes;
mod jni;
mod regenerate;
mod skeleton;
#[cfg(test)]
mod tests;
mod tokens;

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use cezve_archive::Source;
pub use classes::{Declared, Unreadable};
pub use regenerate::{blocks_by_state, regenerate};
pub use skeleton::Skeleton;
pub use tokens::{Token, tokens};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Class(#[from] Unreadable),
    #[error("{}:{line}: {cause}\nRepair the file or move it away. It has not been changed.", path.display())]
    Damaged { path: PathBuf, line: usize, cause: String },
    #[error("cannot {action} {}: {cause}", path.display())]
    File { action: &'static str, path: PathBuf, cause: io::Error },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Xmlvm,
    Jni,
}

/// What it takes to bring a folder of skeletons up to date.
#[derive(Default)]
pub struct Plan {
    /// The files that are missing or stale, with what they should hold.
    pub changes: Vec<(PathBuf, Vec<u8>)>,
    /// How many files are up to date already.
    pub unchanged: usize,
    pub warnings: Vec<String>,
}

impl Plan {
    /// Writes nothing. Gives every error that it can.
    pub fn new(source: &dyn Source, folder: &Path, style: Style) -> Result<Plan, Vec<Error>> {
        let (classes, unreadable) = Declared::all(source);
        let (mut plan, mut errors) = (Plan::default(), Vec::from_iter(unreadable.into_iter().map(Error::Class)));
        for class in classes.iter().filter(|class| class.has_natives() || folder.join(class.skeleton_name()).exists()) {
            errors.extend(plan.add(source, class, folder, style).err());
        }
        let mut files: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        files.sort();
        for path in files.iter().filter(|path| path.extension().is_some_and(|extension| extension == "c")) {
            let is_claimed = classes.iter().any(|class| path.ends_with(class.skeleton_name()));
            if !is_claimed && fs::read(path).is_ok_and(|text| !blocks_by_state(&text).is_empty()) {
                plan.warnings.push(format!("{}: its class is not on the class path; the file is kept", path.display()));
            }
        }
        if errors.is_empty() { Ok(plan) } else { Err(errors) }
    }

    fn add(&mut self, source: &dyn Source, class: &Declared, folder: &Path, style: Style) -> Result<(), Error> {
        let skeleton = match style {
            Style::Xmlvm => Skeleton::xmlvm(class),
            Style::Jni => {
                let header = jni::Header::of(source, class);
                let path = folder.join(&header.file_name);
                let (old, new) = (read(&path)?, format!("{header}\n"));
                if !old.is_empty() && !old.starts_with(new.lines().next().unwrap_or_default().as_bytes()) {
                    return Err(Error::Damaged {
                        path,
                        line: 1,
                        cause: "this header is not a generated one".to_owned(),
                    });
                }
                self.change(path, &old, new.into_bytes());
                Skeleton::jni(class, &header)
            }
        };
        let path = folder.join(class.skeleton_name());
        let old = read(&path)?;
        let new = regenerate(&old, &skeleton).map_err(|damage| Error::Damaged {
            path: path.clone(),
            line: damage.line,
            cause: damage.cause,
        })?;
        for name in new.orphans {
            self.warnings.push(format!("{}: the method {name} is gone; its code is kept under #if 0", path.display()));
        }
        self.change(path, &old, new.text);
        Ok(())
    }

    fn change(&mut self, path: PathBuf, old: &[u8], new: Vec<u8>) {
        if old == new { self.unchanged += 1 } else { self.changes.push((path, new)) }
    }

    pub fn apply(&self) -> Result<(), Error> {
        self.changes.iter().try_for_each(|(path, text)| {
            replace(path, text).map_err(|cause| Error::File { action: "write", path: path.clone(), cause })
        })
    }
}

/// A file that does not exist is empty.
fn read(path: &Path) -> Result<Vec<u8>, Error> {
    match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        other => other.map_err(|cause| Error::File { action: "read", path: path.to_owned(), cause }),
    }
}

/// Whatever happens, the file has all its old text or all its new text. It keeps its permissions and its links' target.
fn replace(path: &Path, text: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    file.write_all(text)?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}
