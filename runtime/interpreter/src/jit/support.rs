//! What the templates call. Each function that runs the interpreter gives the `Pc` to go on from, or an exception.

use cezve_core::stack::InterpretedFrame;
use cezve_core::{Context, Ref, Returned, heap, types};
use cezve_layout::{Type, TypeId};
use cezve_linker::Method;

use crate::code::{CallSite, Code, Pc};
use crate::execute::Activation;
use crate::frame::Registers;
use crate::{Unwatched, dispatch};

/// What a method's machine code passes to name itself.
pub(super) struct Subject {
    pub method: &'static Method,
    pub code: &'static Code,
}

impl Subject {
    /// # Safety
    /// The registers are those of the thread's innermost frame, which belongs to this method.
    unsafe fn activation<'a>(&self, context: &'a Context, registers: *mut u64) -> Activation<'a> {
        // SAFETY: as the caller promises.
        let (frame, registers): (&InterpretedFrame, _) =
            unsafe { (&*context.interpreted.get(), Registers::at(registers)) };
        Activation { context, method: self.method, code: self.code, frame, registers }
    }
}

/// Runs one operation.
pub(super) unsafe extern "C" fn step(context: &Context, subject: &Subject, pc: u32, registers: *mut u64) -> Returned {
    // SAFETY: the method's code passes its own registers.
    unsafe { subject.activation(context, registers) }.step(Pc(pc)).into()
}

/// Runs one operation that has no template yet.
pub(super) unsafe extern "C" fn miss(context: &Context, subject: &Subject, pc: u32, registers: *mut u64) -> Returned {
    super::note_miss(subject.method, subject.code);
    // SAFETY: as in `step`.
    unsafe { step(context, subject, pc, registers) }
}

pub(super) unsafe extern "C" fn catch(
    context: &Context,
    subject: &Subject,
    pc: u32,
    registers: *mut u64,
    thrown: Ref,
) -> Returned {
    // SAFETY: as in `step`.
    let activation = unsafe { subject.activation(context, registers) };
    activation.catch::<Unwatched>(&subject.code.ops[pc as usize], thrown).map(|handler| u64::from(handler.0)).into()
}

pub(super) extern "C" fn select(context: &Context, site: &CallSite, receiver: Ref) -> Returned {
    let call = *site.call.get().expect("only a linked call has a template");
    dispatch::entry_for(context, receiver, call).map(|entry| entry as u64).into()
}

pub(super) extern "C" fn check_stack(context: &Context) -> Returned {
    context.check_stack().into()
}

pub(super) extern "C" fn poll(context: &Context) {
    context.poll();
}

pub(super) extern "C" fn write_barrier(context: &Context, object: Ref, slot: usize) {
    heap::write_barrier(context, object, slot);
}

pub(super) extern "C" fn new_array(context: &Context, ty: &'static Type, length: i32) -> Returned {
    heap::new_array(context, ty, length).into()
}

pub(super) extern "C" fn is_instance(object: Ref, of: u32) -> u32 {
    types::is_subtype(object.ty(), types::get(TypeId(of))).into()
}

pub(super) extern "C" fn fits(element: Ref, array: Ref) -> u32 {
    is_instance(element, array.ty().component.0)
}
