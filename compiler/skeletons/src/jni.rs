//! The header that `javac -h` writes for a class.

use std::fmt::LowerExp;

use askama::Template;
use cezve_archive::Source;
use cezve_classfile::{
    Access, ClassFile, Constant, Kind, class_name_of, jni_escape, jni_symbols, kind_of, parameters, result,
};

use crate::Declared;
use crate::classes::ancestry;

#[derive(Template)]
#[template(path = "skeletons/jni.h", escape = "none")]
pub struct Header {
    pub file_name: String,
    class: String,
    constants: Vec<(String, String)>,
    pub natives: Vec<Native>,
}

pub struct Native {
    name: String,
    signature: String,
    pub symbol: String,
    pub result: &'static str,
    /// The receiver or the class first.
    pub parameters: Vec<&'static str>,
}

impl Header {
    pub fn of(source: &dyn Source, class: &Declared) -> Header {
        let file = &class.file;
        let mut natives = Vec::new();
        for (method, _) in class.natives() {
            let is_overloaded = class.natives().filter(|(other, _)| other.name == method.name).count() > 1;
            let [short, long] = jni_symbols(&file.name, &method.name, &method.descriptor);
            let receiver = if method.access.contains(Access::STATIC) { "jclass" } else { "jobject" };
            let types = parameters(&method.descriptor).map(|descriptor| c_type(source, descriptor));
            natives.push(Native {
                name: jni_escape(&method.name, &[('_', "_")]),
                signature: signature(file, &method.descriptor)
                    .replace("*/", "*_/")
                    .replace("/*", "/_*")
                    .replace(char::is_control, " "),
                symbol: if is_overloaded { long } else { short },
                result: c_type(source, result(&method.descriptor)),
                parameters: [receiver].into_iter().chain(types).collect(),
            });
        }
        Header {
            file_name: format!("{}.h", cezve_mangle::escape(&file.name.replace(['/', '$'], "_"))),
            class: jni_escape(&source_name(file, &file.name), &[('/', "_"), ('_', "_"), ('$', "__")]),
            constants: ancestry(source, &file.name).iter().rev().flat_map(constants).collect(),
            natives,
        }
    }
}

fn signature(file: &ClassFile, descriptor: &str) -> String {
    let part = |part: &str| match part.split_once('L') {
        Some((dimensions, name)) => format!("{dimensions}L{};", source_name(file, name.trim_end_matches(';'))),
        None => part.to_owned(),
    };
    format!("({}){}", parameters(descriptor).map(part).collect::<String>(), part(result(descriptor)))
}

/// The name of a class that the file mentions, with a slash before each nested part.
fn source_name<'a>(file: &'a ClassFile, mut name: &'a str) -> String {
    let mut nested = String::new();
    for _ in &file.inner_classes {
        let entry = file.inner_classes.iter().find(|entry| &*entry.inner == name);
        let Some((outer, simple)) = entry.and_then(|it| it.outer.as_ref().zip(it.simple_name.as_ref())) else { break };
        (name, nested) = (outer, format!("/{simple}{nested}"));
    }
    format!("{name}{nested}")
}

fn c_type(source: &dyn Source, descriptor: &str) -> &'static str {
    let (plain, array) = match kind_of(descriptor.strip_prefix('[').unwrap_or(descriptor)) {
        None => return "void",
        Some(Kind::Boolean) => ("jboolean", "jbooleanArray"),
        Some(Kind::Byte) => ("jbyte", "jbyteArray"),
        Some(Kind::Char) => ("jchar", "jcharArray"),
        Some(Kind::Short) => ("jshort", "jshortArray"),
        Some(Kind::Int) => ("jint", "jintArray"),
        Some(Kind::Long) => ("jlong", "jlongArray"),
        Some(Kind::Float) => ("jfloat", "jfloatArray"),
        Some(Kind::Double) => ("jdouble", "jdoubleArray"),
        Some(Kind::Reference) => match class_name_of(descriptor) {
            "java/lang/String" => ("jstring", ""),
            "java/lang/Class" => ("jclass", ""),
            name if ancestry(source, name).iter().any(|it| &*it.name == "java/lang/Throwable") => ("jthrowable", ""),
            _ => ("jobject", "jobjectArray"),
        },
    };
    if descriptor.starts_with('[') { array } else { plain }
}

fn constants(file: &ClassFile) -> impl Iterator<Item = (String, String)> {
    file.fields.iter().filter(|field| field.access.contains(Access::STATIC | Access::FINAL)).filter_map(|field| {
        let value = match file.pool[field.constant_value?] {
            Constant::Int(value) => format!("{value}L"),
            Constant::Long(value) => format!("{value}LL"),
            Constant::Float(value) => format!("{}f", decimal(value).replace("inf", "Inf")),
            Constant::Double(value) => decimal(value).replace("inf", "InfD"),
            _ => return None,
        };
        Some((jni_escape(&field.name, &[('_', "_")]), value))
    })
}

/// As Java prints a finite number: at least two digits, and an exponent outside 0.001 to 10 million.
fn decimal(value: impl LowerExp + ToString) -> String {
    let shortest = format!("{value:e}");
    match shortest.split_once('e') {
        Some((_, exponent)) if exponent.parse().is_ok_and(|exponent: i32| (-3..7).contains(&exponent)) => {
            let plain = value.to_string();
            if plain.contains('.') { plain } else { plain + ".0" }
        }
        Some((digits, _)) if !digits.contains('.') => format!("{value:.1e}").replace('e', "E"),
        _ => shortest.replace('e', "E"),
    }
}
