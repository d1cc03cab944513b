//! Calls, and what they become when their arguments are known.

use cezve_classfile::{Constant, Invoke, PoolIndex, kind_of, parameters};
use cezve_ir::{Kind, Op, Ty, Value, Values};
use cezve_linker::{Call, Implementation, Method};
use smallvec::SmallVec;

use crate::exceptions::lookup_failure;
use crate::intrinsics::is_foldable;
use crate::translator::{Step, Translator, result_type};

/// The result of a call, unless it is `void`.
pub type Outcome = Step<Option<Value>>;

fn argument_kinds(descriptor: &str, has_receiver: bool) -> SmallVec<[Kind; 16]> {
    has_receiver.then_some(Kind::Reference).into_iter().chain(parameters(descriptor).filter_map(kind_of)).collect()
}

impl Translator<'_> {
    pub fn invoke(&mut self, invoke: Invoke, index: PoolIndex) -> Outcome {
        let call = self.linked(self.method.call_at(self.resolver.context(), self.at, invoke, index))?;
        let arguments = self.pop_arguments(call.method().descriptor, !call.method().is_static());
        self.call(call, &arguments)
    }

    pub fn invoke_address(&mut self, index: PoolIndex) -> Option<Value> {
        let Constant::MethodType(descriptor) = &self.method.pool.constants[index] else {
            unreachable!("only the linker writes this instruction")
        };
        let address = self.pop(Kind::Long);
        let mut arguments = self.pop_arguments(descriptor, false);
        arguments.insert(0, address);
        self.emit_call(Op::CallAddress, descriptor, &arguments)
    }

    fn pop_arguments(&mut self, descriptor: &str, has_receiver: bool) -> Values {
        let kinds = argument_kinds(descriptor, has_receiver);
        let mut arguments: Values = kinds.into_iter().rev().map(|kind| self.pop(kind)).collect();
        arguments.reverse();
        arguments
    }

    pub fn call(&mut self, call: Call, arguments: &[Value]) -> Outcome {
        let method = match call {
            Call::Static(method) => self.adapted(method, arguments),
            Call::Direct(method) => self.check_null(arguments[0]).map(|()| method)?,
            Call::Virtual(method) | Call::Interface(method, _) => {
                self.check_null(arguments[0])?;
                let Some(receiver) = self.exact_class(arguments[0]) else {
                    let id = self.resolver.entities().methods.insert(method);
                    return Ok(self.emit_call(Op::CallVirtual(id), method.descriptor, arguments));
                };
                match call {
                    Call::Interface(_, interface) if !receiver.is_subtype_of(interface) => {
                        return Err(self.fail(receiver.does_not_implement(interface)));
                    }
                    _ => self.linked(receiver.select(method))?,
                }
            }
        };
        if let Some(outcome) = self.intrinsic(method, arguments) {
            return outcome;
        }
        if method.is_static() {
            self.initialise(method.class);
        }
        if let Some(word) = self.fold(method, arguments) {
            let ty = result_type(method.descriptor);
            return Ok((ty != Ty::Void).then(|| self.decode(ty, word)));
        }
        if matches!(method.implementation(), Implementation::Native(_)) {
            return self.call_native(method, arguments);
        }
        if self.should_expand(method, arguments) {
            return self.expand(method, arguments);
        }
        let id = self.resolver.entities().methods.insert(method);
        Ok(self.emit_call(Op::Call(id), method.descriptor, arguments))
    }

    /// An access through a constant `VarHandle` goes straight to the handle's own code, with no method handle.
    fn adapted(&mut self, method: &'static Method, arguments: &[Value]) -> &'static Method {
        let site = method.var_handle_site();
        site.and_then(|site| site.adapter_for(self.known_object(arguments[0])?)).unwrap_or(method)
    }

    fn fold(&mut self, method: &'static Method, arguments: &[Value]) -> Option<u64> {
        let words: SmallVec<[u64; 4]> = arguments.iter().map(|&value| self.encode(value)).collect::<Option<_>>()?;
        is_foldable(method).then(|| self.resolver.evaluate(method, &words))?
    }

    pub fn call_native(&mut self, method: &'static Method, arguments: &[Value]) -> Outcome {
        if !self.resolver.is_bound(method) {
            let needed_by = format!("{}.{}", self.method.class, self.method.name);
            return Err(self.throw_new(lookup_failure("leftOut"), &needed_by));
        }
        let id = self.resolver.entities().natives.insert(method);
        Ok(self.emit_call(Op::CallNative(id), method.descriptor, arguments))
    }

    fn emit_call(&mut self, op: Op, descriptor: &str, arguments: &[Value]) -> Option<Value> {
        let ty = result_type(descriptor);
        let result = self.emit(op, ty, arguments);
        (ty != Ty::Void).then_some(result)
    }
}
