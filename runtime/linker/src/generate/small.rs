//! Generated methods of a line or two.

use cezve_classfile::{Body, Instruction};
use cezve_layout::Kind;

use super::assembler::{Assembler, OBJECT, method_descriptor};
use crate::{Call, Class, ErrorKind, Method};

pub(crate) fn empty_body() -> Body {
    Assembler::new_static("", "()V").finish().body
}

/// Answers a read of the class's `$assertionsDisabled`.
pub(crate) fn assertion_flag(class: &'static Class) -> &'static Method {
    let mut code = Assembler::new_static("$assertionsDisabled", "()Z");
    code.with_class(Instruction::Constant, class);
    code.invoke_static("cezve/runtime/Assertions", "areDisabled", "(Ljava/lang/Class;)Z");
    Method::lone(class, code.finish())
}

impl ErrorKind {
    /// A static method that takes the arguments of `like`, its receiver included, and throws this error.
    pub fn thrower(self, message: &str, like: &Method) -> &'static Method {
        let letters: Vec<_> = like.parameter_kinds().map(|kind| kind.letter().to_string()).collect();
        let parameters =
            letters.iter().map(|letter| if letter.starts_with(Kind::Reference.letter()) { OBJECT } else { letter });
        let mut code =
            Assembler::new_static(like.name, &method_descriptor(parameters, cezve_classfile::result(like.descriptor)));
        code.string(message).call(Call::Static(self.factory())).emit(Instruction::Throw);
        Method::lone(self.factory().class, code.finish())
    }
}
