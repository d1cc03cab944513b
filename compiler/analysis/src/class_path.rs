//! What the class path says about the classes that a program will look up by name.

use std::collections::BTreeMap;

use cezve_archive::{ContainerId, ContainerKind, Source};

/// A larger resource is data, not configuration.
const MAX_RESOURCE_SIZE: usize = 1 << 20;
/// A prefix that more classes share says little about any of them.
const MAX_PREFIXED: usize = 64;

#[derive(Default)]
pub struct ClassPath {
    /// Sorted, as in `java.util.Map$Entry`.
    pub classes: Vec<String>,
    /// The providers of each service.
    pub services: BTreeMap<String, Vec<String>>,
    /// The classes that other resources name: configuration files, plug-in lists and `META-INF/native-image`.
    pub named: Vec<String>,
}

impl ClassPath {
    pub fn read(source: &dyn Source) -> ClassPath {
        let containers = (0..).map(ContainerId).zip(source.containers());
        let own =
            containers.filter(|(_, container)| matches!(container.kind, ContainerKind::Jar | ContainerKind::Folder));
        let mut class_path = ClassPath::default();
        let mut resources = Vec::new();
        for (container, _) in own {
            for path in source.list(container) {
                match path.strip_suffix(".class") {
                    Some(name) => class_path.classes.push(name.replace('/', ".")),
                    None if is_about_the_jar(&path) => {}
                    None => resources.push((container, path)),
                }
            }
        }
        class_path.classes.sort_unstable();
        for (container, path) in resources {
            let Some(bytes) = source.read(container, &path).filter(|bytes| bytes.len() <= MAX_RESOURCE_SIZE) else {
                continue;
            };
            let names: Vec<String> = class_path.classes_in(&bytes).collect();
            match path.strip_prefix("META-INF/services/") {
                Some(service) => class_path.services.entry(service.to_owned()).or_default().extend(names),
                None => class_path.named.extend(names),
            }
        }
        class_path
    }

    /// The classes whose whole names appear in some text, with dots or with slashes, or in a descriptor.
    pub fn classes_in(&self, text: &[u8]) -> impl Iterator<Item = String> {
        let words = text.split(|&byte| !is_name_byte(byte)).filter(|word| word.contains(&b'.') || word.contains(&b'/'));
        words.filter_map(|word| {
            let word = String::from_utf8_lossy(word).replace('/', ".");
            // A descriptor, or a length in a binary file, puts a character before the name.
            [Some(&*word), word.get(1..)].into_iter().flatten().find(|name| self.has(name)).map(str::to_owned)
        })
    }

    /// The classes that a string may name, alone or as the fixed start of a name that is put together.
    pub fn classes_named_by(&self, text: &str) -> Vec<String> {
        let length = text.bytes().take_while(|&byte| is_name_byte(byte)).count();
        let (start, rest) = text.split_at(length);
        let start = start.replace('/', ".");
        if rest.is_empty() && self.has(&start) {
            return vec![start];
        }
        let is_prefix = (rest.is_empty() && start.ends_with(['.', '$'])) || rest.starts_with("%s");
        if !is_prefix || !start.contains('.') {
            return self.classes_in(text.as_bytes()).collect();
        }
        let from = self.classes.partition_point(|name| *name < start);
        let prefixed = self.classes[from..].iter().take_while(|name| name.starts_with(&start));
        let direct: Vec<_> = prefixed.filter(|name| !name[start.len()..].contains(['.', '$'])).cloned().collect();
        if direct.len() <= MAX_PREFIXED { direct } else { Vec::new() }
    }

    fn has(&self, name: &str) -> bool {
        self.classes.binary_search_by(|class| class.as_str().cmp(name)).is_ok()
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"._$/".contains(&byte)
}

/// Manifests, signatures, indexes and build files name classes that nothing looks up.
fn is_about_the_jar(path: &str) -> bool {
    let is_listing = |name: &str| [".MF", ".SF", ".LIST"].iter().any(|ending| name.ends_with(ending));
    path.ends_with(".java")
        || path.strip_prefix("META-INF/").is_some_and(|name| name.starts_with("maven/") || is_listing(name))
}
