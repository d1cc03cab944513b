//! The exceptions that the runtime raises. Java code makes them, so their classes and messages stay out of Rust.

use cezve_layout::{Fault, Type, Upcall};

use crate::{Context, Ref, Word, types};

impl Context {
    /// The exception for a fault, or whatever was thrown while it was being made.
    #[cold]
    pub fn fault(&self, fault: Fault, [first, second]: [Option<Ref>; 2], [x, y]: [i32; 2]) -> Ref {
        let made =
            self.upcall(Upcall::Fault, &[fault as u64, first.to_word(), second.to_word(), x.to_word(), y.to_word()]);
        // SAFETY: the upcall returns a `Throwable`.
        made.map_or_else(|thrown| thrown, |exception| unsafe { Ref::from_word(exception) })
    }

    #[cold]
    pub fn plain_fault(&self, fault: Fault) -> Ref {
        self.fault(fault, [None, None], [0, 0])
    }

    #[cold]
    pub fn null_pointer(&self) -> Ref {
        self.plain_fault(Fault::NullPointer)
    }

    #[cold]
    pub fn divide_by_zero(&self) -> Ref {
        self.plain_fault(Fault::DivideByZero)
    }

    #[cold]
    pub fn index_out_of_bounds(&self, index: i32, length: i32) -> Ref {
        self.fault(Fault::Index, [None, None], [index, length])
    }

    #[cold]
    pub fn class_cast(&self, object: Ref, wanted: &'static Type) -> Ref {
        self.fault(Fault::ClassCast, [Some(types::mirror(object.ty())), Some(types::mirror(wanted))], [0, 0])
    }

    #[cold]
    pub fn array_store(&self, element: Ref) -> Ref {
        self.fault(Fault::ArrayStore, [Some(types::mirror(element.ty())), None], [0, 0])
    }
}
