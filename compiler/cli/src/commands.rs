//! The commands that compile a program and leave it at that.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cezve_pipeline::{self as pipeline, Product};

use crate::arguments::{Backend, Build, Common, Translate, Why};
use crate::depfile;
use crate::program::{Program, real_path};

pub fn build(Build { output, shared, link_statically, report, depfile, common }: Build) -> Result<()> {
    let product = match (shared, link_statically) {
        (true, _) => Product::SharedLibrary,
        (_, true) => Product::StaticExecutable,
        _ => Product::Executable,
    };
    let output = output.or_else(|| default_output(&common, shared));
    let program = open(&common, product, &[output.as_ref(), report.as_ref(), depfile.as_ref()])?;
    let output = output.context("the output has no name\nGive it one with -o.")?;
    ensure!(!output.is_dir(), "{} is a folder\nName the file to write with -o.", output.display());
    let real = real_path(&output);
    let is_input = program.files().iter().any(|file| file.file_name() == real.file_name() && real_path(file) == real);
    ensure!(!is_input, "{} is an input of this build\nName another file to write with -o.", output.display());
    let folder = real.parent().unwrap_or(&real);
    fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {}", folder.display()))?;

    let summary = program.compile(|job| pipeline::build(job, &output))?;
    if let Some(path) = report {
        let page = cezve_report::page(&real.file_name().unwrap_or_default().to_string_lossy(), &summary);
        fs::write(&path, page).with_context(|| format!("cannot write {}", path.display()))?;
    }
    depfile.map_or(Ok(()), |path| depfile::write(&path, &output, &program.files()))?;
    program.progress.close(&output, &summary);
    Ok(())
}

pub fn translate(Translate { output, name, shared, depfile, common }: Translate) -> Result<()> {
    let product = if shared { Product::SharedLibrary } else { Product::Executable };
    let program = open(&common, product, &[Some(&output), depfile.as_ref()])?;
    let folder = real_path(&output).file_name().map(|name| name.to_string_lossy().into_owned());
    let name = name.or(folder.map(|name| if shared { format!("lib{name}.so") } else { name }));
    let name = name.context("the executable has no name\nGive it one with --name.")?;
    let summary = program.compile(|job| pipeline::translate(job, &output, &name))?;
    if let Some(path) = depfile {
        // The outer make must see that its target is up to date, even if the text is as it was.
        let makefile = output.join("dist/Makefile");
        let touched = std::fs::File::open(&makefile).and_then(|file| file.set_modified(std::time::SystemTime::now()));
        touched.with_context(|| format!("cannot update {}", makefile.display()))?;
        depfile::write(&path, &makefile, &program.files())?;
    }
    program.progress.close(&output, &summary);
    Ok(())
}

pub fn why(Why { what, common }: Why) -> Result<()> {
    let program = open(&common, Product::Executable, &[])?;
    let answer = program.compile(|job| pipeline::why(job, &what))?;
    program.progress.erase();
    // The reader may have seen enough and gone.
    let _ = writeln!(io::stdout(), "{}", answer.trim_end());
    Ok(())
}

fn open(common: &Common, product: Product, outputs: &[Option<&PathBuf>]) -> Result<Program> {
    ensure!(common.backend != Some(Backend::Interpreter), "--backend interpreter works only with `cezve run`");
    Program::open(common, product, &outputs.iter().flatten().map(|path| path.as_path()).collect::<Vec<&Path>>())
}

/// `app` for `app.jar` and for `a.b.App`, or `libapp.so`.
fn default_output(common: &Common, shared: bool) -> Option<PathBuf> {
    let after_class =
        || Some(common.main_class.as_ref().or(common.module.as_ref())?.rsplit(['.', '/', '$']).next()?.to_lowercase());
    let after_jar = |path: &Path| Some(path.is_file().then(|| path.file_stem())??.to_string_lossy().into_owned());
    let after_class_path = || after_jar(&std::env::split_paths(common.class_path.first()?).next()?);
    let name = common.jar.as_deref().and_then(after_jar).or_else(after_class).or_else(after_class_path)?;
    Some(if shared { format!("lib{name}.so") } else { name }.into())
}
