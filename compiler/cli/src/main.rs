//! The `cezve` command.

mod arguments;
mod commands;
mod depfile;
mod help;
mod java_syntax;
mod launchers;
mod program;
mod progress;
mod run;
mod skeletons;

use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, thread};

use anyhow::Result;
use arguments::Command;
use cezve_snapshot::STACK_SIZE;

/// Compiling allocates many small things on every core, which this does in half the time of the C library.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let work = || execute(env::args_os().skip(1).collect());
    let outcome = thread::Builder::new().name("cezve".to_owned()).stack_size(STACK_SIZE).spawn(work);
    match outcome.map_err(anyhow::Error::from).map(|thread| thread.join()) {
        Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
        Ok(Ok(Err(error))) | Err(error) => {
            progress::say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        Ok(Err(_panic)) => {
            progress::say(format_args!("error: this is a fault in cezve; please report it, with the lines above"));
            ExitCode::from(101)
        }
    }
}

fn execute(words: Vec<OsString>) -> Result<()> {
    match Command::parse_words(words)? {
        Command::Build(arguments) => commands::build(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Translate(arguments) => commands::translate(arguments),
        Command::Why(arguments) => commands::why(arguments),
        Command::Skeletons(arguments) => skeletons::run(arguments),
        Command::Completions { shell } => help::print_completions(shell),
        Command::Manual { folder } => help::write_manual(&folder),
        Command::Xmlvm(arguments) => arguments.run(),
        Command::NativeImage { arguments } => launchers::native_image::run(arguments),
    }
}
