//! Access control, as section 5.4.4 of the JVM specification has it.

use cezve_classfile::Access;
use cezve_core::{Context, Word};

use crate::{Class, ErrorKind, Field, Linked, Method, Origin, linker};

impl Class {
    /// Whether both are in one run-time package: the same name in the same loader.
    pub fn shares_package_with(&self, other: &Class) -> bool {
        self.loader == other.loader && self.package() == other.package()
    }

    /// A class whose claim to a nest does not hold is its own host.
    pub fn nest_host(&'static self, context: &Context) -> &'static Class {
        if let Some(host) = self.nest_host.get() {
            return host;
        }
        let host = match self.origin {
            Origin::Generated(host) => Some(host.nest_host(context)),
            _ => self.file.nest_host.as_ref().and_then(|name| {
                let host = linker().load(context, self.loader, name).ok()?;
                (host.shares_package_with(self) && host.file.nest_members.contains(&self.file.name)).then_some(host)
            }),
        };
        self.nest_host.get_or_init(|| host.unwrap_or(self))
    }

    /// Whether code in this class may use a member of `declaring`, which it names as one of `named`.
    pub fn can_access(
        &'static self,
        context: &Context,
        named: &Class,
        declaring: &'static Class,
        access: Access,
    ) -> bool {
        if access.contains(Access::PUBLIC) || self == declaring {
            return true;
        }
        if access.contains(Access::PRIVATE) {
            return self.nest_host(context) == declaring.nest_host(context);
        }
        let is_related = access.contains(Access::STATIC) || named.is_subtype_of(self) || self.is_subtype_of(named);
        self.shares_package_with(declaring)
            || (access.contains(Access::PROTECTED) && self.is_subtype_of(declaring) && is_related)
    }
}

pub(crate) fn check_class(context: &Context, from: &'static Class, class: &'static Class) -> Linked<()> {
    let class = class.element();
    if class.is_primitive() || from.shares_package_with(class) {
        return Ok(());
    }
    if !class.file.access.contains(Access::PUBLIC) {
        return Err(ErrorKind::IllegalAccess.with(format_args!("failed to access class {class} from class {from}")));
    }
    let both_on_class_path = matches!((from.origin, class.origin), (Origin::ClassPath(_), Origin::ClassPath(_)));
    if both_on_class_path || matches!(class.package(), "java/lang" | "java/util" | "java/io") {
        return Ok(());
    }
    // The module graph is Java's own data.
    let check = linker().required_method(
        "cezve/runtime/Modules",
        "checkAccess",
        "(Ljava/lang/Class;Ljava/lang/Class;)Ljava/lang/String;",
    );
    let refusal = check.call(context, &[from.mirror().to_word(), class.mirror().to_word()])?;
    // SAFETY: the method returns a string or null.
    match unsafe { Option::<cezve_core::Ref>::from_word(refusal) } {
        Some(reason) => Err(ErrorKind::IllegalAccess.with(crate::state::text_of(reason))),
        None => Ok(()),
    }
}

pub(crate) fn check_field(context: &Context, from: &'static Class, named: &Class, field: &Field) -> Linked<()> {
    if from.can_access(context, named, field.class, field.access) {
        return Ok(());
    }
    let visibility = visibility(field.access);
    Err(ErrorKind::IllegalAccess.with(format_args!("class {from} tried to access {visibility}field {field}")))
}

pub(crate) fn check_method(context: &Context, from: &'static Class, named: &Class, method: &Method) -> Linked<()> {
    let is_array_clone = named.is_array() && method.name == "clone";
    if is_array_clone || from.can_access(context, named, method.class, method.access) {
        return Ok(());
    }
    let (visibility, signature) = (visibility(method.access), method.java_signature());
    Err(ErrorKind::IllegalAccess.with(format_args!("class {from} tried to access {visibility}method '{signature}'")))
}

fn visibility(access: Access) -> &'static str {
    match access {
        _ if access.contains(Access::PRIVATE) => "private ",
        _ if access.contains(Access::PROTECTED) => "protected ",
        _ => "",
    }
}
