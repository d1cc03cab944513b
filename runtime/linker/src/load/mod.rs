//! Finding a class by its loader and name.
//!
//! The three built-in loaders share one table and run no Java code: a package belongs to a JDK module or to the class
//! path, so no name can mean two classes among them. Any other loader is asked through `loadClass`.

mod boot;
pub(crate) mod constraints;
mod custom;
mod define;
mod descriptor;
mod host;
mod layout;
mod mirror;
mod patch;
mod prebuilt;
mod supertypes;

use cezve_archive::ContainerId;
use cezve_classfile::{ClassFile, class_name_of, kind_of};
use cezve_core::Context;
use cezve_layout::Kind;

pub use custom::{CustomLoader, Definition};
use define::Blueprint;
pub(crate) use mirror::MirrorLayout;
pub(crate) use patch::{CONSTRUCTOR, Library};

use crate::class::package_of;
use crate::generate::{GeneratedClass, Site};
use crate::{Class, ErrorKind, LinkError, Linked, Linker, Origin};

/// The JVM's limit on the dimensions of an array type.
const MAX_DIMENSIONS: usize = 255;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Loader {
    Boot,
    Platform,
    Application,
    Custom(&'static CustomLoader),
}

/// The classes whose supertypes are being loaded, innermost first.
struct Loading<'a> {
    name: &'a str,
    outer: Option<&'a Loading<'a>>,
}

impl Linker {
    /// Loads a class or an array type, without initialising it.
    pub fn load(&self, context: &Context, loader: Loader, name: &str) -> Linked<&'static Class> {
        let element = name.trim_start_matches('[');
        let dimensions = name.len() - element.len();
        if dimensions == 0 {
            return match loader {
                Loader::Custom(custom) => custom.load(context, name),
                Loader::Application if self.has_host_classes() => self.load_with_host_classes(context, name),
                built_in => self.load_built_in(built_in, name),
            };
        }
        let element = match kind_of(element).filter(|_| dimensions <= MAX_DIMENSIONS) {
            Some(Kind::Reference) if element.ends_with(';') => self.load(context, loader, class_name_of(element))?,
            Some(kind) if kind != Kind::Reference && element.len() == 1 => self.primitive(Some(kind)),
            _ => return Err(ErrorKind::ClassNotFound.with(name)),
        };
        Ok((0..dimensions).fold(element, |class, _| class.array()))
    }

    /// The class, if this loader has defined it or been asked for it.
    pub fn find_loaded(&self, loader: Loader, name: &str) -> Option<&'static Class> {
        match loader {
            Loader::Custom(custom) => custom.find_loaded(name),
            _ => self.built_in_classes().get(name).copied().filter(|class| loader.sees(class)),
        }
    }

    pub(crate) fn load_built_in(&self, loader: Loader, name: &str) -> Linked<&'static Class> {
        let class = self.read_built_in(name, None)?;
        if loader.sees(class) { Ok(class) } else { Err(ErrorKind::ClassNotFound.with(name)) }
    }

    fn read_built_in(&self, name: &str, outer: Option<&Loading>) -> Linked<&'static Class> {
        if let Some(class) = self.built_in_classes().get(name) {
            return Ok(class);
        }
        if std::iter::successors(outer, |loading| loading.outer).any(|loading| loading.name == name) {
            return Err(ErrorKind::ClassCircularity.with(name));
        }
        let (origin, file) = self.read_file(name)?;
        if *file.name != *name {
            return Err(ErrorKind::NoClassDefFound.with(format_args!("{name} (wrong name: {})", file.name)));
        }
        let mut blueprint = Blueprint::new(file, self.loader_of(origin, name)?, origin);
        if let Origin::Module(_) = origin {
            blueprint.patches = self.library.patches_of(name)?;
        }
        let loading = Loading { name, outer };
        let class = self.define(blueprint, &|parent| self.read_built_in(parent, Some(&loading)))?;
        Ok(self.publish(class))
    }

    fn read_file(&self, name: &str) -> Linked<(Origin, ClassFile)> {
        if self.library.has(name) {
            return Ok((Origin::Library, self.library.parse(name)?));
        }
        let (source, path) = (self.host.source, format!("{name}.class"));
        let (origin, container) = match source.module_of(package_of(name)).filter(|module| self.is_resolved(*module)) {
            Some(module) => (Origin::Module(module), module),
            None => {
                let first = source.on_class_path(&path).first().copied();
                let container = first.ok_or_else(|| ErrorKind::ClassNotFound.with(name))?;
                (Origin::ClassPath(container), container)
            }
        };
        let bytes = source.read(container, &path).ok_or_else(|| ErrorKind::ClassNotFound.with(name))?;
        Ok((origin, ClassFile::parse(&bytes).map_err(|error| LinkError::malformed(name, &error))?))
    }

    /// The container whose module a class from this origin belongs to.
    pub fn home_of(&self, origin: Origin, name: &str) -> Option<ContainerId> {
        match origin {
            Origin::Module(container) | Origin::ClassPath(container) => Some(container),
            Origin::Library => Some(self.host.source.module_of(package_of(name)).unwrap_or(self.base_module)),
            Origin::Generated(host) => self.home_of(host.origin, host.name),
            Origin::Defined | Origin::Implicit => None,
        }
    }

    fn loader_of(&self, origin: Origin, name: &str) -> Linked<Loader> {
        match (origin, self.home_of(origin, name)) {
            (Origin::ClassPath(_), _) => Ok(Loader::Application),
            (_, Some(module)) if module != self.base_module => {
                let module = self.module_of_container(module).ok_or_else(|| ErrorKind::ClassNotFound.with(name))?;
                Ok(self.loader_of_module(module))
            }
            _ => Ok(Loader::Boot),
        }
    }

    /// Makes the class of a call site, unless it exists.
    pub(crate) fn define_generated(
        &self,
        context: &Context,
        site: Site,
        generate: impl FnOnce() -> Linked<GeneratedClass>,
    ) -> Linked<&'static Class> {
        if let Some(class) = self.site_classes().get(&site) {
            return Ok(class);
        }
        let (host, GeneratedClass { file, methods }) = (site.host(), generate()?);
        let mut blueprint = Blueprint::new(file, host.loader, Origin::Generated(host));
        (blueprint.generated, blueprint.is_hidden) = (Some((site, methods)), true);
        let class = self.define(blueprint, &|parent| site.pool().load(context, parent))?;
        let class = *self.site_classes().entry(site).or_insert(class);
        self.record(class);
        Ok(class)
    }
}

impl Loader {
    /// Whether this built-in loader delegates to the one that defined a class.
    fn sees(self, class: &Class) -> bool {
        match self {
            Loader::Boot => class.loader == Loader::Boot,
            Loader::Platform => class.loader != Loader::Application || matches!(class.origin, Origin::Module(_)),
            Loader::Application | Loader::Custom(_) => true,
        }
    }
}
