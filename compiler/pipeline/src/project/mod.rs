//! A C project: a file for each class, the program's data and the runtime as binaries, and a Makefile.

mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::Path;

use askama::Template;
use cezve_assembly::Assembly;
use cezve_emit_c::{PRELUDE_NAME, identifier, prelude};
use cezve_ir::Function;
use cezve_linker::{Class, Origin};
use rayon::prelude::*;

use crate::toolchain::{self, IMAGE_NAME, LIBRARIES, RUNTIME_NAME};
use crate::{Compilation, Error, Phase, Result, code, data};

/// File systems allow 255 bytes, and a hash and an extension may follow.
const MAX_STEM: usize = 200;

/// A name for the executable that make takes literally.
pub struct Name(String);

impl Name {
    pub fn new(name: &str) -> Result<Name> {
        let is_plain = name.chars().all(|character| character.is_alphanumeric() || "._+-@, ".contains(character));
        // The object files go to `build/obj`.
        let is_free = !matches!(name, "" | "." | ".." | "obj") && name == name.trim();
        if is_plain && is_free { Ok(Name(name.to_owned())) } else { Err(Error::Name(name.to_owned())) }
    }
}

#[derive(Template)]
#[template(path = "c/Makefile", escape = "none")]
struct Makefile<'a> {
    name: &'a str,
    link_flags: String,
    is_stripped: bool,
    libraries: String,
    image: &'a str,
    runtime: &'a str,
}

#[derive(Template)]
#[template(path = "c/flags.mk", escape = "none")]
struct Flags {
    optimising_flags: String,
    required_flags: String,
}

pub(crate) fn write(compilation: &mut Compilation, folder: &Path, name: &Name) -> Result<u64> {
    let (job, layout) = (compilation.job, compilation.layout);
    let classes = by_class(compilation);
    let translate = |(stem, functions)| (stem, code::c_source(functions, layout, job.options));
    let sources: Vec<_> = classes.into_par_iter().map(translate).collect();

    let (mut files, mut foreign) = (tree::Files::new(), BTreeSet::new());
    for (stem, source) in sources {
        foreign.extend(source.symbols.iter().copied());
        files.insert(format!("src/{stem}.h"), source.header().into_bytes().into());
        files.insert(format!("src/{stem}.c"), source.text.into_bytes().into());
    }
    // A class's header for injected C takes the place of its own, which nothing includes.
    for (name, text) in compilation.natives.sources(layout, job.options)? {
        let path = format!("src/{name}");
        if files.insert(path.clone(), text.into()).is_some() && name.ends_with(".c") {
            return Err(Error::Program(format!("{name} has the name of a class's own file, {path}\nRename it.")));
        }
    }
    files.insert(format!("src/{PRELUDE_NAME}"), prelude().into_bytes().into());
    let mut image = Vec::new();
    data::write_object(compilation, Assembly::default(), foreign, &mut image).map_err(Error::file("write", folder))?;
    files.insert(format!("lib/{IMAGE_NAME}"), image.into());
    files.insert(format!("lib/{RUNTIME_NAME}"), job.runtime.into());
    let exports = toolchain::exports_flag(job.options, "../lib");
    if exports.is_some() {
        files.insert(format!("lib/{}", toolchain::EXPORTS_NAME), toolchain::EXPORTS.as_bytes().into());
    }
    let more_flags = Vec::from_iter(compilation.natives.link_flags().into_iter().chain(exports.as_deref()));
    let flags = Flags {
        optimising_flags: toolchain::optimising_flags(job.options).join(" "),
        required_flags: toolchain::required_flags(job.options).join(" "),
    };
    files.insert("dist/flags.mk".to_owned(), format!("{flags}\n").into_bytes().into());
    let makefile = Makefile {
        name: &name.0,
        link_flags: [toolchain::link_flags(job.options), more_flags].concat().join(" "),
        is_stripped: !job.options.debug_info,
        libraries: [LIBRARIES, &[toolchain::MATHS_LIBRARY]].concat().join(" "),
        image: IMAGE_NAME,
        runtime: RUNTIME_NAME,
    };
    files.insert("dist/Makefile".to_owned(), format!("{makefile}\n").into_bytes().into());

    compilation.timeline.start(Phase::Link);
    tree::update(folder, &files)?;
    Ok(files.iter().filter(|(path, _)| path.starts_with("src/")).map(|(_, bytes)| bytes.len() as u64).sum())
}

/// The functions of each file, by the stem of its name. A lambda goes with the class that it is written in.
fn by_class(compilation: &mut Compilation) -> BTreeMap<String, Vec<Function>> {
    fn host(class: &'static Class) -> &'static Class {
        if let Origin::Generated(outer) = class.origin { host(outer) } else { class }
    }
    let methods = &compilation.layout.analysis.methods;
    let mut functions = take(&mut compilation.functions);
    code::sort_by_name(&mut functions, compilation.layout);
    let mut classes = BTreeMap::<&str, Vec<Function>>::new();
    for function in functions {
        classes.entry(host(methods[function.method].class).name).or_default().push(function);
    }

    let mut files = BTreeMap::new();
    for (class, functions) in classes {
        let mut stem = identifier(&cezve_mangle::class(class));
        if stem.len() > MAX_STEM || files.contains_key(&stem) {
            stem = cezve_mangle::distinct(&stem[..stem.len().min(MAX_STEM)], class);
        }
        files.insert(stem, functions);
    }
    files
}
