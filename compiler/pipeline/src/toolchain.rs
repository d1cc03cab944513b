//! The system's C compiler, which also links.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::{Error, Options, Product, Result};

pub const RUNTIME_NAME: &str = "libcezve.a";
/// The object file with the program's data.
pub const IMAGE_NAME: &str = "cezve-image.o";

/// What the runtime needs, after it on the command line. Only those that it refers to are loaded.
pub const LIBRARIES: &[&str] = &["-Wl,--as-needed", "-ldl", "-lpthread"];
/// What only some programs need. The linker would keep it even for code that it drops.
pub const MATHS_LIBRARY: &str = "-lm";

/// The command in `CC`, which may have several words, as in `ccache gcc`.
pub fn compiler_name() -> String {
    env::var("CC").ok().filter(|name| !name.trim().is_empty()).unwrap_or_else(|| "cc".to_owned())
}

/// The C compiler, to be run in `folder`.
pub fn compiler(folder: &Path) -> Command {
    let name = compiler_name();
    let mut words = name.split_whitespace();
    let program = Path::new(words.next().expect("the name is not blank"));
    let is_path = program.components().count() > 1;
    let mut command = Command::new(std::path::absolute(program).ok().filter(|_| is_path).as_deref().unwrap_or(program));
    command.args(words).current_dir(folder).stdin(Stdio::null());
    command
}

/// Gives what it printed.
pub fn run(command: &mut Command, action: &str) -> Result<Vec<u8>> {
    let output = command.output().map_err(|cause| Error::NoCompiler { command: compiler_name(), cause })?;
    if !output.status.success() {
        let said =
            format!("{}({} ended with {})", String::from_utf8_lossy(&output.stderr), compiler_name(), output.status);
        return Err(Error::Compiler { action: action.to_owned(), output: said });
    }
    Ok(output.stdout)
}

/// Generated C is wrong without these.
pub fn required_flags(options: &Options) -> Vec<String> {
    let placement = if options.product == Product::SharedLibrary { "-fPIC" } else { "-fno-pie" };
    let flags = cezve_emit_c::REQUIRED_FLAGS.iter().copied().chain([placement]).map(str::to_owned);
    flags.chain([format!("-march={}", options.cpu.name())]).collect()
}

/// Debuggers get lines only: the variables are not Java's, and tracking them doubles the time.
pub fn optimising_flags(options: &Options) -> Vec<&'static str> {
    cezve_emit_c::OPTIMISING_FLAGS.iter().copied().chain(options.debug_info.then_some("-g1")).collect()
}

/// An executable is linked at a fixed address, so that starting it relocates nothing in the heap image.
pub fn link_flags(options: &Options) -> Vec<&'static str> {
    let mut flags = vec!["-static-libgcc", "-Wl,--gc-sections"];
    flags.extend(match options.product {
        Product::Executable => &["-no-pie"][..],
        Product::StaticExecutable => &["-no-pie", "-static"],
        Product::SharedLibrary => &[
            "-shared",
            "-Wl,-z,defs,-z,nodelete,-u,JNI_CreateJavaVM,-u,JNI_GetCreatedJavaVMs,-u,JNI_GetDefaultJavaVMInitArgs",
        ],
    });
    flags
}

/// The version script that keeps all but JNI's names to a shared library, so that none can clash with its host.
pub const EXPORTS: &str = "{ global: JNI_*; Java_*; cezve_linked_jni; local: *; };\n";
pub const EXPORTS_NAME: &str = "exports.map";

/// The flag that applies [`EXPORTS`], which the linker finds in `folder`.
pub fn exports_flag(options: &Options, folder: &str) -> Option<String> {
    (options.product == Product::SharedLibrary).then(|| format!("-Wl,--version-script={folder}/{EXPORTS_NAME}"))
}

pub fn write_file(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let path = folder.join(name);
    fs::write(&path, bytes).map_err(Error::file("write", &path))
}
