//! From a class file to a class: its supertypes, its type descriptor and its members.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{OnceLock, RwLock};

use cezve_classfile::{Access, ClassFile, Instruction};
use cezve_core::types;
use cezve_layout::object::{ALIGNMENT, HEADER_SIZE, REFERENCE_SIZE};
use cezve_layout::{InitState, Kind, Shape, Slice, Type, TypeFlags, TypeId};

use super::layout::{FieldLayout, kind_of_field, lay_out};
use super::patch;
use crate::class::Members;
use crate::generate::{Generated, Site};
use crate::method::Provenance;
use crate::pool::Role;
use crate::{Class, ErrorKind, Field, Linked, Linker, Loader, Method, Origin, Pool, leak};

pub(super) struct Blueprint {
    pub file: &'static ClassFile,
    pub name: &'static str,
    pub loader: Loader,
    pub origin: Origin,
    pub is_hidden: bool,
    pub patches: Vec<ClassFile>,
    pub generated: Option<(Site, Vec<Generated>)>,
}

impl Blueprint {
    pub fn new(file: ClassFile, loader: Loader, origin: Origin) -> Blueprint {
        let file = leak(file);
        Blueprint { file, name: &file.name, loader, origin, is_hidden: false, patches: Vec::new(), generated: None }
    }
}

/// Loads a supertype by name.
pub(super) type Parents<'a> = &'a dyn Fn(&str) -> Linked<&'static Class>;

impl Linker {
    /// Makes a class that no loader lists yet, and gives it its mirror unless the build has.
    pub(super) fn define(&self, blueprint: Blueprint, parents: Parents) -> Linked<&'static Class> {
        let (class, is_new) = self.define_without_mirror(blueprint, parents)?;
        if is_new {
            self.prepare(class, None);
        }
        Ok(class)
    }

    pub(super) fn define_without_mirror(
        &self,
        blueprint: Blueprint,
        parents: Parents,
    ) -> Linked<(&'static Class, bool)> {
        let Blueprint { file, name, loader, origin, is_hidden, patches, generated } = blueprint;
        let parent = |name: &str| parents(name).map_err(crate::LinkError::of_supertype);
        let superclass = file.superclass.as_deref().map(parent).transpose()?;
        let interfaces = file.interfaces.iter().map(|name| parent(name)).collect::<Linked<Vec<_>>>()?;
        if superclass.is_none() && name != "java/lang/Object" {
            return Err(ErrorKind::ClassFormat.with(format_args!("Invalid superclass index 0 in class file {name}")));
        }

        let patches: &'static [ClassFile] = patches.leak();
        let mut declarations: Vec<_> = file.fields.iter().map(|field| (field, 0)).collect();
        for (patch, pool) in patches.iter().zip(1..) {
            declarations.extend(
                patch.fields.iter().filter(|field| patch::is_added(patch, &field.metadata)).map(|field| (field, pool)),
            );
        }
        let fields: Vec<_> = declarations.iter().map(|(field, _)| *field).collect();
        let layout = lay_out(&fields, superclass.map_or(HEADER_SIZE, |parent| parent.members().fields_end));

        let prebuilt = self.prebuilt(name, origin);
        let ty = match prebuilt {
            Some(prebuilt) => types::get(prebuilt.id),
            None => {
                let ty = describe(name, is_hidden, file, superclass, &interfaces, &fields, &layout);
                types::define(Type {
                    tenant: if let Loader::Custom(custom) = loader { custom.tenant } else { ty.tenant },
                    ..ty
                })
            }
        };
        let class = leak(Class::new(name, loader, origin, file, ty, superclass, interfaces));

        let role = if origin == Origin::Library { Role::Library } else { Role::Ordinary };
        let mut pools = vec![Pool::new(class, &file.pool, role)];
        pools.extend(patches.iter().map(|patch| Pool::new(class, &patch.pool, Role::Library)));
        let fields =
            (0..).zip(&declarations).zip(&layout.offsets).map(|((index, (declaration, pool)), offset)| Field {
                class,
                index,
                name: &declaration.name,
                descriptor: &declaration.descriptor,
                access: declaration.access,
                kind: kind_of_field(declaration),
                offset: *offset,
                declaration,
                pool: pools[*pool],
                exposed: AtomicBool::new(false),
            });
        let fields = fields.collect();
        let (site, mut methods): (_, Vec<_>) = match generated {
            Some((site, code)) => (
                Some(site),
                (0..)
                    .zip(code)
                    .map(|(index, code)| Method::generated(class, index, code, Provenance::Member))
                    .collect(),
            ),
            None => {
                (None, (0..).zip(&file.methods).map(|(index, method)| Method::new(pools[0], index, method)).collect())
            }
        };
        for (patch, pool) in patches.iter().zip(&pools[1..]) {
            patch::merge_methods(&mut methods, patch, pool)?;
        }
        for compiled in prebuilt.iter().flat_map(|prebuilt| prebuilt.compiled.get()) {
            methods[usize::from(compiled.index)].set_compiled(compiled.code);
        }
        class.complete(pools, fields, methods, layout.end, site);

        if prebuilt.is_none() {
            patches.iter().try_for_each(|patch| patch::check_declarations(class, patch))?;
            check_supertypes(class)?;
        }
        let winner = class.claim_type();
        Ok((winner, prebuilt.is_none()))
    }
}

impl Class {
    pub(super) fn new(
        name: &'static str,
        loader: Loader,
        origin: Origin,
        file: &'static ClassFile,
        ty: &'static Type,
        superclass: Option<&'static Class>,
        interfaces: Vec<&'static Class>,
    ) -> Class {
        let (members, nest_host, verified) = (OnceLock::new(), OnceLock::new(), OnceLock::new());
        Class {
            name,
            loader,
            origin,
            file,
            ty,
            superclass,
            interfaces,
            members,
            nest_host,
            selections: RwLock::default(),
            verified,
        }
    }

    pub(super) fn complete(
        &self,
        pools: Vec<&'static Pool>,
        fields: Vec<Field>,
        methods: Vec<Method>,
        fields_end: u32,
        site: Option<Site>,
    ) {
        let mut method_order: Vec<_> = (0..methods.len() as u16).collect();
        method_order.sort_unstable_by_key(|index| methods[usize::from(*index)].signature());
        self.members.get_or_init(|| Members { pools, fields, methods, method_order, fields_end, site });
    }

    /// Ties the type to this class. Where two threads read a prebuilt class at once, both go on with the first one's.
    pub(super) fn claim_type(&'static self) -> &'static Class {
        let address = std::ptr::from_ref(self).expose_provenance();
        match self.ty.linked.compare_exchange(0, address, Ordering::AcqRel, Ordering::Acquire) {
            Ok(_) => self,
            Err(_) => Class::of(self.ty),
        }
    }
}

fn describe(
    name: &str,
    is_hidden: bool,
    file: &ClassFile,
    superclass: Option<&Class>,
    interfaces: &[&Class],
    fields: &[&cezve_classfile::Field],
    layout: &FieldLayout,
) -> Type {
    let is_interface = file.access.contains(Access::INTERFACE);
    let parent = superclass.filter(|_| !is_interface).map(|class| class.ty);
    let shape = match name {
        _ if is_interface => Shape::Interface,
        "java/lang/ref/SoftReference" => Shape::SoftReference,
        "java/lang/ref/WeakReference" => Shape::WeakReference,
        "java/lang/ref/FinalReference" => Shape::FinalReference,
        "java/lang/ref/PhantomReference" => Shape::PhantomReference,
        _ => parent.map_or(Shape::Instance, |parent| parent.shape),
    };

    let mut reference_map = parent.map_or(0, |parent| parent.reference_map);
    let mut far_references = parent.map_or(Vec::new(), |parent| parent.far_references.get().to_vec());
    for (field, offset) in fields.iter().zip(&layout.offsets) {
        let is_referent = name == "java/lang/ref/Reference" && &*field.name == "referent";
        if kind_of_field(field) == Kind::Reference && !field.access.contains(Access::STATIC) && !is_referent {
            match 1u64.checked_shl(offset / REFERENCE_SIZE) {
                Some(bit) => reference_map |= bit,
                None => far_references.push(*offset),
            }
        }
    }

    let mut all_interfaces = parent.map_or(Vec::new(), |parent| parent.interfaces.get().to_vec());
    for id in interfaces.iter().flat_map(|direct| direct.ty.interfaces.get().iter().chain([&direct.ty.id])) {
        if !all_interfaces.contains(id) {
            all_interfaces.push(*id);
        }
    }

    let inherited = parent.map_or(TypeFlags::empty(), |parent| parent.flags);
    let mut supertypes = interfaces.iter().map(|class| class.ty.flags).chain([inherited]);
    let is_default = |method: &cezve_classfile::Method| !method.access.intersects(Access::ABSTRACT | Access::STATIC);
    let mut flags = TypeFlags::LINKED_INITIALISER;
    flags.set(TypeFlags::HIDDEN, is_hidden);
    flags.set(TypeFlags::HAS_DEFAULTS, is_interface && file.methods.iter().any(is_default));
    flags.set(
        TypeFlags::CLONEABLE,
        name == "java/lang/Cloneable" || supertypes.any(|flags| flags.contains(TypeFlags::CLONEABLE)),
    );
    flags.set(TypeFlags::FINALIZABLE, has_finalizer(file).unwrap_or(inherited.contains(TypeFlags::FINALIZABLE)));

    let mut java_name = name.replace('/', ".");
    if let Some(suffix) = java_name.rfind('+').filter(|_| is_hidden) {
        java_name.replace_range(suffix..=suffix, "/");
    }
    Type {
        reference_map,
        size: layout.end.next_multiple_of(ALIGNMENT),
        superclass: parent.map_or(TypeId::NONE, |parent| parent.id),
        flags,
        state: AtomicU8::new(InitState::Uninitialised as u8),
        far_references: Slice::new(far_references.leak()),
        interfaces: Slice::new(all_interfaces.leak()),
        ..Type::new(shape, java_name.leak())
    }
}

/// Whether the class's own `finalize` does anything, if it declares one.
fn has_finalizer(file: &ClassFile) -> Option<bool> {
    let method = file.methods.iter().find(|method| (&*method.name, &*method.descriptor) == ("finalize", "()V"))?;
    let body = method.code.as_ref().and_then(|code| code.decode(&file.pool).ok());
    Some(
        !method.access.contains(Access::STATIC)
            && body.is_none_or(|body| body.instructions != [Instruction::Return(None)]),
    )
}

/// The rules of section 5.3.5 of the JVM specification, which compiling classes apart can break.
fn check_supertypes(class: &'static Class) -> Linked<()> {
    if class.is_system() || matches!(class.origin, Origin::Generated(_)) {
        return Ok(());
    }
    let refuse = |message: String| Err(ErrorKind::IncompatibleClassChange.with(message));
    for parent in class.superclass.iter().chain(&class.interfaces) {
        let is_superclass = Some(*parent) == class.superclass;
        let is_sealed_off =
            parent.file.permitted_subclasses.as_ref().is_some_and(|permitted| !permitted.contains(&class.file.name));
        if is_superclass && parent.is_interface() {
            return refuse(format!("class {class} has interface {parent} as super class"));
        } else if !is_superclass && !parent.is_interface() {
            return refuse(format!("class {class} can not implement {parent}, because it is not an interface"));
        } else if parent.is_final() {
            return refuse(format!("class {class} cannot inherit from final class {parent}"));
        } else if is_sealed_off {
            let relation = if is_superclass { "inherit from sealed class" } else { "implement sealed interface" };
            return refuse(format!("class {class} cannot {relation} {parent}"));
        } else if !parent.file.access.contains(Access::PUBLIC) && !parent.shares_package_with(class) {
            let relation = if is_superclass { "superclass" } else { "superinterface" };
            return Err(
                ErrorKind::IllegalAccess.with(format_args!("class {class} cannot access its {relation} {parent}"))
            );
        }
    }
    let can_override = |method: &&Method| !method.is_static() && !method.is_private() && method.name != "<init>";
    for method in class.methods().iter().filter(can_override) {
        let mut inherited =
            class.ancestry().skip(1).filter_map(|parent| parent.declared_method(method.name, method.descriptor));
        let is_overridden = |other: &Method| !other.is_package_private() || other.class.shares_package_with(class);
        if let Some(other) =
            inherited.find(|other| can_override(other) && other.access.contains(Access::FINAL) && is_overridden(other))
        {
            return refuse(format!("class {class} overrides final method {other}"));
        }
    }
    Ok(())
}
