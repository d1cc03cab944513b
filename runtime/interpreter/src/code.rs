//! The register operations that the interpreter runs.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering};

use cezve_classfile::{Invoke, Label, PoolIndex};
use cezve_linker::{Call, Class, Field};

use crate::dispatch::Selection;
use crate::jit::Machine;

/// A 64-bit slot of a frame. A method's arguments are its first registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Register(pub u16);

/// An index into [`Code::ops`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pc(pub u32);

pub(crate) struct Code {
    pub ops: Box<[Op]>,
    /// For each operation, its line in the high half and its bytecode offset in the low one.
    pub positions: Box<[u32]>,
    pub calls: Box<[CallSite]>,
    pub switches: Box<[Switch]>,
    pub handlers: Box<[Handler]>,
    pub registers: u16,
    /// Where a handler finds its exception.
    pub caught: Register,
    pub machine: Machine,
}

/// `a` is the result where there is one, and `b` and `c` are the operands.
pub(crate) struct Op {
    pub opcode: Opcode,
    pub a: Register,
    pub b: Register,
    pub c: Register,
    /// A constant, a target, an index, or what a pool entry resolved to, as the opcode says.
    pub extra: AtomicU64,
}

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub(crate) enum Opcode {
    Move,
    /// `extra` is the constant.
    Const, AddConst,
    AddInt, SubInt, MulInt, DivInt, RemInt, ShlInt, ShrInt, UshrInt, NegInt,
    AddLong, SubLong, MulLong, DivLong, RemLong, ShlLong, ShrLong, UshrLong, NegLong,
    And, Or, Xor,
    AddFloat, SubFloat, MulFloat, DivFloat, RemFloat, NegFloat,
    AddDouble, SubDouble, MulDouble, DivDouble, RemDouble, NegDouble,
    IntToLong, IntToFloat, IntToDouble, IntToByte, IntToChar, IntToShort, IntToBoolean,
    LongToFloat, LongToDouble, FloatToInt, FloatToLong, FloatToDouble, DoubleToInt, DoubleToLong, DoubleToFloat,
    /// `extra` is the result for a NaN.
    CompareLong, CompareFloat, CompareDouble,
    /// `extra` is the target. These compare `b` with `c`, or with zero.
    Jump, IfEq, IfNe, IfLt, IfGe, IfGt, IfLe, IfSame, IfNotSame,
    IfZero, IfNotZero, IfNegative, IfNotNegative, IfPositive, IfNotPositive, IfNull, IfNotNull,
    /// `extra` indexes [`Code::switches`].
    Switch,
    Return, Throw, MonitorEnter, MonitorExit, ArrayLength,
    /// The array is `b` and the index `c`. A store takes its value from `a`.
    LoadByte, LoadChar, LoadShort, Load32, Load64,
    StoreByte, Store16, Store32, Store64, StoreReference,
    /// These have a pool index in `c`, and remember in `extra` what it resolves to. A put takes its value from `a`.
    Constant, GetField, PutField, GetStatic, PutStatic, New, NewReferenceArray, CheckCast, InstanceOf,
    /// `extra` is the element's kind.
    NewPrimitiveArray,
    /// The lengths start at `b`, and `extra` counts them. The pool index is in `c`.
    NewMultiArray,
    /// The arguments start at `b`, and `c` counts them. `extra` indexes [`Code::calls`].
    Invoke,
    /// Likewise, with the address after the arguments.
    InvokeAddress,
}

pub(crate) struct CallSite {
    pub invoke: Invoke,
    pub index: PoolIndex,
    pub at: Label,
    pub position: u32,
    pub call: OnceLock<Call>,
    /// What the last receiver selected.
    pub last: AtomicPtr<Selection>,
}

pub(crate) struct Switch {
    pub cases: Box<[(i32, Pc)]>,
    pub default: Pc,
}

pub(crate) struct Handler {
    pub covers: std::ops::Range<Pc>,
    pub target: Pc,
    pub class: Option<PoolIndex>,
}

/// What an operation can remember in `extra`.
pub(crate) trait Remembered: 'static {}

impl Remembered for Class {}
impl Remembered for Field {}

impl Op {
    #[inline(always)]
    pub fn extra(&self) -> u64 {
        self.extra.load(Ordering::Acquire)
    }

    #[inline(always)]
    pub fn target(&self) -> Pc {
        Pc(self.extra() as u32)
    }

    pub fn pool_index(&self) -> PoolIndex {
        PoolIndex(self.c.0)
    }

    /// # Safety
    /// Operations with this opcode remember nothing but a `T`.
    #[inline(always)]
    pub unsafe fn remembered<T: Remembered>(&self) -> Option<&'static T> {
        // SAFETY: `extra` is zero, or `remember` stored a static reference there.
        unsafe { std::ptr::with_exposed_provenance::<T>(self.extra() as usize).as_ref() }
    }

    pub fn remember<T: Remembered>(&self, value: &'static T) -> &'static T {
        self.extra.store(std::ptr::from_ref(value).expose_provenance() as u64, Ordering::Release);
        value
    }
}
