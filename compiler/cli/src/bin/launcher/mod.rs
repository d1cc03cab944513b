//! Hands a launcher's work to the `cezve` beside it, so that only one file is large.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

pub fn launch(tool: &str) -> ExitCode {
    let cezve = env::current_exe().unwrap_or_default().with_file_name("cezve");
    let cause = Command::new(&cezve).arg(tool).args(env::args_os().skip(1)).exec();
    eprintln!("error: cannot run {}: {cause}\nKeep {tool} in the same folder as cezve.", cezve.display());
    ExitCode::FAILURE
}
