//! Translates a linked method to SSA, in one pass over its bytecode.
//!
//! Constants are folded on the way, and code that they rule out is never looked at: its classes are not loaded, and
//! its calls are not in the result. That is what lets the analysis be precise without a pass of its own.

mod blocks;
mod calls;
mod entities;
mod exceptions;
mod expand;
mod flow;
mod graph;
mod instructions;
mod intrinsics;
mod left_out;
mod objects;
mod translator;

use cezve_core::{Context, Ref};
use cezve_ir::{Function, Origin, Values};
use cezve_linker::{Class, Field, LinkError, Method};

pub use entities::{Entities, Table};
use graph::{Loops, Shared};
use translator::{Translator, result_type};

/// What the front end asks about the program.
///
/// An answer may be an assumption that later proves wrong. The resolver then has the method translated again.
pub trait Resolver {
    fn context(&self) -> &'static Context;
    /// A class gets an id only if the executable needs its type.
    fn entities(&mut self) -> &mut Entities;
    /// Tries to initialise a class at build time, and says whether it is initialised now.
    fn initialise(&mut self, class: &'static Class) -> bool;
    /// Tries to run a call at build time. Arguments and result are words, as in Java's calling convention.
    fn evaluate(&mut self, method: &'static Method, arguments: &[u64]) -> Option<u64>;
    /// The word that every read of a field gives. `object` is `None` for a static field.
    fn field_value(&mut self, object: Option<Ref>, field: &'static Field) -> Option<u64>;
    fn is_open(&mut self) -> bool;
    /// Whether the class or any subtype can be instantiated.
    fn may_have_instances(&mut self, class: &'static Class) -> bool;
    /// The enums whose `Class` objects the program can come by, unless it is open.
    fn enums(&mut self) -> Option<Vec<&'static Class>>;
    /// The instantiated subtypes of a class, unless the program is open.
    fn subtypes(&mut self, class: &'static Class) -> Option<Vec<&'static Class>>;
    /// Whether the executable will have the code of a `native` method.
    fn is_bound(&mut self, method: &'static Method) -> bool;
    /// Whether the program is closed by force. Notes that the method being translated then looks nothing up.
    fn leaves_out_lookup(&mut self) -> bool;
    /// Notes an error that the method will throw.
    fn note_failure(&mut self, error: &LinkError);
}

/// The function may have dead blocks, unused values and redundant block parameters.
pub fn translate(method: &'static Method, resolver: &mut dyn Resolver) -> Function {
    let mut attempt = |loops| {
        let mut function = Function::new(resolver.entities().methods.insert(method), result_type(method.descriptor));
        let entry = function.entry;
        let parameters: Values =
            method.parameter_kinds().map(|kind| function.add_parameter(entry, kind.into())).collect();
        let mut shared = Shared::new(loops, (!method.is_static()).then(|| parameters[0]));
        Translator::new(method, resolver, (&mut function, &mut shared), entry, Origin::START).run(&parameters);
        shared.finish(function)
    };
    attempt(Loops::Reducible).or_else(|| attempt(Loops::Any)).expect("any loop is allowed")
}
