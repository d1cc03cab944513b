//! Builds `runtime/start` as a static library. It needs its own profile and flags, and so a cargo of its own.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use object::read::archive::ArchiveFile;
use object::{Architecture, Object, ObjectSection};

/// Either of these says that no executable will be made.
const SKIPPING: [&str; 2] = ["CLIPPY_ARGS", "CEZVE_SKIP_RUNTIME"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let embedded = out.join("runtime.a");
    SKIPPING.iter().for_each(|name| println!("cargo::rerun-if-env-changed={name}"));
    if SKIPPING.iter().any(|name| env::var_os(name).is_some()) {
        return Ok(fs::write(embedded, [])?);
    }

    let workspace = Path::new("../..").canonicalize()?;
    let is_release = env::var("PROFILE")? == "release";
    let profile = if is_release { "runtime" } else { "runtime-dev" };
    // `out` is `<target>/<profile>/build/<package>/out`.
    let target = out.ancestors().nth(4).ok_or("OUT_DIR is not inside a target folder")?.join("runtime");
    if !cargo(&workspace, profile, &target)?.status()?.success() {
        return Err("the runtime does not build".into());
    }
    let library = target.join(profile).join("libcezve_start.a");
    watch_sources(&workspace, &fs::read_to_string(library.with_extension("d"))?);

    // Most of the archive is the standard library's bitcode and debug information, which would slow every link.
    let (mut objcopy, whole) = (Command::new("objcopy"), out.join("whole.a"));
    objcopy.args(["-D", "--strip-debug", "-R", ".llvmbc", "-R", ".llvmcmd"]);
    let mut bytes = fs::read(&library)?;
    if is_release {
        objcopy.args(disarm_symbolizer(&mut bytes)?.iter().map(|name| format!("--remove-relocations={name}")));
    }
    fs::write(&whole, bytes)?;
    if !objcopy.arg(&whole).arg(&embedded).output().is_ok_and(|output| output.status.success()) {
        fs::copy(library, embedded)?;
    }
    Ok(fs::remove_file(whole)?)
}

/// Rust's standard library can name the frames of a panic. That takes a quarter of a small executable, which is stripped
/// and has no names to find. This makes the function that looks for them return at once, and gives its section's name.
/// Without that section's relocations, the linker drops all that it called. Panics still show addresses.
fn disarm_symbolizer(archive: &mut [u8]) -> object::Result<Vec<String>> {
    const X86_RETURN: u8 = 0xc3;
    let mut found = Vec::new();
    for member in ArchiveFile::parse(&*archive)?.members() {
        let member = member?;
        let Ok(file) = object::File::parse(member.data(&*archive)?) else { continue };
        for section in file.sections().filter(|_| file.architecture() == Architecture::X86_64) {
            let name = section.name()?;
            let is_entry = name.starts_with(".text._RINvM")
                && name.contains("symbolize5gimli")
                && name.contains("5Cache11with_globalNC");
            if let Some((offset, _)) = section.file_range().filter(|_| is_entry) {
                found.push(((member.file_range().0 + offset) as usize, name.to_owned()));
            }
        }
    }
    found.iter().for_each(|&(start, _)| archive[start] = X86_RETURN);
    Ok(found.into_iter().map(|(_, name)| name).collect())
}

fn cargo(workspace: &Path, profile: &str, target: &Path) -> Result<Command, env::VarError> {
    // Stack traces and the collector walk frame pointers. No path of this machine may reach an executable.
    let mut flags = vec!["-Cforce-frame-pointers=yes".to_owned()];
    flags.extend(env::var("CARGO_HOME").map(|home| format!("--remap-path-prefix={home}=cargo")));
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.current_dir(workspace).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env_remove("CARGO_BUILD_BUILD_DIR");
    cargo.args(["rustc", "--package=cezve-start", "--features=executable", "--crate-type=staticlib"]);
    cargo.args(["--profile", profile, "--target-dir"]).arg(target);
    Ok(cargo)
}

/// `rule` is cargo's list of the library's sources, in make's syntax.
fn watch_sources(workspace: &Path, rule: &str) {
    let sources = rule.split_once(": ").map_or("", |(_, sources)| sources).replace("\\ ", "\0");
    for source in sources.split_ascii_whitespace() {
        println!("cargo::rerun-if-changed={}", source.replace('\0', " "));
    }
    println!("cargo::rerun-if-changed={}", workspace.join("Cargo.toml").display());
}
