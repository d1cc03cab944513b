//! References to Java objects, and access to what they hold.

use std::num::NonZeroUsize;
use std::sync::atomic::{Ordering, compiler_fence};

use cezve_layout::object::{ALIGNMENT, ELEMENTS_OFFSET, LENGTH_OFFSET, TYPE_OFFSET};
use cezve_layout::{Kind, Shape, Type, TypeId};

use crate::{Context, Word, heap, types};

/// A Java object; `Option<Ref>` is a Java reference.
///
/// The collector scans stacks conservatively and pins what they point at or into, so a `Ref` in a local variable stays
/// valid across a safepoint. One stored anywhere else, such as in a `Vec`, does not, unless its object is immortal.
///
/// Offsets come from the class linker, from the compiler or from a checked index, and each access relies on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Ref(NonZeroUsize);

/// A type for which any bits are a value, and which the collector need not know about.
pub trait Plain: Copy {}

macro_rules! plain {
    ($($type:ty)*) => { $(impl Plain for $type {})* };
}
plain!(i8 u8 i16 u16 i32 u32 i64 u64 usize f32 f64);

/// A distance from the start of an object. That of a field has 32 bits, and that of an element more.
pub trait Offset: Copy + Into<u64> {}

impl Offset for u32 {}
impl Offset for u64 {}

impl Ref {
    /// # Safety
    /// The address is zero or that of a live object.
    #[inline]
    pub unsafe fn from_address(address: usize) -> Option<Ref> {
        NonZeroUsize::new(address).map(Ref)
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0.get()
    }

    #[inline(always)]
    pub fn pointer<T>(self, offset: impl Offset) -> *mut T {
        std::ptr::with_exposed_provenance_mut(self.address() + offset.into() as usize)
    }

    /// Java code may race with it, so each access is made exactly once.
    #[inline(always)]
    pub fn get<T: Plain>(self, offset: impl Offset) -> T {
        // SAFETY: see the type.
        unsafe { self.pointer::<T>(offset).read_volatile() }
    }

    #[inline(always)]
    pub fn set<T: Plain>(self, offset: impl Offset, value: T) {
        // SAFETY: see the type.
        unsafe { self.pointer::<T>(offset).write_volatile(value) }
    }

    #[inline(always)]
    pub fn get_ref(self, offset: impl Offset) -> Option<Ref> {
        // SAFETY: the slot holds a reference.
        unsafe { Ref::from_address(self.get(offset)) }
    }

    #[inline(always)]
    pub fn set_ref(self, context: &Context, offset: impl Offset, value: Option<Ref>) {
        compiler_fence(Ordering::Release);
        self.set(offset, value.to_word());
        heap::write_barrier(context, self, self.pointer::<u8>(offset).addr());
    }

    /// A field or an element, as it travels in a register.
    #[inline(always)]
    pub fn get_word(self, kind: Kind, offset: u32) -> u64 {
        match kind {
            Kind::Boolean => self.get::<u8>(offset).into(),
            Kind::Byte => self.get::<i8>(offset).to_word(),
            Kind::Char => self.get::<u16>(offset).into(),
            Kind::Short => self.get::<i16>(offset).to_word(),
            Kind::Int => self.get::<i32>(offset).to_word(),
            Kind::Float => (self.get::<i32>(offset) as u32).into(),
            Kind::Long | Kind::Double => self.get::<i64>(offset).to_word(),
            Kind::Reference => self.get_ref(offset).to_word(),
        }
    }

    #[inline(always)]
    pub fn type_id(self) -> TypeId {
        TypeId(self.get(TYPE_OFFSET))
    }

    #[inline(always)]
    pub fn ty(self) -> &'static Type {
        types::get(self.type_id())
    }

    /// Of an array.
    #[inline(always)]
    pub fn length(self) -> i32 {
        self.get(LENGTH_OFFSET)
    }

    /// The elements of an array, which stay there while a stack refers to it or to them.
    #[inline]
    pub fn elements<T>(self) -> *mut [T] {
        std::ptr::slice_from_raw_parts_mut(self.pointer(ELEMENTS_OFFSET), self.length() as usize)
    }

    /// A copy of the elements of an array of primitives.
    pub fn to_vec<T: Plain>(self) -> Vec<T> {
        assert_eq!(self.ty().size as usize, size_of::<T>());
        // SAFETY: the elements have this size, and any bits are a value.
        unsafe { (*self.elements::<T>()).to_vec() }
    }

    /// In bytes, with the header and the padding.
    #[inline]
    pub fn size(self) -> usize {
        let ty = self.ty();
        if ty.shape == Shape::Array { array_size(ty, self.length()) } else { ty.size as usize }
    }
}

#[inline]
pub(crate) fn array_size(ty: &Type, length: i32) -> usize {
    (ELEMENTS_OFFSET as usize + length as usize * ty.size as usize).next_multiple_of(ALIGNMENT as usize)
}
