//! The application's classes, under their C names.

use std::collections::{BTreeMap, HashMap};

use cezve_archive::{ContainerId, ContainerKind, Source};
use cezve_classfile::{Access, ClassFile, Method};

pub struct Declared {
    pub file: ClassFile,
    pub container: ContainerId,
    /// Mangled, and different from that of every other class on the class path.
    pub name: String,
}

/// A file on the class path that looks like a class and cannot be read as one.
#[derive(Debug, thiserror::Error)]
#[error("{path} in {container}: {cause}")]
pub struct Unreadable {
    container: String,
    path: String,
    cause: cezve_classfile::Error,
}

impl Declared {
    /// The classes of the class path, in the order of their names.
    pub fn all(source: &dyn Source) -> (Vec<Declared>, Vec<Unreadable>) {
        let (mut classes, mut unreadable) = (BTreeMap::new(), Vec::new());
        for (container, id) in source.containers().iter().zip((0..).map(ContainerId)) {
            if !matches!(container.kind, ContainerKind::Jar | ContainerKind::Folder) {
                continue;
            }
            for path in source.list(id).iter().filter(|path| !path.starts_with("META-INF/")) {
                let Some(name) = path.strip_suffix(".class").filter(|name| !classes.contains_key(*name)) else {
                    continue;
                };
                match ClassFile::parse(&source.read(id, path).unwrap_or_default()) {
                    Ok(file) if &*file.name != name || file.access.contains(Access::MODULE) => {}
                    Ok(file) => _ = classes.insert(name.to_owned(), Declared::new(file, id)),
                    Err(cause) => {
                        unreadable.push(Unreadable { container: container.name.clone(), path: path.to_string(), cause })
                    }
                }
            }
        }
        let mut claims = HashMap::<String, usize>::new();
        classes.values().for_each(|class| *claims.entry(class.name.clone()).or_default() += 1);
        for class in classes.values_mut().filter(|class| claims[&class.name] > 1) {
            class.name = cezve_mangle::distinct(&class.name, &class.file.name);
        }
        (classes.into_values().collect(), unreadable)
    }

    pub fn new(file: ClassFile, container: ContainerId) -> Declared {
        Declared { name: cezve_mangle::class(&file.name), file, container }
    }

    /// Each method with its C name.
    pub fn methods(&self) -> impl Iterator<Item = (&Method, String)> {
        let methods = &self.file.methods;
        let members: Vec<_> =
            methods.iter().map(|it| (&*it.name, &*it.descriptor, it.access.contains(Access::BRIDGE))).collect();
        let prefix = cezve_mangle::class(&self.file.name).len();
        let names = cezve_mangle::methods(&self.file.name, &members).into_iter();
        methods.iter().zip(names.map(move |name| format!("{}{}", self.name, &name[prefix..])))
    }

    pub fn natives(&self) -> impl Iterator<Item = (&Method, String)> {
        self.methods().filter(|(method, _)| method.access.contains(Access::NATIVE))
    }

    pub fn has_natives(&self) -> bool {
        self.file.methods.iter().any(|method| method.access.contains(Access::NATIVE))
    }

    pub fn skeleton_name(&self) -> String {
        format!("native_{}.c", self.name)
    }

    /// The C function that prepares the class's natives.
    pub fn initialiser(&self) -> String {
        format!("xmlvm_init_native_{}", self.name)
    }
}

/// The class, then its superclasses, as far as they can be found.
pub(crate) fn ancestry(source: &dyn Source, name: &str) -> Vec<ClassFile> {
    let find = |name: &str| {
        let (path, package) = (format!("{name}.class"), name.rsplit_once('/').unwrap_or_default().0);
        let container = source.module_of(package).or_else(|| source.on_class_path(&path).first().copied())?;
        ClassFile::parse(&source.read(container, &path)?).ok()
    };
    // A class may claim to extend itself.
    std::iter::successors(find(name), |file| find(file.superclass.as_ref()?)).take(1000).collect()
}
