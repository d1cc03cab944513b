//! Fields. A `jfieldID` is the class linker's own `Field`.

use std::ffi::c_char;
use std::sync::atomic::{Ordering, fence};

use cezve_core::{Completion, Context, Ref, Word};
use cezve_layout::Kind;
use cezve_linker::{ErrorKind, Field};

use super::strings::name_from_c;
use super::{Entry, functions};
use crate::callable::from_c;
use crate::env::Env;
use crate::handle::Handle;
use crate::{call_java, check};

fn find(
    context: &Context,
    class: Handle,
    names: [*const c_char; 2],
    is_static: bool,
) -> Completion<Option<&'static Field>> {
    let (class, [name, descriptor]) = (class.class(), names.map(name_from_c));
    class.initialise(context)?;
    match class.find_field(&name, &descriptor).filter(|field| field.is_static() == is_static) {
        None => Err(ErrorKind::NoSuchField.with(format_args!("{class}.{name} {descriptor}")).raise(context)),
        found => Ok(found),
    }
}

/// The object that holds the value. There is an `owner` unless the field is static.
#[inline(always)]
fn holder(env: &Env, owner: Option<Handle>, field: &Field, kind: Kind) -> Ref {
    if env.is_checked {
        check::field(owner, field, kind);
    }
    owner.map(Handle::object).or_else(|| field.holder()).unwrap_or_else(|| check::fail("the field is not static"))
}

#[inline(always)]
fn write(env: &Env, context: &Context, owner: Option<Handle>, field: &Field, kind: Kind, word: u64) {
    let (holder, word) = (holder(env, owner, field, kind), from_c(kind, word));
    if env.is_checked {
        check::field_write(context, field, word);
    }
    // SAFETY: C code stores only what fits the field.
    unsafe { field.write(context, holder, word) };
    if field.is_volatile() {
        fence(Ordering::SeqCst);
    }
}

functions! {
    const REFERENCES;

    enter fn GetFieldID(env, context, class: Handle, name: *const c_char, descriptor: *const c_char) -> Option<&'static Field> {
        find(context, class, [name, descriptor], false)
    }

    enter fn GetStaticFieldID(env, context, class: Handle, name: *const c_char, descriptor: *const c_char) -> Option<&'static Field> {
        find(context, class, [name, descriptor], true)
    }

    enter fn FromReflectedField(env, context, reflected: Handle) -> Option<&'static Field> {
        let (class, slot) = super::classes::reflected_member(context, reflected)?;
        Ok(class.fields().get(slot))
    }

    enter fn ToReflectedField(env, context, _class: Handle, field: &Field) -> Handle {
        let arguments = [field.class.mirror().to_word(), field.index.into()];
        Ok(env.local(call_java::<Option<Ref>>(context, "reflectField", &arguments)?))
    }

    enter fn GetObjectField(env, _, object: Handle, field: &Field) -> Handle {
        Ok(env.local(holder(env, Some(object), field, Kind::Reference).get_ref(field.offset)))
    }

    leaf fn SetObjectField(env, context, object: Handle, field: &Field, value: u64) {
        write(env, context, Some(object), field, Kind::Reference, value)
    }

    enter fn GetStaticObjectField(env, context, _class: Handle, field: &Field) -> Handle {
        let holder = holder(env, None, field, Kind::Reference);
        // SAFETY: a getter returns what its field holds.
        let computed = field.getter().map(|getter| getter.call(context, &[]).map(|word| unsafe { Word::from_word(word) }));
        Ok(env.local(computed.unwrap_or(Ok(holder.get_ref(field.offset)))?))
    }

    leaf fn SetStaticObjectField(env, context, _class: Handle, field: &Field, value: u64) {
        write(env, context, None, field, Kind::Reference, value)
    }
}

macro_rules! primitive_fields {
    ($($module:ident: $type:ty, $kind:ident, $get:ident, $set:ident, $get_static:ident, $set_static:ident;)*) => {
        $(mod $module {
            use super::*;

            functions! {
                pub const ALL;

                leaf fn $get(env, _, object: Handle, field: &Field) -> $type {
                    holder(env, Some(object), field, Kind::$kind).get(field.offset)
                }

                leaf fn $set(env, context, object: Handle, field: &Field, value: $type) {
                    write(env, context, Some(object), field, Kind::$kind, value.to_word())
                }

                leaf fn $get_static(env, _, _class: Handle, field: &Field) -> $type {
                    holder(env, None, field, Kind::$kind).get(field.offset)
                }

                leaf fn $set_static(env, context, _class: Handle, field: &Field, value: $type) {
                    write(env, context, None, field, Kind::$kind, value.to_word())
                }
            }
        })*

        pub(super) const ALL: &[&[Entry]] = &[REFERENCES, $($module::ALL),*];
    };
}

primitive_fields! {
    booleans: i8, Boolean, GetBooleanField, SetBooleanField, GetStaticBooleanField, SetStaticBooleanField;
    bytes: i8, Byte, GetByteField, SetByteField, GetStaticByteField, SetStaticByteField;
    chars: u16, Char, GetCharField, SetCharField, GetStaticCharField, SetStaticCharField;
    shorts: i16, Short, GetShortField, SetShortField, GetStaticShortField, SetStaticShortField;
    ints: i32, Int, GetIntField, SetIntField, GetStaticIntField, SetStaticIntField;
    longs: i64, Long, GetLongField, SetLongField, GetStaticLongField, SetStaticLongField;
    floats: f32, Float, GetFloatField, SetFloatField, GetStaticFloatField, SetStaticFloatField;
    doubles: f64, Double, GetDoubleField, SetDoubleField, GetStaticDoubleField, SetStaticDoubleField;
}
