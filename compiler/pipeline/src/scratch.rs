//! The temporary files of a build, which go away even if the build is interrupted or killed.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub struct Scratch {
    pub folder: PathBuf,
    /// A name beside the output, from which a whole file can be renamed.
    pub partial: PathBuf,
    /// Removes both once its input is closed, which happens however this process ends.
    janitor: Child,
}

impl Scratch {
    pub fn new(output: &Path) -> io::Result<Scratch> {
        let folder = tempfile::Builder::new().prefix(".cezve").tempdir()?;
        let partial = output.with_file_name(folder.path().file_name().unwrap_or_default()).with_extension("part");
        let mut janitor = Command::new("/bin/sh");
        janitor.args(["-c", r#"read -r _; command -p rm -rf -- "$@""#, "sh"]).arg(folder.path()).arg(&partial);
        // In a group of its own, it does not get the terminal's signals.
        janitor.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Scratch { janitor: janitor.spawn()?, folder: folder.keep(), partial })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = self.janitor.wait();
    }
}
