//! The application's jars and folders, in the order in which `java` searches them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;

use crate::folder::Folder;
use crate::jar::Jar;
use crate::{Error, Manifest, Result, map};

pub(crate) enum Element {
    Jar(Jar),
    Folder(Folder),
    /// Files by path.
    Generated(BTreeMap<String, Vec<u8>>),
}

impl Element {
    pub fn list(&self) -> Vec<Cow<'_, str>> {
        match self {
            Element::Jar(jar) => jar.paths().map(Cow::Borrowed).collect(),
            Element::Folder(folder) => folder.list().into_iter().map(Cow::Owned).collect(),
            Element::Generated(files) => files.keys().map(Cow::from).collect(),
        }
    }

    pub fn read(&self, path: &str) -> Result<Option<Cow<'_, [u8]>>> {
        match self {
            Element::Jar(jar) => jar.read(path),
            Element::Folder(folder) => Ok(folder.read(path).map(Cow::Owned)),
            Element::Generated(files) => Ok(files.get(path).map(Cow::from)),
        }
    }
}

#[derive(Default)]
pub struct ClassPath {
    pub(crate) elements: Vec<(String, Element)>,
    /// Every jar and folder, and the folders that wildcards list.
    pub(crate) paths: Vec<PathBuf>,
    seen: FxHashSet<PathBuf>,
    ignored: Vec<PathBuf>,
}

impl ClassPath {
    /// `ignored` are the absolute paths that the build writes, which may lie in a folder of the class path.
    pub fn ignoring(ignored: Vec<PathBuf>) -> ClassPath {
        ClassPath { ignored, ..ClassPath::default() }
    }

    /// Adds what `java -cp` would: jars, folders and `folder/*`, between colons. Gives the first one's manifest.
    pub fn add_all(&mut self, text: &OsStr) -> Result<Manifest> {
        let mut first = None;
        let here = |path: &Path| if path == Path::new("") { PathBuf::from(".") } else { path.to_owned() };
        for path in std::env::split_paths(text) {
            match path.parent().filter(|_| path.ends_with("*")) {
                Some(folder) => self.add_children(&here(folder), |_| false)?,
                None => _ = first.get_or_insert(self.add(&here(&path))?),
            }
        }
        Ok(first.unwrap_or_default())
    }

    /// Adds the jars in a folder, and whatever else there is wanted.
    pub(crate) fn add_children(&mut self, folder: &Path, is_wanted: fn(&Path) -> bool) -> Result<()> {
        let children = fs::read_dir(folder).map_err(Error::reading(folder))?.flatten().map(|entry| entry.path());
        let is_jar =
            |path: &PathBuf| path.extension().is_some_and(|extension| extension == "jar" || extension == "JAR");
        let mut jars: Vec<_> = children.filter(|path| is_jar(path) && path.exists() || is_wanted(path)).collect();
        jars.sort();
        self.paths.push(folder.to_owned());
        jars.iter().try_for_each(|jar| self.add(jar).map(drop))
    }

    /// Adds a jar or a folder, then whatever the jar's `Class-Path` names. Gives the jar's manifest.
    pub fn add(&mut self, path: &Path) -> Result<Manifest> {
        let (manifest, mut pending) = self.add_one(path)?;
        while let Some(path) = pending.pop() {
            pending.extend(self.add_one(&path)?.1);
        }
        Ok(manifest)
    }

    /// The files whose paths are wanted, each with the name of its jar or folder.
    pub fn read_all(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<(&str, Vec<u8>)>> {
        let mut files = Vec::new();
        for (name, element) in &self.elements {
            for path in element.list().iter().filter(|path| is_wanted(path)) {
                files.extend(element.read(path)?.map(|bytes| (name.as_str(), bytes.into_owned())));
            }
        }
        Ok(files)
    }

    /// Also gives the paths to add next, last first.
    fn add_one(&mut self, path: &Path) -> Result<(Manifest, Vec<PathBuf>)> {
        let real = path.canonicalize().map_err(Error::reading(path))?;
        if !self.seen.insert(real.clone()) {
            return Ok(Default::default());
        }
        self.paths.push(path.to_owned());
        let name = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if real.is_dir() {
            // The folder's own name would make the output depend on where it was built.
            let name = path.file_name().map_or("classes".to_owned(), |name| name.to_string_lossy().into_owned());
            self.elements.push((name, Element::Folder(Folder { root: real, ignored: self.ignored.clone() })));
            return Ok(Default::default());
        }
        let mut jar = Jar::open(path.display().to_string(), Box::new(map(path)?))?;
        let manifest = jar.manifest.clone();
        let nested = take_nested(&mut jar)?;
        self.elements.extend([(name, jar)].into_iter().chain(nested).map(|(name, jar)| (name, Element::Jar(jar))));
        let mut next: Vec<_> = manifest.words("Class-Path").filter_map(|url| resolve(&real, url)).collect();
        next.reverse();
        Ok((manifest, next))
    }
}

/// A `Class-Path` URL is a folder exactly if it ends in a slash. `java` skips those that lead nowhere.
fn resolve(jar: &Path, url: &str) -> Option<PathBuf> {
    let path = url.strip_prefix("file:").unwrap_or(url);
    let path = jar.parent()?.join(OsString::from_vec(percent_decode_str(path).collect()));
    let is_folder = matches!(url.rsplit('/').next(), Some("" | "." | ".."));
    Some(path).filter(|path| if is_folder { path.is_dir() } else { path.is_file() })
}

/// The class path that lies inside an executable jar or war of Spring Boot's layout.
fn take_nested(jar: &mut Jar) -> Result<Vec<(String, Jar)>> {
    let manifest = jar.manifest.clone();
    let (Some(classes), Some(lib)) = (manifest.get("Spring-Boot-Classes"), manifest.get("Spring-Boot-Lib")) else {
        return Ok(Vec::new());
    };
    let (classes, lib) = (classes.trim_end_matches('/'), lib.trim_end_matches('/'));
    let mut nested = vec![("classes".to_owned(), jar.split_off(&format!("{classes}/")))];
    for folder in [format!("{lib}/"), format!("{lib}-provided/")] {
        let libraries = jar.split_off(&folder);
        for name in libraries.paths_as_stored().into_iter().filter(|name| name.ends_with(".jar")) {
            let bytes = libraries.read(name)?.unwrap_or_default().into_owned();
            nested.push((name.to_owned(), Jar::open(format!("{}/{name}", libraries.title), Box::new(bytes))?));
        }
    }
    Ok(nested)
}
