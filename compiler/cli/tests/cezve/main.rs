//! Tests of the commands, as users run them.

mod errors;
mod launchers;
mod programs;
mod sandbox;
mod skeletons;
