//! The function table. Its layout comes from `jni-sys`, and the build fails if an entry is left empty.

#![allow(non_snake_case)]

mod arrays;
mod calls;
mod classes;
mod exceptions;
mod fields;
mod references;
mod strings;

pub use exceptions::new_throwable;
pub use strings::new_string_from_c;

/// Names a function for the checker.
#[derive(Clone, Copy)]
pub struct Function(&'static str);

impl Function {
    pub const fn new(name: &'static str) -> Function {
        Function(name)
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

/// What a function that gives `JNI_OK` returns. The default is that of one that has thrown.
#[repr(transparent)]
pub struct Status(pub i32);

impl Default for Status {
    fn default() -> Status {
        Status(jni_sys::JNI_ERR)
    }
}

impl From<()> for Status {
    fn from((): ()) -> Status {
        Status(jni_sys::JNI_OK)
    }
}

/// A function's place in the table, and its code.
type Entry = (usize, *const ());

macro_rules! entry {
    ($name:ident) => {
        (std::mem::offset_of!(jni_sys::JNINativeInterface__24, $name) / size_of::<usize>(), $name as *const ())
    };
}
use entry;

/// Defines functions of the table and lists them in a constant. Each says how it is served: by [`Env::enter`] or by
/// [`Env::leaf`].
///
/// [`Env::enter`]: crate::env::Env::enter
/// [`Env::leaf`]: crate::env::Env::leaf
macro_rules! functions {
    ($visibility:vis const $list:ident;
     $($serve:ident fn $name:ident($env:ident, $context:pat_param $(, $parameter:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {
        $(extern "C" fn $name($env: &$crate::env::Env $(, $parameter: $type)*) $(-> $result)? {
            $env.$serve($crate::functions::Function::new(stringify!($name)), #[inline(always)] move |$context| $body)
        })*

        $visibility const $list: &[$crate::functions::Entry] = &[$($crate::functions::entry!($name)),*];
    };
}
use functions;

const RESERVED: usize = 4;
const LENGTH: usize = size_of::<jni_sys::JNINativeInterface__24>() / size_of::<usize>();

#[repr(transparent)]
pub struct Table([*const (); LENGTH]);

// SAFETY: the pointers are the addresses of functions.
unsafe impl Sync for Table {}

pub static TABLE: Table = {
    let mut modules: &[&[&[Entry]]] =
        &[arrays::ALL, calls::ALL, classes::ALL, exceptions::ALL, fields::ALL, references::ALL, strings::ALL];
    let (mut table, mut filled) = ([std::ptr::null(); LENGTH], RESERVED);
    while let [lists, others @ ..] = modules {
        let mut lists = *lists;
        while let [entries, others @ ..] = lists {
            let mut entries = *entries;
            while let [(place, code), others @ ..] = entries {
                assert!(std::mem::replace(&mut table[*place], *code).is_null());
                (entries, filled) = (others, filled + 1);
            }
            lists = others;
        }
        modules = others;
    }
    assert!(filled == LENGTH);
    Table(table)
};
