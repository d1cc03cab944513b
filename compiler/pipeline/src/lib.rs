//! Drives a build, from class files to an executable or a C project.

mod cache;
mod code;
mod data;
mod error;
mod executable;
mod natives;
mod options;
mod program;
mod project;
mod scratch;
mod summary;
mod timeline;
mod toolchain;
mod units;

use std::path::Path;

pub use error::*;
pub use options::*;
pub use summary::*;

use crate::program::Analysed;
use crate::timeline::Timeline;

/// Writes an executable or a shared library. After an error, `output` is as it was.
pub fn build(job: &Job, output: &Path) -> Result<Summary> {
    compile(job, None, |compilation| executable::write(compilation, output))
}

/// Writes a C project into `folder`, whose Makefile makes `dist/build/<name>`.
pub fn translate(job: &Job, folder: &Path, name: &str) -> Result<Summary> {
    let name = project::Name::new(name)?;
    compile(job, Some(folder), |compilation| project::write(compilation, folder, &name))
}

/// Explains why a class or method is in the program, or with `open`, why the program is open.
pub fn why(job: &Job, what: &str) -> Result<String> {
    Ok(Analysed::new(job, None, program::optimiser_options(job.options)?.profile.as_ref(), &mut Timeline::new(job))?
        .analysis
        .why(what))
}

/// An optimised program whose layout is fixed, on its way through a back end.
struct Compilation<'a> {
    job: &'a Job<'a>,
    snapshot: &'a cezve_snapshot::Snapshot,
    layout: &'a cezve_image::Layout<'a>,
    natives: &'a natives::Natives,
    /// Those that no back end has taken yet.
    functions: Vec<cezve_ir::Function>,
    timeline: Timeline<'a>,
    sizes: data::Sizes,
    /// Packs the archive of an open program meanwhile.
    packing: Option<std::thread::JoinHandle<Vec<u8>>>,
}

/// `write` gives the size of what it has written.
fn compile(job: &Job, project: Option<&Path>, write: impl FnOnce(&mut Compilation) -> Result<u64>) -> Result<Summary> {
    if job.runtime.is_empty() {
        return Err(Error::NoRuntime);
    }
    let optimiser_options = program::optimiser_options(job.options)?;
    let mut timeline = Timeline::new(job);
    let Analysed { snapshot, analysis, functions, natives } =
        Analysed::new(job, project, optimiser_options.profile.as_ref(), &mut timeline)?;
    let packing = data::start_packing(job, &analysis);
    timeline.start(Phase::Optimise);
    let (mut layout, functions) = program::optimise(&optimiser_options, &analysis, functions);
    layout.names_types = project.is_some();
    let methods = functions.len();

    timeline.start(Phase::Compile);
    let sizes = data::Sizes::default();
    let mut compilation = Compilation {
        job,
        snapshot: &snapshot,
        layout: &layout,
        natives: &natives,
        functions,
        timeline,
        sizes,
        packing,
    };
    let bytes = write(&mut compilation)?;
    Ok(Summary {
        open_because: analysis.open_because(),
        bytes,
        methods,
        classes: compilation.sizes.by_class(&analysis, job.source),
        archive_bytes: compilation.sizes.archive as u64,
        missing_classes: analysis.missing_classes.clone(),
        phases: compilation.timeline.finish(),
    })
}
