//! What the collector and compiled code are told about a class.

use std::sync::atomic::AtomicU8;

use cezve_classfile::{Access, ClassFile, Instruction};
use cezve_layout::object::{ALIGNMENT, REFERENCE_SIZE};
use cezve_layout::{InitState, Kind, Shape, Slice, Type, TypeFlags, TypeId};

use super::layout::{FieldLayout, kind_of_field};
use crate::Class;

pub(super) fn describe(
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
