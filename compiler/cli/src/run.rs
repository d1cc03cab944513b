//! `cezve run`, and its cache of executables.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use cezve_pipeline::{self as pipeline, Product};

use crate::arguments::{Backend, Run};
use crate::program::{Program, real_path};

pub fn run(Run { arguments, common }: Run) -> Result<()> {
    let program = Program::open(&common, Product::Executable, &[])?;
    if common.backend == Some(Backend::Interpreter) {
        let main = program.options.main_class.as_deref().context("there is no main class\nName it with --main.")?;
        match cezve_snapshot::interpret(program.inputs, main, &program.options.java_options, &arguments)? {}
    }
    let executable = cached(&program)?;
    Err(Command::new(&executable).args(arguments).exec()).context(format!("cannot run {}", executable.display()))
}

/// Each command line has one folder, whose executable is replaced when an input changes.
fn cached(program: &Program) -> Result<PathBuf> {
    let cache = program.options.cache.as_ref().context("there is no home folder to cache in\nSet CEZVE_CACHE.")?;
    let paths: Vec<_> = program.inputs.class_path().iter().map(|path| real_path(path)).collect();
    let folder = cache.join("run").join(hash((format!("{:?}", program.options), paths, env::var_os("CC"))));
    let (executable, stamp) = (folder.join("program"), folder.join("stamp"));
    let unwritable = || format!("cannot write to the cache {} (set CEZVE_CACHE to move it)", cache.display());
    fs::create_dir_all(&folder).with_context(unwritable)?;
    let lock = fs::File::open(&folder).with_context(unwritable)?;
    lock.lock().with_context(unwritable)?;

    // The inputs' state is taken before the build, so that a change during it is noticed next time.
    let inputs = hash(program.files().iter().chain(&env::current_exe()).map(|file| state(file)).collect::<Vec<_>>());
    let fingerprint = || hash((&inputs, state(&executable)));
    if fs::read_to_string(&stamp).ok() != Some(fingerprint()) {
        program.compile(|job| pipeline::build(job, &executable))?;
        program.progress.erase();
        fs::write(&stamp, fingerprint()).with_context(unwritable)?;
    }
    Ok(executable)
}

fn state(path: &Path) -> impl Hash + use<> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file);
    (path.to_owned(), metadata.map(|file| (file.len(), file.ino(), file.ctime(), file.ctime_nsec())))
}

fn hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
