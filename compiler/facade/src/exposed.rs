//! What C can reach of one class.

use cezve_classfile::{Access, Kind};
use cezve_linker::{Bridge, Call, Class, Field, Method, linker};
use cezve_skeletons::Declared;

use crate::{Mentions, SUPPORT};

pub struct Exposed {
    pub name: String,
    /// The C names of the class and its superclasses.
    pub ancestry: Vec<String>,
    /// Its instance fields, by offset.
    pub fields: Vec<&'static Field>,
    /// The C functions that call Java, each through a bridge.
    pub entries: Vec<Function>,
    /// The C functions that Java calls.
    pub natives: Vec<Function>,
    pub slots: Vec<Slot>,
}

/// A C function that has the parameters of a Java method.
pub struct Function {
    pub name: String,
    pub method: &'static Method,
}

pub struct Slot {
    /// The macro for its index.
    pub name: String,
    /// The entry that dispatches.
    pub function: String,
}

/// The facts about the whole program that decide what is exposed.
pub struct Context<'a> {
    pub mentions: &'a Mentions,
    pub is_overridden: &'a dyn Fn(&'static Method) -> bool,
    pub is_injected: &'a dyn Fn(&'static Method, &str) -> bool,
}

impl Exposed {
    /// The JDK is too large to keep whole, so of its classes only the members that C names are exposed.
    pub fn new(class: &'static Class, declared: &Declared, ancestry: Vec<String>, context: &Context) -> Exposed {
        let name = &declared.name;
        let is_wanted = |member: &str| match class.name {
            // Finalizers bring a thread with them.
            SUPPORT if member.contains("inalize") => {
                member.contains("finalizeWith") && context.mentions.has("XMLVM_FINALIZE")
            }
            _ => !class.is_system() || class.name == SUPPORT || context.mentions.has(member),
        };
        let is_throwable = class.ancestry().any(|ancestor| ancestor.name == "java/lang/Throwable");
        let is_thrown = is_throwable && context.mentions.has(name);
        let (mut entries, mut natives, mut slots) = (Vec::new(), Vec::new(), Vec::new());
        let mut add = |name: String, bridge: Bridge| {
            entries.push(Function { method: bridge.generate(linker().required_class(SUPPORT), &name), name });
        };

        add(format!("xmlvm_mirror_{name}"), Bridge::Mirror(class));
        add(format!("__INIT_{name}"), Bridge::Initialise(class));
        if !class.is_abstract() && class.name != SUPPORT && (is_thrown || is_wanted(&format!("__NEW_{name}"))) {
            add(format!("__NEW_{name}"), Bridge::New(class));
        }
        for ((_, name), method) in declared.methods().zip(class.methods()) {
            if (context.is_injected)(method, &name) {
                natives.push(Function { name: name.clone(), method });
            }
            // The macros that throw spell these constructors' names out of pieces.
            let is_pasted =
                is_thrown && method.name == "<init>" && ["()V", "(Ljava/lang/String;)V"].contains(&method.descriptor);
            let is_internal =
                method.name == "<clinit>" || method.name.starts_with("lambda$") || method.name.starts_with('$');
            if is_internal || !(is_pasted || is_wanted(&name)) {
                continue;
            }
            if class.is_interface() && method.is_overridable() || has_slot(method, context) {
                let table = if class.is_interface() { "ITABLE" } else { "VTABLE" };
                let function = format!("xmlvm_dispatch_{name}");
                add(function.clone(), Bridge::Call(Call::of(method, class)));
                slots.push(Slot { name: format!("XMLVM_{table}_IDX_{name}"), function });
            }
            if !method.is_abstract() && natives.last().is_none_or(|native: &Function| native.method != method) {
                add(name, Bridge::Call(if method.is_static() { Call::Static(method) } else { Call::Direct(method) }));
            }
        }

        let (statics, mut fields): (Vec<_>, Vec<_>) =
            class.fields().iter().filter(|field| !field.is_added()).partition(|field| field.is_static());
        for field in statics.into_iter().filter(|field| !field.access.contains(Access::SYNTHETIC)) {
            let [get, put] = ["GET", "PUT"].map(|verb| format!("{name}_{verb}_{}", cezve_mangle::escape(field.name)));
            if is_wanted(&get) {
                add(get, Bridge::GetStatic(field));
            }
            if is_wanted(&put) && !field.is_final() {
                add(put, Bridge::PutStatic(field));
            }
        }
        fields.retain(|field| {
            is_wanted(&cezve_mangle::field(field.name)) && context.mentions.has(name) || !class.is_system()
        });
        fields.sort_by_key(|field| field.offset);
        Exposed { name: name.clone(), ancestry, fields, entries, natives, slots }
    }
}

/// As in XMLVM, this follows the hierarchy, whether or not the classes in it are ever instantiated.
fn has_slot(method: &'static Method, context: &Context) -> bool {
    let is_virtual = |method: &Method| !method.is_static() && !method.is_private() && method.name != "<init>";
    let mut supertypes = method.class.ancestry().skip(1).chain(method.class.all_interfaces());
    let declares = |class: &Class| class.declared_method(method.name, method.descriptor).is_some_and(is_virtual);
    let is_open_to_any = method.class.name == "java/lang/Object" || method.class.is_system() && method.is_overridable();
    is_virtual(method)
        && (method.is_abstract() || is_open_to_any || (context.is_overridden)(method) || supertypes.any(declares))
}

impl Function {
    pub fn kinds(&self) -> Vec<&'static str> {
        self.method.parameter_kinds().map(kind_name).collect()
    }

    pub fn result(&self) -> &'static str {
        self.method.result_kind().map_or("void", kind_name)
    }

    pub fn parameter(&self, index: impl std::borrow::Borrow<usize>) -> String {
        format!("a{}", index.borrow() + 1)
    }

    pub fn head(&self) -> String {
        let parameter = |(index, kind): (usize, Kind)| format!("{} {}", c_type(Some(kind)), self.parameter(index));
        let list = self.method.parameter_kinds().enumerate().map(parameter).collect::<Vec<_>>().join(", ");
        format!("{} {}({})", c_type(self.method.result_kind()), self.name, if list.is_empty() { "void" } else { &list })
    }

    /// A C string with the message of its `UnsatisfiedLinkError`.
    pub fn signature(&self) -> String {
        cezve_emit_c::string_literal(&format!("'{}'", self.method.java_signature()))
    }
}

fn kind_name(kind: Kind) -> &'static str {
    if kind == Kind::Reference { "reference" } else { kind.name() }
}

pub fn c_type(kind: Option<Kind>) -> &'static str {
    cezve_mangle::c_type(&kind.map_or('V', Kind::letter).to_string())
}
