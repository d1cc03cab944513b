//! The call of a program's main method, in any of the forms that Java 25 allows.

use cezve_classfile::Instruction;

use super::assembler::Assembler;
use crate::{Call, Class, Method};

const WITH_ARGUMENTS: &str = "([Ljava/lang/String;)V";

impl Class {
    /// A method `static void (String[])` that initialises this class and runs its main method, or why there is none.
    pub fn main_adapter(&'static self) -> Result<&'static Method, String> {
        let candidate = |descriptor| self.find_method("main", descriptor).filter(|main| !main.is_private());
        let main = candidate(WITH_ARGUMENTS).or_else(|| candidate("()V")).ok_or_else(|| {
            format!("class {self} has no main method; declare `public static void main(String[] args)` in it")
        })?;
        let mut code = Assembler::new_static("main", WITH_ARGUMENTS);
        if !main.is_static() {
            let constructor = self.declared_method("<init>", "()V").filter(|constructor| !constructor.is_private());
            let constructor = constructor.filter(|_| !self.is_abstract()).ok_or_else(|| {
                format!("the main method of {self} is not static, so the class needs a constructor without parameters")
            })?;
            code.with_class(Instruction::New, self).dup().call(Call::Direct(constructor));
        }
        if main.descriptor == WITH_ARGUMENTS {
            code.load_parameters();
        }
        code.call(Call::of(main, self));
        let run = Method::lone(self, code.finish());

        // A static call initialises the class of its method, which here is the main class even if `main` is inherited.
        let launcher = crate::linker().required_class("cezve/runtime/Launcher");
        let mut code = Assembler::new_static("main", WITH_ARGUMENTS);
        code.load_parameters().call(Call::Static(run));
        Ok(Method::lone(launcher, code.finish()))
    }
}
