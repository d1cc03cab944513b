//! What a build is given.

use std::path::PathBuf;

use cezve_archive::Source;
pub use cezve_assembly::arch::Cpu;

use crate::Event;

/// One build. It boots the JDK inside this process, so a process can run only one.
pub struct Job<'a> {
    pub source: &'static dyn Source,
    /// The static library that executables are linked with.
    pub runtime: &'a [u8],
    pub options: &'a Options,
    pub listener: &'a (dyn Fn(Event) + Sync),
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// As in `a.b.Main`. Only a shared library may have none.
    pub main_class: Option<String>,
    /// Spend build time on speed: code that may be hot goes to the C compiler.
    pub release: bool,
    /// The executable counts its branches and receivers, and writes them to a profile as it exits.
    pub instrument: bool,
    /// A profile that such an executable wrote.
    pub profile: Option<PathBuf>,
    /// Sends all code through one back end.
    pub backend: Option<Backend>,
    pub world: World,
    pub cpu: Cpu,
    pub product: Product,
    /// Keep symbols and Java's line numbers, for debuggers and profilers.
    pub debug_info: bool,
    /// The JDK's folder.
    pub jdk: PathBuf,
    /// A folder of C files that implement native methods.
    pub natives: Option<PathBuf>,
    /// The options of `java` that the executable starts with, one word each: `-Xmx1g`, `-Da=b`, `--add-opens=a/b=c`.
    pub java_options: Vec<String>,
    /// Where compiled code is kept between builds.
    pub cache: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backend {
    Cranelift,
    C,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum World {
    #[default]
    Auto,
    Closed,
    Open,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Product {
    #[default]
    Executable,
    /// An executable that does not even need libc.
    StaticExecutable,
    SharedLibrary,
}
