//! The class linker, which serves the compiler at build time and an open executable at run time.
//!
//! It loads classes, merges our patches into the JDK's, lays out objects and resolves references. Whatever the JVM links
//! by running Java code (`invokedynamic`, dynamic constants, method and variable handles) becomes a static call of a
//! generated method, so the interpreter and the front end see only plain bytecode.
//!
//! Unloading a class frees what it holds in the heap but not its records, so everything here is `'static`.

mod access;
mod class;
mod error;
mod field;
mod generate;
mod load;
mod lookup;
mod method;
mod natives;
mod pool;
mod signature;
mod state;
mod verify;

pub use class::{Class, Origin, package_of};
pub use error::{ErrorKind, LinkError, Linked};
pub use field::Field;
pub use generate::{Bridge, VarHandleSite};
pub use load::{CustomLoader, Definition, Loader};
pub use method::{Implementation, Method};
pub use natives::{NATIVES, class_array, file_bytes};
pub use pool::{Call, FieldAccess, Loadable, Pool};
pub use state::{Host, Linker, linker, text_of};

/// The values of a class live as long as the process.
fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// Compares and hashes a type by its address, since each value of it exists once.
macro_rules! by_identity {
    ($type:ty) => {
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $type {}

        impl std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }
    };
}
use by_identity;
