//! The heart of the runtime: objects, the collector, threads and monitors. It knows types, but no class files.

mod arch;
mod context;
mod continuation;
mod faults;
pub mod heap;
mod helpers;
mod initialisation;
pub mod machine;
pub mod monitor;
pub mod native;
mod natives;
mod object;
pub mod options;
mod parking;
pub mod profile;
pub mod program;
mod safepoint;
mod signals;
pub mod stack;
pub mod start;
mod status;
pub mod strings;
pub mod thread;
pub mod types;
pub mod world;

pub use arch::call;
pub use context::{Context, STACK_RESERVE, Stack};
pub use native::{Completion, Native, Returned, Word};
pub use natives::NATIVES;
pub use object::{Offset, Plain, Ref};

/// Locks one of the runtime's own tables. No safepoint happens while one is held, so waiting for it cannot hold up a
/// collection.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
