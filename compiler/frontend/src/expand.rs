//! Translating a callee in place, where what it folds to decides what the program reaches.
//!
//! Inlining for speed is the optimiser's job.

use cezve_classfile::Instruction;
use cezve_ir::{Block, Edge, Kind, OriginData, Terminator, Value};
use cezve_linker::{Class, Implementation, Method};

use crate::calls::Outcome;
use crate::translator::{Ended, Translator, result_type};

const MAX_DEPTH: u8 = 8;

/// How an expanded method is left.
pub struct Expansion {
    depth: u8,
    caller: &'static Method,
    /// The blocks that return, which have no terminator yet, each with its result.
    pub returns: Vec<(Block, Option<Value>)>,
    /// Takes an exception to the caller's handlers.
    pub handlers: Option<Block>,
}

impl Translator<'_> {
    fn depth(&self) -> u8 {
        self.expansion.as_ref().map_or(0, |expansion| expansion.depth)
    }

    pub fn should_expand(&self, method: &'static Method, arguments: &[Value]) -> bool {
        let has_code = || matches!(method.implementation(), Implementation::Bytecode);
        if self.depth() == MAX_DEPTH || method == self.method || !has_code() {
            return false;
        }
        let is_known = |value: &Value| self.function.object(*value).is_some();
        let is_flag = |(kind, value): (Kind, &Value)| kind == Kind::Boolean && self.function.bits(*value).is_some();
        let has_constant = arguments.iter().any(is_known) || method.parameter_kinds().zip(arguments).any(is_flag);
        let class = method.class.name;
        // These take a `VarHandle`, or the class that it checks against, first.
        let serves_handle = method.is_generated()
            || (class.starts_with("java/lang/invoke/VarHandle") && method.is_static())
            || (class, method.name) == ("java/lang/Class", "cast");
        (serves_handle && arguments.first().is_some_and(is_known))
            || (has_constant && method.has_annotation("Lcezve/runtime/Expand;"))
            || (method.is_added() && method.name.starts_with("get$"))
            || is_switch(method)
            || (checks_caller_each_time(method) && is_plain_caller(self.method))
    }

    /// What `Reflection.getCallerClass` gives here, if that needs no look at the stack.
    pub fn known_caller(&self) -> Option<&'static Class> {
        let caller = self.expansion.as_ref().map(|expansion| expansion.caller)?;
        is_plain_caller(caller).then_some(caller.class)
    }

    pub fn expand(&mut self, method: &'static Method, arguments: &[Value]) -> Outcome {
        let (depth, handlers) = (self.depth() + 1, self.handlers_block());
        let expansion = Expansion { depth, caller: self.method, returns: Vec::new(), handlers };
        self.update_origin(true);
        let id = self.resolver.entities().methods.insert(method);
        let origin = self.function.origins.push(OriginData { method: id, bci: 0, line: 0, caller: Some(self.origin) });
        let mut callee = Translator::new(method, self.resolver, (self.function, self.shared), self.block, origin);
        callee.expansion = Some(expansion);
        callee.run(arguments);
        let returns = callee.expansion.expect("it was set above").returns;

        let &(_, first) = returns.first().ok_or(Ended)?;
        self.shared.forget_checks();
        self.block = self.function.add_block();
        self.function[self.block].cold = returns.iter().all(|(from, _)| self.function[*from].cold);
        let differ = returns.iter().any(|(_, result)| *result != first);
        for (from, result) in returns {
            let edge = Edge::new(self.block, result.filter(|_| differ).as_slice());
            self.function[from].terminator = Terminator::Jump(edge);
        }
        let ty = result_type(method.descriptor);
        Ok(if differ { Some(self.function.add_parameter(self.block, ty)) } else { first })
    }
}

fn checks_caller_each_time(method: &Method) -> bool {
    matches!(
        method.class.name,
        "java/lang/reflect/Method" | "java/lang/reflect/Constructor" | "java/lang/reflect/Field"
    ) && method.name != "setAccessible"
        && method.is_caller_sensitive()
}

/// Whether the search for a caller would stop at this method.
fn is_plain_caller(method: &Method) -> bool {
    !method.class.is_system() && !method.class.is_hidden() && !method.is_generated()
}

/// Whether it only gives a constant, a static flag or a type test. Such methods switch whole features of the JDK on.
fn is_switch(method: &Method) -> bool {
    use Instruction::*;
    let is_candidate = method.class.is_system() && method.descriptor.ends_with(")Z") && !method.is_synchronized();
    is_candidate
        && method.body().is_ok_and(|body| match &body.instructions[..] {
            [Int(_) | GetStatic(_), Return(_)] => true,
            [Load(..) | GetStatic(_), path @ .., InstanceOf(_), Return(_)] => {
                path.iter().all(|step| matches!(step, GetField(_)))
            }
            _ => false,
        })
}
