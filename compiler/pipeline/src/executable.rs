//! Compiles and links a program in a temporary folder.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::mem::take;
use std::path::{self, Path};

use cezve_ir::Function;
use cezve_lower::Placement;

use crate::toolchain::{self, EXPORTS, EXPORTS_NAME, IMAGE_NAME, LIBRARIES, RUNTIME_NAME, write_file};
use crate::{Backend, Compilation, Error, Job, Phase, Product, Result, code, data, units};

/// Linux caches a file in pieces as large as the writes that made it, and maps a whole piece when a program touches one
/// byte. The linker writes megabytes at once.
const PIECE: usize = 64 << 10;

pub fn write(compilation: &mut Compilation, output: &Path) -> Result<u64> {
    let (job, layout) = (compilation.job, compilation.layout);
    let temporary = tempfile::tempdir().map_err(Error::file("make a folder in", &std::env::temp_dir()))?;
    let folder = temporary.path();
    let natives = compilation.natives.compile(layout, job.options, folder)?;
    let goes_to_c = |function: &Function| match job.options.backend {
        Some(backend) => backend == Backend::C,
        None => job.options.release && !job.options.instrument && layout.summary(function.method).is_hottest,
    };
    let (for_c, for_cranelift) = take(&mut compilation.functions).into_iter().partition(goes_to_c);
    let units::Objects { names: mut objects, symbols: foreign } = units::compile(for_c, layout, job.options, folder)?;
    let assembly = code::machine_code(for_cranelift, layout, job.options, &mut compilation.sizes);

    let image = folder.join(IMAGE_NAME);
    let write = |file| data::write_object(compilation, assembly, foreign, BufWriter::new(file));
    File::create(&image).and_then(write).map_err(Error::file("write", &image))?;
    objects.insert(0, IMAGE_NAME.to_owned());
    objects.extend(natives);
    compilation.timeline.start(Phase::Link);
    let is_small = !layout.program().is_open() && job.options.product == Product::Executable;
    link(job, folder, &objects, is_small, output)
}

fn link(job: &Job, folder: &Path, objects: &[String], is_small: bool, output: &Path) -> Result<u64> {
    write_file(folder, RUNTIME_NAME, job.runtime)?;
    let output = path::absolute(output).map_err(Error::file("write", output))?;
    if fs::metadata(&output).is_ok_and(|existing| !existing.is_file()) {
        return Err(Error::Program(format!("{} is not a regular file\nName another with -o.", output.display())));
    }
    let linked = folder.join("linked");

    write_file(folder, EXPORTS_NAME, EXPORTS.as_bytes())?;
    let mut command = toolchain::compiler(folder);
    command.args(toolchain::exports_flag(job.options, "."));
    command.args(toolchain::link_flags(job.options)).args((!job.options.debug_info).then_some("-s"));
    command.arg("-o").arg(&linked).args(objects).arg(RUNTIME_NAME).args(LIBRARIES);
    // Loading another library is a fifth of a small program's start-up, so it is worth trying to do without.
    if !is_small || toolchain::run(&mut command, "linking").is_err() {
        toolchain::run(command.arg(toolchain::MATHS_LIBRARY), "linking")?;
    }
    install(&linked, &output).map_err(Error::file("write", &output))
}

/// Copies to beside the output, and then renames. Gives the size.
fn install(linked: &Path, output: &Path) -> io::Result<u64> {
    let mut source = BufReader::with_capacity(PIECE, File::open(linked)?);
    let metadata = source.get_ref().metadata()?;
    let mut builder = tempfile::Builder::new();
    let mut copy =
        builder.prefix(".cezve").permissions(metadata.permissions()).tempfile_in(output.with_file_name(""))?;
    while let piece @ [_, ..] = source.fill_buf()? {
        copy.write_all(piece)?;
        let length = piece.len();
        source.consume(length);
    }
    copy.persist(output).map(|_| metadata.len()).map_err(|error| error.error)
}
