//! The natives through which the Java half of the runtime reaches this crate, a module for each class.

mod classes;
mod continuations;
mod heap;
mod instances;
mod launcher;
mod monitors;
mod options;
mod references;
mod scheduler;
mod signals;
mod statistics;
mod traces;

use crate::Native;

pub const NATIVES: &[&[Native]] = &[
    classes::NATIVES,
    continuations::NATIVES,
    heap::NATIVES,
    launcher::NATIVES,
    monitors::NATIVES,
    instances::NATIVES,
    options::NATIVES,
    references::NATIVES,
    scheduler::NATIVES,
    signals::NATIVES,
    statistics::NATIVES,
    traces::NATIVES,
    crate::world::NATIVES,
];
