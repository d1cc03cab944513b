//! Whether fields, arguments, arrays and results have the types that C code takes them for.

use cezve_classfile::{class_name_of, kind_of, parameters, result};
use cezve_core::{Context, Ref};
use cezve_layout::Kind;
use cezve_linker::{Class, Field, Method, linker};

use super::{FUNCTION, fail};
use crate::arch;
use crate::callable::Callable;
use crate::env::Env;
use crate::functions::Function;
use crate::handle::Handle;

fn kind_name(kind: Option<Kind>) -> &'static str {
    kind.map_or("void", |kind| if kind == Kind::Reference { "a reference" } else { kind.name() })
}

/// Checks a value, as Java has it, against a descriptor in the code of `from`.
fn value(context: &Context, from: &'static Class, descriptor: &str, word: u64, what: impl FnOnce() -> String) {
    let is_reference = kind_of(descriptor) == Some(Kind::Reference);
    let Some(object) = is_reference.then(|| Handle(word as usize).get()).flatten() else { return };
    let (found, name) = (Class::of_object(object), class_name_of(descriptor));
    if !linker().load(context, from.loader, name).is_ok_and(|wanted| found.is_subtype_of(wanted)) {
        fail(format_args!("{} is an instance of {found}, not of {}", what(), name.replace('/', ".")));
    }
}

#[cold]
pub fn array(array: Ref, kind: Option<Kind>) {
    let class = Class::of_object(array);
    if !class.is_array() {
        fail(format_args!("an instance of {class} is not an array"));
    } else if kind.is_some_and(|kind| kind != class.ty.kind) {
        fail(format_args!("each element of the array is {}, not {}", kind_name(Some(class.ty.kind)), kind_name(kind)));
    }
}

#[cold]
pub fn primitive_array(array: Ref) {
    if array.ty().kind == Kind::Reference {
        fail("the array holds references");
    }
}

/// There is an `owner` unless C code takes the field for a static one.
#[cold]
pub fn field(owner: Option<Handle>, field: &Field, kind: Kind) {
    if field.is_static() != owner.is_none() {
        fail(format_args!("the field {field} is {}static", if field.is_static() { "" } else { "not " }));
    } else if field.kind != kind {
        fail(format_args!("the field {field} is {}, not {}", kind_name(Some(field.kind)), kind_name(Some(kind))));
    }
    let class = owner.map_or(field.class, |owner| Class::of_object(owner.object()));
    if !class.is_subtype_of(field.class) {
        fail(format_args!("an instance of {class} has no field {field}"));
    }
}

#[cold]
pub fn field_write(context: &Context, field: &Field, word: u64) {
    if field.is_final() {
        fail(format_args!("the field {field} is final"));
    }
    value(context, field.class, field.descriptor, word, || format!("the value for {field}"));
}

#[cold]
pub fn call(target: Handle, callable: &Callable, is_class: bool, result: Option<Kind>) {
    let method = callable.method;
    let class = if is_class { Some(target.class()) } else { target.get().map(Class::of_object) };
    if callable.result != result {
        fail(format_args!("{method} returns {}, not {}", kind_name(callable.result), kind_name(result)));
    } else if let Some(class) = class.filter(|class| !class.is_subtype_of(method.class)) {
        fail(format_args!("{class} has no method {method}"));
    }
}

#[cold]
pub fn dispatch(callable: &Callable, is_static: bool, is_constructor: bool) {
    let method = callable.method;
    if callable.is_static != is_static {
        fail(format_args!("{method} is {}static", if is_static { "not " } else { "" }));
    } else if is_constructor && method.name != "<init>" {
        fail(format_args!("{method} is not a constructor"));
    }
}

#[cold]
pub fn arguments(context: &Context, method: &Method, words: &[u64]) {
    for (index, (descriptor, word)) in parameters(method.descriptor).zip(words).enumerate() {
        value(context, method.class, descriptor, *word, || format!("argument {} of {method}", index + 1));
    }
}

/// A native method has returned without an exception.
#[cold]
pub fn returned(env: &Env, callable: &Callable, returned: arch::Result) {
    let (outer, method) = (FUNCTION.replace(Some(Function::new("the return to Java"))), callable.method);
    if !env.critical.get().is_empty() {
        fail("a critical region is still open");
    }
    value(env.context(), method.class, result(method.descriptor), callable.returned(returned), || "the result".into());
    FUNCTION.set(outer);
}
