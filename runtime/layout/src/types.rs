//! Type descriptors: all that the collector and compiled code know about a class.
//!
//! They lie in one *type space*, those of the build first and those made at run time after them:
//!
//! ```text
//! [test bits, growing down] [Type] [vtable of code addresses]
//!                           ^ base + TypeId
//! ```

use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize};

use crate::Kind;

/// The byte offset of a [`Type`] in the type space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct TypeId(pub u32);

impl TypeId {
    pub const NONE: TypeId = TypeId(0);
}

/// Names the classes of one of the program's own loaders, which are unloaded together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct TenantId(pub u32);

impl TenantId {
    /// For a class that is never unloaded.
    pub const NONE: TenantId = TenantId(0);
}

/// Superclasses up to this depth are found with one load.
pub const DISPLAY_DEPTH: usize = 8;

#[repr(C)]
pub struct Type {
    /// The superclass at each depth, `Object` first and this class last, then `NONE`. Arrays and interfaces have only
    /// `Object`.
    pub display: [TypeId; DISPLAY_DEPTH],
    /// Bit `n` is set when the word at offset `8 * n` is a reference. [`Self::far_references`] has the rest.
    pub reference_map: u64,
    pub id: TypeId,
    /// The aligned size of an instance, or the size of an array's element.
    pub size: u32,
    /// `NONE` for `Object`, interfaces and primitives.
    pub superclass: TypeId,
    /// `NONE` unless this is an array.
    pub component: TypeId,
    /// The [`TypeId`] of an array of this type, or zero until there is one.
    pub array: AtomicU32,
    /// The number of superclasses.
    pub depth: u16,
    pub flags: TypeFlags,
    pub shape: Shape,
    /// What an array's elements are, or what a primitive type is. `Reference` otherwise, and for `void`.
    pub kind: Kind,
    /// An [`InitState`].
    pub state: AtomicU8,
    pub tenant: TenantId,
    /// The offsets of reference fields past the reach of [`Self::reference_map`].
    pub far_references: Slice<u32>,
    /// Every interface that it implements or extends, directly or not. Those that are initialised along with it come
    /// in the order of their initialisation.
    pub interfaces: Slice<TypeId>,
    /// What `Class.getName` returns, in UTF-8.
    pub name: Slice<u8>,
    /// The `Class` object, which never moves. Zero where a closed executable cannot ask for it.
    pub mirror: AtomicUsize,
    /// The code of the static initialiser, or zero. See [`TypeFlags::LINKED_INITIALISER`].
    pub initialiser: AtomicUsize,
    /// The class linker's own record, or zero until it has looked at this type.
    pub linked: AtomicUsize,
}

impl Type {
    /// An initialised type with no supertypes and no fields, which is not yet in the type space.
    pub fn new(shape: Shape, name: &'static str) -> Type {
        Type {
            display: [TypeId::NONE; DISPLAY_DEPTH],
            reference_map: 0,
            id: TypeId::NONE,
            size: 0,
            superclass: TypeId::NONE,
            component: TypeId::NONE,
            array: AtomicU32::new(0),
            depth: 0,
            flags: TypeFlags::empty(),
            shape,
            kind: Kind::Reference,
            state: AtomicU8::new(InitState::Initialised as u8),
            tenant: TenantId::NONE,
            far_references: Slice::EMPTY,
            interfaces: Slice::EMPTY,
            name: Slice::new(name.as_bytes()),
            mirror: AtomicUsize::new(0),
            initialiser: AtomicUsize::new(0),
            linked: AtomicUsize::new(0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Shape {
    Instance,
    /// The four kinds of `Reference` leave `referent` out of their reference map.
    SoftReference,
    WeakReference,
    FinalReference,
    PhantomReference,
    Array,
    Interface,
    /// Also `void`.
    Primitive,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct TypeFlags(u16);

bitflags::bitflags! {
    impl TypeFlags: u16 {
        const CLONEABLE = 1;
        /// It overrides `finalize` with a method that does something.
        const FINALIZABLE = 1 << 1;
        /// An interface that declares a default method, and so is initialised with the classes that implement it.
        const HAS_DEFAULTS = 1 << 2;
        const HIDDEN = 1 << 3;
        /// Only the class linker can run its static initialiser.
        const LINKED_INITIALISER = 1 << 4;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum InitState {
    Initialised,
    Uninitialised,
    Running,
    Failed,
}

/// A `&'static [T]` with a layout that the compiler can write.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slice<T: 'static> {
    start: *const T,
    length: usize,
}

// SAFETY: it is a shared slice.
unsafe impl<T: Sync> Sync for Slice<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Send for Slice<T> {}

impl<T> Slice<T> {
    pub const EMPTY: Self = Slice { start: std::ptr::null(), length: 0 };

    pub const fn new(items: &'static [T]) -> Self {
        Slice { start: items.as_ptr(), length: items.len() }
    }

    #[inline]
    pub fn get(&self) -> &'static [T] {
        if self.length == 0 {
            return &[];
        }
        // SAFETY: it was made from a static slice, or written into the executable by the compiler.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }
    }
}

impl<T> Default for Slice<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Where a type keeps the answer to the type test with this number: a negative offset from the [`Type`], and a mask.
pub const fn test_bit(number: u32) -> (i32, u8) {
    (-1 - (number / 8) as i32, 1 << (number % 8))
}
