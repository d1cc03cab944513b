//! Shell completions and manual pages, from the definition of the command line.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::Command;

pub fn print_completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "cezve", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn write_manual(folder: &Path) -> Result<()> {
    let written = fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Command::command(), folder));
    written.with_context(|| format!("cannot write to {}", folder.display()))
}
