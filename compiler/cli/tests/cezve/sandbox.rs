//! A folder to work in, with cezve and the JDK's tools at hand.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use cezve_jdk::Jdk;
use tempfile::TempDir;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Outcome {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Outcome { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    /// Copies the contents of one of the repository's folders in.
    pub fn copy(&self, folder: &str) {
        assert!(
            self.command("cp").arg("-R").arg(repository().join(folder).join(".")).arg(".").status().unwrap().success()
        );
    }

    /// It is given ten minutes at most.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let jdk = Jdk::find(None).unwrap().home;
        let first = [Path::new(env!("CARGO_BIN_EXE_cezve")).with_file_name(""), jdk.join("bin")];
        let path = env::join_paths(first.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
        let mut command = Command::new("timeout");
        command.args(["--kill-after=5", "600"]).arg(program).current_dir(&self.0).stdin(Stdio::null());
        command.env("PATH", path).env("CEZVE_JDK", &jdk).env("JAVA_HOME", &jdk);
        command.env("CEZVE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("LC_ALL", "C.UTF-8").env("TZ", "UTC");
        command
    }

    pub fn try_shell(&self, script: &str) -> Outcome {
        Outcome::of(self.command("sh").args(["-ec", script]))
    }

    /// Runs a script that must succeed, and gives its standard output.
    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        let Outcome { status, stdout, stderr } = self.try_shell(script);
        assert_eq!(status, Some(0), "{script}\n{stdout}{stderr}");
        stdout
    }

    /// Runs a script that must fail with an error that says all of these things.
    #[track_caller]
    pub fn refuses(&self, script: &str, phrases: &[&str]) {
        let Outcome { status, stderr, .. } = self.try_shell(script);
        assert!(matches!(status, Some(1 | 2)), "{script}\nended with {status:?}\n{stderr}");
        assert!(phrases.iter().all(|phrase| stderr.contains(phrase)), "{script}\n{stderr}");
    }
}
