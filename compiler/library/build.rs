//! Compiles `runtime/library/<module>/**` as if it were part of the JDK's own modules.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use cezve_jdk::Jdk;
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LIBRARY: &str = "../../runtime/library";

/// Not a module: each program there writes sources into `<its argument>/<module>/`.
const GENERATORS: &str = "generators";

const JAVAC_OPTIONS: [&str; 9] = [
    // Concatenation by `invokedynamic` could not run while the JDK boots.
    "-XDstringConcat=inline",
    "-g:source,lines",
    "-implicit:none",
    "-proc:none",
    "-nowarn",
    "-Xlint:none",
    // javac runs for too short a time to repay a better compiler or collector.
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-J-Xmn256m",
];

fn main() -> ExitCode {
    build().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn build() -> Result<()> {
    println!("cargo::rerun-if-changed={LIBRARY}");
    let library = Path::new(LIBRARY).canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let classes = out.join("classes");
    let (jdk, generated) = (Jdk::find(None)?, out.join("generated"));
    generate(&jdk, &library.join(GENERATORS), &generated)?;
    compile(&jdk, &library, &generated, &classes)?;

    // javac gives each module a folder, and no two modules share a package.
    let mut files = BTreeSet::new();
    for file in files_under(&classes, "class") {
        let path: PathBuf = file.strip_prefix(&classes)?.iter().skip(1).collect();
        files.insert((path.display().to_string(), file));
    }
    let mut table = String::from("&[\n");
    for (path, file) in files {
        writeln!(table, "({path:?}, include_bytes!({file:?})),")?;
    }
    Ok(fs::write(out.join("classes.rs"), table + "]")?)
}

/// Runs the generators, unless they and the JDK are as they were last time.
fn generate(jdk: &Jdk, generators: &Path, generated: &Path) -> Result<()> {
    let mut inputs = jdk.version.clone();
    for generator in files_under(generators, "java") {
        inputs += &fs::read_to_string(generator)?;
    }
    let stamp = generated.join("inputs");
    if fs::read_to_string(&stamp).is_ok_and(|previous| previous == inputs) {
        return Ok(());
    }
    empty(generated)?;
    for generator in files_under(generators, "java") {
        output_of(Command::new(jdk.tool("java")).arg(generator).arg(generated))?;
    }
    Ok(fs::write(stamp, inputs)?)
}

fn empty(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir(folder)?)
}

fn compile(jdk: &Jdk, library: &Path, generated: &Path, classes: &Path) -> Result<()> {
    empty(classes)?;
    let mut javac = Command::new(jdk.tool("javac"));
    javac.current_dir(library).args(JAVAC_OPTIONS).arg("-d").arg(classes);
    // With this, javac accepts sources of several modules. It finds no module there, so each is a patch.
    javac.args(["--module-source-path", "none"]);
    let mut modules = Vec::new();
    for module in fs::read_dir(library)? {
        let module = module?.file_name().display().to_string();
        if module != GENERATORS {
            let folders = [library.join(&module), generated.join(&module)];
            javac.arg(format!("--patch-module={module}={}", env::join_paths(&folders)?.display()));
            javac.args(folders.iter().flat_map(|folder| files_under(folder, "java")));
            modules.push(module);
        }
    }
    let description = output_of(Command::new(jdk.tool("java")).args(["--describe-module", "java.base"]))?;
    let internals = description.lines().filter_map(|line| {
        line.strip_prefix("contains ").or(line.strip_prefix("qualified exports "))?.split(' ').next()
    });
    for package in internals.chain(["cezve.runtime", "cezve.runtime.arch"]) {
        javac.arg(format!("--add-exports=java.base/{package}={}", modules.join(",")));
    }
    output_of(&mut javac).map(drop)
}

fn output_of(command: &mut Command) -> Result<String> {
    let output =
        command.output().map_err(|cause| format!("cannot run {}: {cause}", command.get_program().display()))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn files_under(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let paths = WalkDir::new(folder).sort_by_file_name().into_iter().flatten().map(|entry| entry.into_path());
    paths.filter(move |path| path.extension().is_some_and(|found| found == extension))
}
