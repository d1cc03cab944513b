//! Compiles and links a program in a temporary folder.

use std::collections::BTreeSet;
use std::fs;
use std::mem::take;
use std::path::{self, Path};

use cezve_emit_c::{PRELUDE_NAME, prelude};
use cezve_ir::{Function, Symbol};
use cezve_lower::Placement;
use rayon::prelude::*;

use crate::toolchain::{self, IMAGE_NAME, LIBRARIES, RUNTIME_NAME};
use crate::{Backend, Compilation, Error, Job, Phase, Result, code, data};

/// How many instructions go into one C file: enough to repay starting the compiler, and few enough to share the work.
const UNIT_SIZE: usize = 12_000;

pub fn write(compilation: &mut Compilation, output: &Path) -> Result<u64> {
    let (job, layout) = (compilation.job, compilation.layout);
    let temporary = tempfile::tempdir().map_err(Error::file("make a folder in", &std::env::temp_dir()))?;
    let folder = temporary.path();
    let goes_to_c = |function: &Function| match job.options.backend {
        Some(backend) => backend == Backend::C,
        None => job.options.release && layout.summary(function.method).is_hot,
    };
    let (for_c, for_cranelift) = take(&mut compilation.functions).into_iter().partition(goes_to_c);
    let (mut objects, foreign) = compile_c(compilation, for_c, folder)?;
    let assembly = code::machine_code(for_cranelift, layout, job.options, &mut compilation.sizes);

    write_file(folder, IMAGE_NAME, &data::object_file(compilation, assembly, foreign))?;
    objects.insert(0, IMAGE_NAME.to_owned());
    compilation.timeline.start(Phase::Link);
    link(job, folder, &objects, output)
}

/// Gives the names of the object files, and the symbols that they define or use.
fn compile_c(
    compilation: &Compilation,
    functions: Vec<Function>,
    folder: &Path,
) -> Result<(Vec<String>, BTreeSet<Symbol>)> {
    let (options, layout) = (compilation.job.options, compilation.layout);
    if !functions.is_empty() {
        write_file(folder, PRELUDE_NAME, prelude().as_bytes())?;
    }
    let compile = |(number, functions)| {
        let source = code::c_source(functions, layout, options);
        let (name, object) = (format!("unit{number}.c"), format!("unit{number}.o"));
        write_file(folder, &name, source.text.as_bytes())?;
        let mut command = toolchain::compiler(folder);
        command.args(toolchain::optimising_flags(options)).args(toolchain::required_flags(options));
        command.arg(format!("-fdebug-prefix-map={}=.", folder.display())).args(["-pipe", "-c", &name, "-o", &object]);
        toolchain::run(&mut command, "compiling the generated C").map(|_| (object, source.symbols))
    };
    let units = units(functions).into_par_iter().with_max_len(1).enumerate();
    let (objects, symbols): (_, Vec<_>) = units.map(compile).collect::<Result<Vec<_>>>()?.into_iter().unzip();
    Ok((objects, symbols.into_iter().flatten().collect()))
}

fn units(functions: Vec<Function>) -> Vec<Vec<Function>> {
    let (mut units, mut size) = (Vec::<Vec<_>>::new(), UNIT_SIZE);
    for function in functions {
        if size >= UNIT_SIZE {
            units.push(Vec::new());
            size = 0;
        }
        size += function.values.len();
        units.last_mut().expect("one has been started").push(function);
    }
    units
}

/// Links beside the output, and then renames.
fn link(job: &Job, folder: &Path, objects: &[String], output: &Path) -> Result<u64> {
    write_file(folder, RUNTIME_NAME, job.runtime)?;
    let output = path::absolute(output).map_err(Error::file("write", output))?;
    if fs::metadata(&output).is_ok_and(|existing| !existing.is_file()) {
        return Err(Error::Program(format!("{} is not a regular file\nName another with -o.", output.display())));
    }
    let beside = tempfile::Builder::new().prefix(".cezve").tempdir_in(output.parent().unwrap_or(&output));
    let beside = beside.map_err(Error::file("write", &output))?;
    let linked = beside.path().join("linked");

    let mut command = toolchain::compiler(folder);
    command.args(toolchain::link_flags(job.options)).args((!job.options.debug_info).then_some("-s"));
    toolchain::run(command.args(objects).arg(RUNTIME_NAME).args(LIBRARIES).arg("-o").arg(&linked), "linking")?;
    fs::rename(linked, &output).and_then(|()| Ok(fs::metadata(&output)?.len())).map_err(Error::file("write", &output))
}

fn write_file(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let path = folder.join(name);
    fs::write(&path, bytes).map_err(Error::file("write", &path))
}
