//! The C names of Java's classes and members, as XMLVM spells them. Each is a valid identifier, whatever the Java name.
//!
//! XMLVM's spelling lets different names collide. [`methods`] keeps a class's methods apart, and [`distinct`] serves
//! for any other collision.

use std::collections::HashMap;

use cezve_classfile::{Kind, class_name_of, kind_of, parameters, to_utf16};

/// `a/b/C$D` is `a_b_C_D`, `Top` is `_Top`, and the array `[[I` is `int_2ARRAY`.
pub fn class(name: &str) -> String {
    if name.starts_with('[') {
        return type_name(name);
    }
    let needs_prefix = !name.contains('/') || name.starts_with(|first: char| first.is_ascii_digit());
    escape(&[if needs_prefix { "_" } else { "" }, &name.replace(['/', '$'], "_")].concat())
}

/// How a field descriptor appears in a method's name.
pub fn type_name(descriptor: &str) -> String {
    let element = descriptor.trim_start_matches('[');
    let name = match kind_of(element) {
        Some(Kind::Reference) => escape(&class_name_of(element).replace(['/', '$'], "_")),
        Some(primitive) => primitive.name().to_owned(),
        None => "void".to_owned(),
    };
    match descriptor.len() - element.len() {
        0 => name,
        dimensions => format!("{name}_{dimensions}ARRAY"),
    }
}

/// `a/B.f(I[J)V` is `a_B_f___int_long_1ARRAY`.
pub fn method(class_name: &str, name: &str, descriptor: &str) -> String {
    let owner = class(class_name);
    let head = match (name, descriptor) {
        ("<clinit>", _) => return format!("{owner}___CLINIT_"),
        ("<init>", _) => format!("{owner}___INIT___"),
        ("finalize", "()V") => format!("{owner}_finalize_{owner}__"),
        _ => format!("{owner}_{}__", escape(name)),
    };
    parameters(descriptor).fold(head, |name, parameter| name + "_" + &type_name(parameter))
}

/// Names a class's methods, each given as (name, descriptor, is a bridge). A bridge yields to the method that it calls.
/// Of others that collide, none keeps the plain name, so that no C code ever lands on the wrong method.
pub fn methods(class_name: &str, methods: &[(&str, &str, bool)]) -> Vec<String> {
    let plain: Vec<_> = methods.iter().map(|(name, descriptor, _)| method(class_name, name, descriptor)).collect();
    let mut claims = HashMap::<&str, [u32; 2]>::new();
    for (name, &(.., is_bridge)) in plain.iter().zip(methods) {
        claims.entry(name).or_default()[usize::from(is_bridge)] += 1;
    }
    let choose = |(plain, &(name, descriptor, is_bridge)): (&String, _)| match (claims[plain.as_str()], is_bridge) {
        ([1, _], false) | ([0, 1], true) => plain.clone(),
        _ => distinct(plain, &format!("{name}{descriptor}")),
    };
    plain.iter().zip(methods).map(choose).collect()
}

/// Sets a name apart with a hash of what it stands for, which does not depend on the rest of the program.
pub fn distinct(mangled: &str, original: &str) -> String {
    let fnv = original.bytes().fold(0x811C_9DC5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{mangled}_{fnv:08x}")
}

/// The member of a struct that is this instance field: `this$0` is `this_0_`.
pub fn field(name: &str) -> String {
    let prefix = if name.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" };
    format!("{prefix}{}_", escape(&name.replace('$', "_")))
}

/// The C type of a field descriptor, or of `V`.
pub fn c_type(descriptor: &str) -> &'static str {
    match kind_of(descriptor) {
        Some(Kind::Boolean) => "JAVA_BOOLEAN",
        Some(Kind::Byte) => "JAVA_BYTE",
        Some(Kind::Char) => "JAVA_CHAR",
        Some(Kind::Short) => "JAVA_SHORT",
        Some(Kind::Int) => "JAVA_INT",
        Some(Kind::Long) => "JAVA_LONG",
        Some(Kind::Float) => "JAVA_FLOAT",
        Some(Kind::Double) => "JAVA_DOUBLE",
        Some(Kind::Reference) => "JAVA_OBJECT",
        None => "void",
    }
}

/// Keeps what gcc and clang accept in an identifier, `$` and letters included, and writes the rest as `_u002d`.
pub fn escape(name: &str) -> String {
    let mut escaped = String::with_capacity(name.len());
    for character in name.chars() {
        if character == '$' || character == '_' || character.is_ascii_digit() || unicode_ident::is_xid_start(character)
        {
            escaped.push(character);
        } else {
            escaped.extend(to_utf16(character.encode_utf8(&mut [0; 4])).iter().map(|unit| format!("_u{unit:04x}")));
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_names_as_xmlvm_does() {
        for (owner, name, descriptor, expected) in [
            ("Top", "f", "()V", "_Top_f__"),
            ("xmlvm/NativeTest", "nativeMethod", "([I)V", "xmlvm_NativeTest_nativeMethod___int_1ARRAY"),
            ("a/My_Cls", "m$n", "()I", "a_My_Cls_m$n__"),
            ("a/C$In", "g", "(La/C$In;[[Ljava/lang/String;)V", "a_C_In_g___a_C_In_java_lang_String_2ARRAY"),
            ("a/C", "<init>", "()V", "a_C___INIT___"),
            ("a/C", "<init>", "(ILjava/lang/String;)V", "a_C___INIT____int_java_lang_String"),
            ("a/C", "<clinit>", "()V", "a_C___CLINIT_"),
            ("a/C", "finalize", "()V", "a_C_finalize_a_C__"),
            ("a/C", "größe-*/", "()V", "a_C_größe_u002d_u002a_u002f__"),
        ] {
            assert_eq!(method(owner, name, descriptor), expected);
        }
        assert_eq!(field("this$0"), "this_0_");
    }

    #[test]
    fn colliding_methods_stay_distinct() {
        let members = [
            ("clone", "()Ljava/lang/Object;", true),
            ("clone", "()La/C;", false),
            ("p", "(Lx_y/Z;)V", false),
            ("p", "(Lx/y_Z;)V", false),
        ];
        let names = methods("a/C", &members);
        assert_eq!(names[1], "a_C_clone__");
        assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), members.len());
    }
}
