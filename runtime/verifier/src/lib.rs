//! The bytecode verifier, as section 4.10 of the JVM specification has it.
//!
//! It works on decoded bytecode, so the decoder has already checked operands and branch targets and has inlined
//! subroutines. One set of rules says what each instruction does to a frame of types. Class files since Java 6 declare
//! the frames at branch targets, which are checked in one pass; for older ones they are inferred.

mod check;
mod frame;
mod infer;
mod instructions;
mod members;
mod stack_map;
mod types;

use cezve_classfile::{Body, ClassFile, Handler, MemberRef, Method};

use frame::Frame;
use types::Type;

/// The classes that the verified one names. Asking about one loads it, so the verifier asks only when the JVM would.
pub trait Hierarchy {
    type Error;

    fn is_interface(&self, class: &str) -> Result<bool, Self::Error>;

    /// The class, then its superclasses.
    fn ancestry(&self, class: &str) -> Result<impl Iterator<Item = &'static str>, Self::Error>;

    /// Whether the reference names a superclass of the verified class, and leads to a protected member that is declared
    /// in another package.
    fn is_protected_elsewhere(&self, member: &MemberRef) -> bool;
}

#[derive(Debug, PartialEq, Eq)]
pub enum Failure<E> {
    /// The message of a `VerifyError`.
    Invalid(String),
    /// The message of a `ClassFormatError`.
    Malformed(String),
    /// A class could not be loaded.
    Hierarchy(E),
}

type Verified<T, H> = Result<T, Failure<<H as Hierarchy>::Error>>;

macro_rules! invalid {
    ($($format:tt)*) => { $crate::Failure::Invalid(format!($($format)*)) };
}
use invalid;

/// Returns [`Failure::Invalid`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($format:tt)*) => {
        if !$condition {
            return Err($crate::invalid!($($format)*));
        }
    };
}
use require;

/// The first version that declares frames, and the last that may leave them out.
const JAVA_6: u16 = 50;

/// Verifies one method of a class, given its decoded code.
pub fn verify<H: Hierarchy>(class: &ClassFile, method: &Method, body: &Body, hierarchy: &H) -> Verified<(), H> {
    let mut verifier = Verifier { class, method, body, hierarchy, at: 0, frame: Frame::default() };
    let outcome = match class.version.major {
        ..JAVA_6 => verifier.infer(),
        JAVA_6 => verifier.check().or_else(|_| verifier.infer()),
        _ => verifier.check(),
    };
    let offset = body.positions.get(verifier.at).map_or(0, |position| position.bci);
    let place = |cause| format!("{cause}, in {}.{}{} at offset {offset}", class.name, method.name, method.descriptor);
    outcome.map_err(|failure| match failure {
        Failure::Invalid(cause) => Failure::Invalid(place(cause)),
        Failure::Malformed(cause) => Failure::Malformed(place(cause)),
        other => other,
    })
}

struct Verifier<'a, H> {
    class: &'a ClassFile,
    method: &'a Method,
    body: &'a Body,
    hierarchy: &'a H,
    /// The index of the instruction that is being verified, and the frame before it.
    at: usize,
    frame: Frame<'a>,
}

impl<'a, H: Hierarchy> Verifier<'a, H> {
    fn own_type(&self) -> Type<'a> {
        Type::class(&self.class.name)
    }

    /// What a handler finds on the stack.
    fn caught_by(&self, handler: &Handler) -> Verified<Type<'a>, H> {
        let caught = handler.class.map_or(Ok(Type::THROWABLE), |index| self.class_at(index))?;
        require!(self.is_assignable(caught, Type::THROWABLE)?, "Catch type is not a subclass of Throwable: {caught}");
        require!(self.body.max_stack > 0, "Operand stack overflow");
        Ok(caught)
    }

    fn covers(&self, handler: &Handler) -> bool {
        (handler.start.0..handler.end.0).contains(&(self.at as u32))
    }
}
