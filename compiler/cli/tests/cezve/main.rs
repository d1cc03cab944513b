//! Tests of the commands, as users run them.

mod analysis;
mod class_files;
mod environment;
mod errors;
mod injected;
mod jni;
mod launchers;
mod programs;
mod projects;
mod random;
mod running;
mod sandbox;
mod size;
mod skeletons;
mod workflows;
