//! What a class may inherit from.

use cezve_classfile::Access;

use crate::{Class, ErrorKind, Linked, Method, Origin};

/// The rules of section 5.3.5 of the JVM specification, which compiling classes apart can break.
pub(super) fn check_supertypes(class: &'static Class) -> Linked<()> {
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
    for method in class.methods().iter().filter(|method| method.is_virtual()) {
        let mut inherited =
            class.ancestry().skip(1).filter_map(|parent| parent.declared_method(method.name, method.descriptor));
        let is_overridden = |other: &Method| !other.is_package_private() || other.class.shares_package_with(class);
        if let Some(other) =
            inherited.find(|other| other.is_virtual() && other.access.contains(Access::FINAL) && is_overridden(other))
        {
            return refuse(format!("class {class} overrides final method {other}"));
        }
    }
    Ok(())
}
