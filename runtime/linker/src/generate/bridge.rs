//! Static methods through which C code does what an instruction does.

use cezve_classfile::{Instruction, parameters, result};

use super::assembler::{Assembler, method_descriptor};
use crate::{Call, Class, Field, Method};

#[derive(Clone, Copy)]
pub enum Bridge {
    /// Takes the receiver first.
    Call(Call),
    /// Allocates, and runs no constructor.
    New(&'static Class),
    Initialise(&'static Class),
    Mirror(&'static Class),
    GetStatic(&'static Field),
    PutStatic(&'static Field),
}

impl Bridge {
    /// `host` must need no initialisation, as C calls the method directly.
    pub fn generate(self, host: &'static Class, name: &str) -> &'static Method {
        let descriptor = match self {
            Bridge::Call(call) => {
                let method = call.method();
                let receiver = (!method.is_static()).then(|| method.class.descriptor());
                let parameters = receiver.as_deref().into_iter().chain(parameters(method.descriptor));
                method_descriptor(parameters, result(method.descriptor))
            }
            Bridge::New(_) | Bridge::Mirror(_) => "()Ljava/lang/Object;".to_owned(),
            Bridge::Initialise(_) => "()V".to_owned(),
            Bridge::GetStatic(field) => format!("(){}", field.descriptor),
            Bridge::PutStatic(field) => format!("({})V", field.descriptor),
        };
        let mut code = Assembler::new_static(name, &descriptor);
        code.load_parameters();
        match self {
            Bridge::Call(call) => code.call(call),
            Bridge::New(class) => code.with_class(Instruction::New, class),
            Bridge::Initialise(class) => {
                code.call(Call::Static(Method::lone(class, Assembler::new_static("initialise", "()V").finish())))
            }
            Bridge::Mirror(class) => code.with_class(Instruction::Constant, class),
            Bridge::GetStatic(field) => code.with_resolved_field(Instruction::GetStatic, field),
            Bridge::PutStatic(field) => code.with_resolved_field(Instruction::PutStatic, field),
        };
        Method::lone(host, code.finish())
    }
}
