//! Compiles and links a program in a temporary folder.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::mem::take;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

use cezve_ir::Function;
use cezve_lower::Placement;

use crate::scratch::Scratch;
use crate::toolchain::{self, EXPORTS, EXPORTS_NAME, IMAGE_NAME, LIBRARIES, RUNTIME_NAME, write_file};
use crate::{Backend, Compilation, Error, Job, Phase, Product, Result, code, data, units};

/// Linux caches a file in pieces as large as the writes that made it, and maps a whole piece when a program touches one
/// byte. The linker writes megabytes at once.
const PIECE: usize = 64 << 10;

pub fn write(compilation: &mut Compilation, output: &Path) -> Result<u64> {
    let (job, layout) = (compilation.job, compilation.layout);
    let scratch = Scratch::new(output).map_err(Error::file("make a folder in", &std::env::temp_dir()))?;
    let folder = &*scratch.folder;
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
    link(job, &scratch, &objects, is_small, output)
}

fn link(job: &Job, scratch: &Scratch, objects: &[String], is_small: bool, output: &Path) -> Result<u64> {
    let folder = &*scratch.folder;
    write_file(folder, RUNTIME_NAME, job.runtime)?;
    if fs::metadata(output).is_ok_and(|existing| !existing.is_file()) {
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
    install(&linked, &scratch.partial, output).map_err(Error::file("write", output))
}

/// Copies to beside the output, and then renames. Gives the size.
fn install(linked: &Path, partial: &Path, output: &Path) -> io::Result<u64> {
    let mut source = BufReader::with_capacity(PIECE, File::open(linked)?);
    let metadata = source.get_ref().metadata()?;
    let mut copy = File::options().write(true).create_new(true).mode(metadata.mode()).open(partial)?;
    while let piece @ [_, ..] = source.fill_buf()? {
        copy.write_all(piece)?;
        let length = piece.len();
        source.consume(length);
    }
    fs::rename(partial, output).map(|()| metadata.len())
}
