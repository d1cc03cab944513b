//! The natives through which the Java half of the runtime reaches this crate, a module for each class.

mod classes;
mod heap;
mod instances;
mod launcher;
mod monitors;
mod options;
mod scheduler;
mod traces;

use crate::Native;

pub const NATIVES: &[&[Native]] = &[
    classes::NATIVES,
    heap::NATIVES,
    launcher::NATIVES,
    monitors::NATIVES,
    instances::NATIVES,
    options::NATIVES,
    scheduler::NATIVES,
    traces::NATIVES,
    crate::world::NATIVES,
];
