//! What a class's C file should hold.

use askama::Template;
use cezve_classfile::{Access, parameters, result};
use cezve_mangle::c_type;

use crate::blocks::INIT_BLOCK;
use crate::{Declared, jni};

const UNIMPLEMENTED: &str = "XMLVM_UNIMPLEMENTED_NATIVE_METHOD();";
const JNI_UNIMPLEMENTED: &str =
    r#"(*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/UnsatisfiedLinkError"), __func__);"#;
const RETURN: &str = "return 0;";

/// The bodies that nobody wrote, old XMLVM's among them.
pub const DEFAULT_BODIES: [&[&str]; 4] =
    [&[UNIMPLEMENTED], &["xmlvm_unimplemented_native_method();"], &[JNI_UNIMPLEMENTED], &[JNI_UNIMPLEMENTED, RETURN]];

pub struct Skeleton {
    pub includes: Vec<String>,
    /// Those of the other style.
    pub obsolete_includes: Vec<String>,
    pub functions: Vec<Function>,
}

#[derive(Template)]
#[template(path = "skeletons/function.c", escape = "none")]
pub struct Function {
    pub key: String,
    pub name: String,
    pub head: String,
    pub prologue: Option<String>,
    pub body: &'static [&'static str],
    /// Whether a file that lacks it gets it.
    pub is_needed: bool,
}

impl Skeleton {
    pub fn xmlvm(class: &Declared) -> Skeleton {
        let mut functions = Vec::new();
        for (method, name) in class.natives() {
            let is_static = method.access.contains(Access::STATIC);
            let receiver = (!is_static).then(|| "JAVA_OBJECT me".to_owned());
            let list = parameter_list(receiver, parameters(&method.descriptor).map(c_type));
            functions.push(Function {
                key: format!("[{name}]"),
                head: format!("{} {name}({list})", c_type(result(&method.descriptor))),
                name,
                prologue: is_static.then(|| format!("XMLVM_CLASS_INIT({})", class.name)),
                body: &[UNIMPLEMENTED],
                is_needed: true,
            });
        }
        let is_needed = class.natives().any(|(method, _)| !method.access.intersects(Access::STATIC | Access::PRIVATE));
        functions.push(Function::initialiser(class, is_needed));
        let includes = vec!["xmlvm.h".to_owned(), format!("{}.h", class.name)];
        Skeleton { includes, obsolete_includes: Vec::new(), functions }
    }

    pub fn jni(class: &Declared, header: &jni::Header) -> Skeleton {
        let function = |((_, name), native): ((_, String), &jni::Native)| {
            let (receiver, rest) = (native.parameters[0], native.parameters[1..].iter().copied());
            let first = format!("JNIEnv *env, {receiver} {}", if receiver == "jclass" { "cls" } else { "me" });
            let list = parameter_list(Some(first), rest);
            Function {
                key: format!("[{name}]"),
                name: native.symbol.clone(),
                head: format!("JNIEXPORT {} JNICALL {}({list})", native.result, native.symbol),
                prologue: None,
                body: if native.result == "void" { &[JNI_UNIMPLEMENTED] } else { &[JNI_UNIMPLEMENTED, RETURN] },
                is_needed: true,
            }
        };
        let mut functions: Vec<_> = class.natives().zip(&header.natives).map(function).collect();
        functions.push(Function::initialiser(class, false));
        let mut obsolete_includes = Skeleton::xmlvm(class).includes;
        obsolete_includes.retain(|name| *name != header.file_name);
        Skeleton { includes: vec![header.file_name.clone()], obsolete_includes, functions }
    }
}

impl Function {
    fn initialiser(class: &Declared, is_needed: bool) -> Function {
        let name = class.initialiser();
        let head = format!("void {name}(void)");
        Function { key: INIT_BLOCK.to_owned(), name, head, prologue: None, body: &[], is_needed }
    }
}

fn parameter_list<'a>(first: Option<String>, types: impl Iterator<Item = &'a str>) -> String {
    let list: Vec<_> = first.into_iter().chain(types.zip(1..).map(|(name, at)| format!("{name} n{at}"))).collect();
    if list.is_empty() { "void".to_owned() } else { list.join(", ") }
}

/// Whether a head that we or XMLVM wrote can have this token, apart from the function's name.
pub fn is_head_word(word: &[u8]) -> bool {
    const WORDS: &str = "( ) , * void me env cls JNIEXPORT JNICALL JNIEnv jobject jclass jstring jthrowable jboolean \
        jbyte jchar jshort jint jlong jfloat jdouble JAVA_OBJECT JAVA_BOOLEAN JAVA_BYTE JAVA_CHAR JAVA_SHORT JAVA_INT \
        JAVA_LONG JAVA_FLOAT JAVA_DOUBLE";
    let is_parameter = word.strip_prefix(b"n").is_some_and(|it| !it.is_empty() && it.iter().all(u8::is_ascii_digit));
    is_parameter || WORDS.split(' ').any(|known| known.as_bytes() == word.strip_suffix(b"Array").unwrap_or(word))
}
