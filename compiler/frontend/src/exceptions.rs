//! Throwing and catching.

use std::mem::replace;

use cezve_classfile::{Handler, Instruction, to_utf16};
use cezve_core::strings;
use cezve_ir::{Block, Edge, Op, Terminator, Ty, Value};
use cezve_linker::{Call, LinkError, Linked, Method, linker};
use smallvec::SmallVec;

use crate::blocks::handlers_at;
use crate::translator::{Ended, Frame, Step, Translator};

type Handlers = SmallVec<[Handler; 2]>;

/// A block that takes exceptions to their handlers. Instructions share it while handlers and locals stay the same.
pub struct Landing {
    block: Block,
    handlers: Handlers,
    locals: Frame,
}

/// A method of `cezve.runtime.Lookups` that makes an exception.
pub fn lookup_failure(name: &str) -> &'static Method {
    linker().required_method("cezve/runtime/Lookups", name, "(Ljava/lang/String;)Ljava/lang/Throwable;")
}

impl Translator<'_> {
    /// The handlers of the current instruction, unless its exception just leaves the function.
    fn handlers(&self) -> Option<Handlers> {
        // The handler that ends a `synchronized` block covers its own unlocking, which would make it a loop.
        let unlocks = self.body.instructions.get(self.at.0 as usize) == Some(&Instruction::MonitorExit);
        let applies = |handler: &&Handler| !(unlocks && handler.target == self.flow.start());
        let handlers: Handlers = handlers_at(self.body, self.at).filter(applies).copied().collect();
        (!handlers.is_empty() || self.monitor.is_some() || self.caller_handlers().is_some()).then_some(handlers)
    }

    fn caller_handlers(&self) -> Option<Block> {
        self.expansion.as_ref()?.handlers
    }

    /// The target of the current instruction's catch edge, if it needs one.
    pub fn landing_block(&mut self) -> Option<Block> {
        let handlers = self.handlers()?;
        let locals = &self.frame[..if handlers.is_empty() { 0 } else { self.body.max_locals.into() }];
        if let Some(last) = self.landing.as_ref().filter(|last| last.handlers == handlers && last.locals == locals) {
            return Some(last.block);
        }
        let locals = locals.to_vec();
        let block = self.dispatcher(&handlers, |this| this.append(Op::Caught, Ty::Ref, &[]));
        self.landing = Some(Landing { block, handlers, locals });
        Some(block)
    }

    /// A block that takes the current instruction's exception as its parameter, if it does not just leave the function.
    pub fn handlers_block(&mut self) -> Option<Block> {
        let handlers = self.handlers()?;
        Some(self.dispatcher(&handlers, |this| this.function.add_parameter(this.block, Ty::Ref)))
    }

    fn dispatcher(&mut self, handlers: &[Handler], exception: impl FnOnce(&mut Self) -> Value) -> Block {
        let block = self.function.add_block();
        self.function[block].cold = true;
        let resumed = (replace(&mut self.block, block), self.frame.clone());
        let exception = exception(self);
        self.dispatch(exception, handlers);
        (self.block, self.frame) = resumed;
        block
    }

    /// The exception is not null.
    pub fn throw(&mut self, exception: Value) -> Ended {
        self.function[self.block].cold |= self.block != self.function.entry;
        self.dispatch(exception, &self.handlers().unwrap_or_default())
    }

    fn dispatch(&mut self, exception: Value, handlers: &[Handler]) -> Ended {
        self.frame.truncate(self.body.max_locals.into());
        self.push(exception);
        for handler in handlers {
            let Some(index) = handler.class else { return self.jump(handler.target) };
            // Nothing is an instance of a class that cannot be loaded.
            let Ok(class) = self.method.pool.class(self.resolver.context(), index) else { continue };
            if class.name == "java/lang/Throwable" {
                return self.jump(handler.target);
            }
            let condition = self.instance_of(exception, class);
            match self.function.bits(condition) {
                Some(0) => {}
                Some(_) => return self.jump(handler.target),
                None => {
                    let (then, next) = (self.edge_to(handler.target), self.new_block());
                    self.terminate(Terminator::Branch { condition, then, otherwise: Edge::to(next) });
                    self.block = next;
                }
            }
        }
        self.unlock();
        let to_caller = self.caller_handlers().map(|handlers| Terminator::Jump(Edge::new(handlers, &[exception])));
        self.terminate(to_caller.unwrap_or(Terminator::Throw(exception)))
    }

    /// What cannot be linked throws its error where the JVM would.
    pub fn linked<T>(&mut self, outcome: Linked<T>) -> Step<T> {
        outcome.map_err(|error| self.fail(error))
    }

    pub fn fail(&mut self, error: LinkError) -> Ended {
        self.resolver.note_failure(&error);
        match error {
            LinkError::Failed(kind, message) => self.throw_new(kind.factory(), &message),
            LinkError::Thrown(exception) => {
                let exception = self.object(exception);
                self.throw(exception)
            }
        }
    }

    /// Throws what a method `static Throwable (String)` makes of the message.
    pub fn throw_new(&mut self, factory: &'static Method, message: &str) -> Ended {
        let message = self.object(strings::intern_constant(&to_utf16(message)));
        match self.call(Call::Static(factory), &[message]) {
            Ok(exception) => self.throw(exception.expect("a factory has a result")),
            Err(ended) => ended,
        }
    }

    pub fn check_null(&mut self, value: Value) -> Step {
        if !self.is_never_null(value) && self.shared.note_check(value) {
            self.effect(Op::CheckNull, &[value]);
        }
        if self.is_null(value) { Err(self.terminate(Terminator::Unreachable)) } else { Ok(()) }
    }
}
