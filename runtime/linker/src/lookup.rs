//! Finding members through the hierarchy, as sections 5.4.3 and 5.4.6 of the JVM specification have it.

use cezve_classfile::Access;
use cezve_layout::TypeFlags;

use crate::{Class, ErrorKind, Field, LinkError, Linked, Method};

impl Class {
    pub fn find_field(&'static self, name: &str, descriptor: &str) -> Option<&'static Field> {
        let declared = self.fields().iter().find(|field| field.name == name && field.descriptor == descriptor);
        let mut parents = self.interfaces.iter().copied().chain(self.superclass);
        declared.or_else(|| parents.find_map(|parent| parent.find_field(name, descriptor)))
    }

    /// Resolves a method of a class or an interface.
    pub fn find_method(&'static self, name: &str, descriptor: &str) -> Option<&'static Method> {
        if name.starts_with('<') {
            return self.declared_method(name, descriptor);
        }
        // An interface inherits only the public instance methods of `Object`.
        let is_inherited = |method: &&Method| {
            !self.is_interface() || method.class == self || (method.is_public() && !method.is_static())
        };
        let in_classes = self.ancestry().filter_map(|class| class.declared_method(name, descriptor)).find(is_inherited);
        in_classes.or_else(|| {
            let candidates = self.maximally_specific(name, descriptor);
            candidates.iter().find(|method| !method.is_abstract()).or(candidates.first()).copied()
        })
    }

    /// The declaration of `MethodHandle.invoke` or one of its kind, which take any arguments.
    pub fn polymorphic_method(&self, name: &str) -> Option<&Method> {
        let is_handle = matches!(self.name, "java/lang/invoke/MethodHandle" | "java/lang/invoke/VarHandle");
        let mut methods = is_handle.then(|| self.methods().iter())?;
        methods.find(|method| method.name == name && method.access.contains(Access::NATIVE | Access::VARARGS))
    }

    /// The interface methods with this signature that no other one overrides.
    fn maximally_specific(&self, name: &str, descriptor: &str) -> Vec<&'static Method> {
        let declared = self.all_interfaces().filter_map(|interface| interface.declared_method(name, descriptor));
        let all: Vec<_> = declared.filter(|method| !method.is_static() && !method.is_private()).collect();
        let is_overridden =
            |method: &Method| all.iter().any(|other| *other != method && other.class.is_subtype_of(method.class));
        all.iter().copied().filter(|method| !is_overridden(method)).collect()
    }

    /// The method that a virtual or interface call runs on an instance of exactly this class.
    pub fn select(&'static self, resolved: &'static Method) -> Linked<&'static Method> {
        if !resolved.is_overridable() {
            return Ok(resolved);
        }
        if let Some(selected) = self.selections.read().expect("the lock is not poisoned").get(resolved) {
            return Ok(selected);
        }
        let selected = match self.overrider_of(resolved) {
            Some(method) if resolved.class.is_interface() && !method.is_public() => {
                return Err(ErrorKind::IllegalAccess.with(format_args!("'{}'", method.java_signature())));
            }
            Some(method) if method.is_abstract() => return Err(self.lacks(resolved)),
            Some(method) => method,
            None => self.default_method(resolved)?,
        };
        self.selections.write().expect("the lock is not poisoned").insert(resolved, selected);
        Ok(selected)
    }

    /// The lowest method among this class and its superclasses that is `resolved` or overrides it.
    fn overrider_of(&'static self, resolved: &'static Method) -> Option<&'static Method> {
        let mut candidates = self
            .ancestry()
            .filter_map(|class| class.declared_method(resolved.name, resolved.descriptor))
            .filter(|method| !method.is_static() && !method.is_private());
        if !resolved.is_package_private() {
            return candidates.next();
        }
        // A package-private method is overridden in its package, or through a wider method that overrides it there.
        let below: Vec<_> = candidates.take_while(|method| method.class.is_subtype_of(resolved.class)).collect();
        let mut is_widened = false;
        below.into_iter().rev().fold(None, |lowest, method| {
            let overrides = is_widened || method.class.shares_package_with(resolved.class);
            is_widened |= overrides && !method.is_package_private();
            if overrides { Some(method) } else { lowest }
        })
    }

    fn default_method(&'static self, resolved: &'static Method) -> Linked<&'static Method> {
        let mut defaults = self.maximally_specific(resolved.name, resolved.descriptor);
        defaults.retain(|method| !method.is_abstract());
        match defaults[..] {
            [] => Err(self.lacks(resolved)),
            [method] => Ok(method),
            _ => {
                let names: Vec<_> =
                    defaults.iter().map(|method| format!("{}.{}", method.class.name, method.name)).collect();
                let message = format!("Conflicting default methods: {}", names.join(" "));
                Err(ErrorKind::IncompatibleClassChange.with(message))
            }
        }
    }

    fn lacks(&self, resolved: &Method) -> LinkError {
        // HotSpot words it differently once a class has default methods to choose from.
        let has_defaults = self.all_interfaces().any(|interface| interface.ty.flags.contains(TypeFlags::HAS_DEFAULTS));
        if has_defaults && resolved.class.is_interface() {
            let message = format!("Method {}.{}{} is abstract", self.name, resolved.name, resolved.descriptor);
            return ErrorKind::AbstractMethod.with(message);
        }
        let owner = match resolved.class {
            class if class.is_interface() => "interface",
            class if class.file.access.contains(Access::ABSTRACT) => "abstract class",
            _ => "class",
        };
        let signature = resolved.java_signature().to_string().replacen(&format!("{}.", resolved.class), "", 1);
        ErrorKind::AbstractMethod.with(format_args!(
            "Receiver class {self} does not define or inherit an implementation of the resolved method '{}{signature}' \
             of {owner} {}.",
            if resolved.is_abstract() { "abstract " } else { "" },
            resolved.class,
        ))
    }

    /// The method that `invokespecial` runs in this class, where the instruction names the class `named`.
    pub fn select_special(&'static self, named: &'static Class, resolved: &'static Method) -> Linked<&'static Method> {
        let is_super_call =
            resolved.name != "<init>" && !named.is_interface() && self != named && self.is_subtype_of(named);
        let start = self.superclass.filter(|_| is_super_call).unwrap_or(named);
        let declared = start.ancestry().find_map(|class| class.declared_method(resolved.name, resolved.descriptor));
        let selected = declared.map_or_else(|| start.default_method(resolved), Ok)?;
        if selected.is_abstract() {
            return Err(ErrorKind::AbstractMethod.with(format_args!("'{}'", selected.java_signature())));
        }
        Ok(selected)
    }

    /// The error for calling a method of `interface` on an instance of this class, which does not implement it.
    pub fn does_not_implement(&self, interface: &Class) -> LinkError {
        let message = format!("Class {self} does not implement the requested interface {interface}");
        ErrorKind::IncompatibleClassChange.with(message)
    }
}
