//! What each operation may do besides giving its value.

use crate::{Op, Order};

bitflags::bitflags! {
    /// These depend on the operation alone, so a field access counts as plain even if the field is volatile.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Effects: u8 {
        const THROWS = 1;
        /// Its value depends on more than its arguments.
        const READS = 1 << 1;
        /// It changes or orders memory.
        const WRITES = 1 << 2;
        /// The collector may run.
        const SAFEPOINT = 1 << 3;
    }
}

impl Op {
    #[inline]
    pub fn effects(self) -> Effects {
        use Op::*;
        match self {
            Parameter | Const(_) | Object(_) | Unary(_) | Binary(_) | Fma | Compare(_) | Select | Compare3(_)
            | InstanceOf(_) | IsExactly(_) | IsLate | GetClass | ArrayLength | Context | Address(_) | Exception => {
                Effects::empty()
            }
            // A failed check collects while it makes its exception, but then nothing after it runs.
            CheckNull | CheckIndex | CheckDivisor | CheckCast(_) | CheckStore => Effects::THROWS,
            New(_) | NewArray(_) => Effects::THROWS | Effects::READS | Effects::SAFEPOINT,
            Caught | CurrentThread | IsInitialised(_) | GetField(_) | GetElement(_) => Effects::READS,
            GetRaw(_, Order::Plain) | Load(_, Order::Plain, _) => Effects::READS,
            PutField(_) | PutElement(_) | PutRaw(..) | Store(..) | Fence(_) | KeepAlive | Count => Effects::WRITES,
            GetRaw(..) | Load(..) | UpdateRaw(..) | Atomic(..) => Effects::READS | Effects::WRITES,
            Initialise(_) | MonitorEnter | MonitorExit | Call(_) | CallVirtual(_) | CallNative(_) | CallAddress => {
                Effects::all()
            }
            // These return their exception, which `Exception` then reads.
            Invoke(_) | InvokeIndirect => Effects::all() - Effects::THROWS,
        }
    }

    #[inline]
    pub fn can_throw(self) -> bool {
        self.effects().contains(Effects::THROWS)
    }

    /// Whether its value depends on its arguments alone, and it does nothing else. It may still rely on earlier checks.
    #[inline]
    pub fn is_pure(self) -> bool {
        self.effects().is_empty()
    }

    #[inline]
    pub fn is_constant(self) -> bool {
        matches!(self, Op::Const(_) | Op::Object(_))
    }
}
