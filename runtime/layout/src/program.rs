//! What the runtime must be told about the program that it runs.

use std::sync::atomic::AtomicUsize;

use crate::sites::NullCheck;
use crate::{Slice, TypeId, Upcall};

/// The symbol of the executable's [`Program`].
pub const PROGRAM_SYMBOL: &str = "cezve_program";
/// The symbol at the base of the type space.
pub const TYPES_SYMBOL: &str = "cezve_types";

/// The first line of the profile that an instrumented executable writes.
pub const PROFILE_HEADING: &str = "cezve profile 1";
/// Starts a line of a profile that goes on with a method's class, name and descriptor, with a tab before each.
pub const PROFILE_INTERPRETED: &str = "interpreted";

/// The compiler writes one into each executable. At build time the class linker makes one as it boots.
#[repr(C)]
pub struct Program {
    pub type_base: usize,
    /// Zeroed memory for the types made at run time, above all the others and within 4 GB of the base.
    pub spare_types: Region,
    /// The types that compiled code tests for with a bit, in the order of [`test_bit`](crate::test_bit).
    pub tested_types: Slice<TypeId>,
    /// How many vtable entries an array has: those of `Object[]`.
    pub array_vtable_length: usize,
    /// The objects of the heap image. They never move or die.
    pub image: Region,
    /// The interned strings of the image, sorted by `String.hashCode`, as `int`. Empty if nothing interns.
    pub interned: Slice<usize>,
    /// Their hashes, so that a search touches no string but the one that it finds.
    pub interned_hashes: Slice<i32>,
    pub known: Known,
    /// The code of each [`Upcall`], or zero where the executable cannot need it.
    pub upcalls: [AtomicUsize; Upcall::ALL.len()],
    /// The code of `static void (String[])` that runs the main method, in whichever form it has.
    pub main: AtomicUsize,
    /// The `Thread` object made at boot.
    pub main_thread: AtomicUsize,
    /// The run-time options given to the build, each ended by a NUL.
    pub default_options: Slice<u8>,
    /// Sorted. Empty in an open executable, which works the messages out from class files.
    pub null_checks: Slice<NullCheck>,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Region {
    pub start: usize,
    pub end: usize,
}

macro_rules! known {
    (types { $($type:ident = $type_name:literal,)* } fields { $($field:ident = $class:literal . $field_name:literal,)* }) => {
        /// The types, and the offsets of the fields, that the runtime touches by itself. The analysis counts these types
        /// as instantiated and these fields as read and written, so the list is kept short.
        #[derive(Clone, Copy, Debug, Default)]
        #[repr(C)]
        pub struct Known {
            $(pub $type: TypeId,)*
            $(pub $field: u32,)*
        }

        impl Known {
            pub const TYPES: &[&str] = &[$($type_name),*];
            /// Each as a class and a field name.
            pub const FIELDS: &[(&str, &str)] = &[$(($class, $field_name)),*];

            pub fn resolve(
                mut type_of: impl FnMut(&str) -> TypeId,
                mut offset_of: impl FnMut(&str, &str) -> u32,
            ) -> Known {
                Known { $($type: type_of($type_name),)* $($field: offset_of($class, $field_name),)* }
            }
        }
    };
}

known! {
    types {
        object = "java/lang/Object",
        class = "java/lang/Class",
        string = "java/lang/String",
        byte_array = "[B",
        int_array = "[I",
        long_array = "[J",
        object_array = "[Ljava/lang/Object;",
    }
    fields {
        class_type = "java/lang/Class"."typeId",
        class_component = "java/lang/Class"."componentType",
        class_modifiers = "java/lang/Class"."modifiers",
        class_module = "java/lang/Class"."module",
        class_loader = "java/lang/Class"."classLoader",
        string_value = "java/lang/String"."value",
        string_coder = "java/lang/String"."coder",
        reference_referent = "java/lang/ref/Reference"."referent",
    }
}
