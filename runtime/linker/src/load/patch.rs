//! Our Java library, and how its patches merge into the JDK's classes. `cezve/runtime/package-info.java` has the rules.

use cezve_archive::{ContainerId, Source};
use cezve_classfile::{Access, ClassFile, Constant, Metadata, Name};

use crate::method::Provenance;
use crate::{ErrorKind, LinkError, Linked, Method, Pool};

pub(crate) const CONSTRUCTOR: &str = "init$";
const ORIGINAL: &str = "original$";

pub(crate) struct Library {
    source: &'static dyn Source,
    /// The names of its classes, sorted.
    names: Vec<String>,
}

impl Library {
    pub fn new(source: &'static dyn Source) -> Library {
        let paths = source.list(ContainerId::LIBRARY);
        let mut names: Vec<_> =
            paths.iter().filter_map(|path| path.strip_suffix(".class")).map(str::to_owned).collect();
        names.sort_unstable();
        Library { source, names }
    }

    /// Whether it has this class, which is not a patch.
    pub fn has(&self, name: &str) -> bool {
        self.contains(name) && self.target_of(name).is_none()
    }

    fn contains(&self, name: &str) -> bool {
        self.names.binary_search_by(|found| found.as_str().cmp(name)).is_ok()
    }

    /// The class that `name` patches, if it is a patch.
    fn target_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        let (target, topic) = name.rsplit_once('_')?;
        (!topic.contains(['$', '/']) && self.contains(name)).then_some(target)
    }

    /// The classes that patches exist for.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(|name| self.target_of(name))
    }

    pub fn patches_of(&self, target: &str) -> Linked<Vec<ClassFile>> {
        let prefix = format!("{target}_");
        let first = self.names.partition_point(|name| *name < prefix);
        let candidates = self.names[first..].iter().take_while(|name| name.starts_with(&prefix));
        candidates.filter(|name| self.target_of(name) == Some(target)).map(|name| self.parse(name)).collect()
    }

    /// A class of the library, in which the name of each patch has become that of its target.
    pub fn parse(&self, name: &str) -> Linked<ClassFile> {
        let bytes = self.source.read(ContainerId::LIBRARY, &format!("{name}.class"));
        let mut file = ClassFile::parse(&bytes.ok_or_else(|| ErrorKind::ClassNotFound.with(name))?)
            .map_err(|error| LinkError::malformed(name, &error))?;
        for constant in &mut file.pool.constants {
            match constant {
                Constant::Class(name) => self.rename_class(name),
                Constant::MethodType(descriptor) => self.rename_descriptor(descriptor),
                Constant::Dynamic(site) | Constant::InvokeDynamic(site) => self.rename_descriptor(&mut site.descriptor),
                Constant::Field(member) | Constant::Method(member) | Constant::InterfaceMethod(member) => {
                    // Only `invokespecial` may name a constructor, so the pool renames that when it resolves the call.
                    if *member.name != *CONSTRUCTOR {
                        self.rename_member(&member.class, &mut member.name);
                    }
                    self.rename_class(&mut member.class);
                    self.rename_descriptor(&mut member.descriptor);
                }
                _ => {}
            }
        }
        for field in &mut file.fields {
            self.rename_descriptor(&mut field.descriptor);
        }
        if self.target_of(name).is_some() {
            file.methods.retain(|method| !method.name.starts_with('<'));
        }
        for method in &mut file.methods {
            self.rename_member(name, &mut method.name);
            self.rename_descriptor(&mut method.descriptor);
        }
        file.superclass
            .iter_mut()
            .chain(&mut file.interfaces)
            .chain(&mut file.nest_host)
            .for_each(|name| self.rename_class(name));
        Ok(file)
    }

    fn rename_member(&self, class: &str, name: &mut Name) {
        let Some(target) = self.target_of(class) else { return };
        match &**name {
            CONSTRUCTOR => *name = "<init>".into(),
            "clinit$" => *name = "<clinit>".into(),
            "getClass$" | "notify$" | "notifyAll$" => *name = name.trim_end_matches('$').into(),
            // javac numbers the lambdas of each class from zero, so the topic keeps them apart.
            lambda if lambda.starts_with("lambda$") => *name = format!("{lambda}{}", &class[target.len()..]).into(),
            _ => {}
        }
    }

    fn rename_class(&self, name: &mut Name) {
        if name.starts_with('[') {
            self.rename_descriptor(name);
        } else if let Some(target) = self.target_of(name) {
            *name = target.into();
        }
    }

    fn rename_descriptor(&self, descriptor: &mut Name) {
        if !descriptor.contains('_') {
            return;
        }
        let rename = |part: &str| match part.strip_suffix(';').and_then(|part| part.split_once('L')) {
            Some((before, class)) => format!("{before}L{};", self.target_of(class).unwrap_or(class)),
            None => part.to_owned(),
        };
        *descriptor = descriptor.split_inclusive(';').map(rename).collect::<String>().into();
    }
}

pub(super) fn is_added(patch: &ClassFile, metadata: &Metadata) -> bool {
    metadata.annotations(&patch.pool).any(|annotation| annotation.descriptor == "Lcezve/runtime/Added;")
}

pub(super) fn mismatch(patch: &ClassFile, name: &str, descriptor: &str, problem: &str) -> LinkError {
    ErrorKind::Linkage
        .with(format_args!("the patch {} does not fit this JDK: {name} {descriptor} {problem}", patch.name))
}

/// Replaces and adds methods as a patch says. `pool` is the patch's.
pub(super) fn merge_methods(methods: &mut Vec<Method>, patch: &'static ClassFile, pool: &'static Pool) -> Linked<()> {
    for definition in &patch.methods {
        let (name, descriptor) = (&*definition.name, &*definition.descriptor);
        let existing = methods.iter().position(|method| method.signature() == (name, descriptor));
        let next = methods.len() as u16;
        let is_new = name.starts_with("get$")
            || definition.access.contains(Access::SYNTHETIC)
            || is_added(patch, &definition.metadata);
        match existing {
            _ if definition.access.intersects(Access::NATIVE | Access::ABSTRACT) => {
                existing.into_iter().for_each(|index| methods[index].marks.push((pool, &definition.metadata)));
            }
            Some(_) if is_new => return Err(mismatch(patch, name, descriptor, "exists already")),
            None if is_new => {
                methods.push(Method::new(pool, next, definition));
                methods[usize::from(next)].provenance = Provenance::Added;
            }
            None => return Err(mismatch(patch, name, descriptor, "is missing")),
            Some(index) if !matches!(methods[index].provenance, Provenance::Declared) => {
                return Err(mismatch(patch, name, descriptor, "is replaced twice"));
            }
            Some(index) => {
                let kept_as = original_name(patch, name, descriptor);
                let mut replacement = Method::new(pool, index as u16, definition);
                let declared = &methods[index];
                if declared.is_static() != replacement.is_static() {
                    return Err(mismatch(patch, name, descriptor, "differs in being static"));
                }
                let own = Access::NATIVE | Access::ABSTRACT | Access::SYNCHRONIZED;
                replacement.access = (declared.access - own) | (definition.access & own);
                replacement.declaration = declared.declaration;
                replacement
                    .marks
                    .extend(declared.marks.iter().chain([&(declared.pool, &declared.declaration.metadata)]));
                replacement.provenance = Provenance::Replaced { calls_original: kept_as.is_some() };
                let mut original = std::mem::replace(&mut methods[index], replacement);
                if let Some(kept_as) = kept_as {
                    (original.name, original.index, original.provenance) = (kept_as, next, Provenance::Original);
                    original.access = (original.access - Access::PUBLIC - Access::PROTECTED) | Access::PRIVATE;
                    methods.push(original);
                }
            }
        }
    }
    Ok(())
}

/// The name under which the patch asks for the method that it replaces.
fn original_name(patch: &'static ClassFile, name: &str, descriptor: &str) -> Option<&'static str> {
    let written = name.strip_prefix('<').map_or(name.to_owned(), |special| special.replace('>', "$"));
    let mut candidates = patch.methods.iter().filter(|method| *method.descriptor == *descriptor);
    candidates.find(|method| method.name.strip_prefix(ORIGINAL) == Some(&written)).map(|method| &*method.name)
}

/// Checks that the members that a patch only declares exist, once every patch is merged.
pub(super) fn check_declarations(class: &'static crate::Class, patch: &ClassFile) -> Linked<()> {
    let methods = patch.methods.iter().map(|method| (&method.name, &method.descriptor));
    let mut missing = methods.filter(|(name, descriptor)| class.find_method(name, descriptor).is_none());
    let fields = patch
        .fields
        .iter()
        .filter(|field| field.constant_value.is_none())
        .map(|field| (&field.name, &field.descriptor));
    let mut missing_fields = fields.filter(|(name, descriptor)| class.find_field(name, descriptor).is_none());
    match missing.next().or_else(|| missing_fields.next()) {
        Some((name, descriptor)) => Err(mismatch(patch, name, descriptor, "is missing")),
        None => Ok(()),
    }
}
