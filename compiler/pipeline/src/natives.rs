//! The user's own C code, and the facade through which it sees Java.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

use cezve_analysis::Analysis;
use cezve_facade::{Code, Facade, Mentions};
use cezve_image::{Layout, native_symbol};
use cezve_ir::Symbol;
use cezve_linker::Method;
use cezve_lower::Placement;
use cezve_snapshot::Snapshot;
use rayon::prelude::*;

use crate::toolchain::{self, write_file};
use crate::{Error, Event, Job, Options, Result};

/// The name of the facade's own source.
const THUNKS: &str = "xmlvm-thunks.c";

#[derive(Default)]
pub struct Natives {
    /// The sources and headers in the folder that the options name.
    given: BTreeMap<String, Vec<u8>>,
    facade: Option<Facade>,
    uses_jni: bool,
}

impl Natives {
    /// People may add C files to a `project` after it is written, and may have done so before.
    pub fn new(job: &Job, snapshot: &Snapshot, project: Option<&Path>) -> Result<Natives> {
        let is_source = |name: &str| name.ends_with(".c") || name.ends_with(".h");
        let (given, code) = match &job.options.natives {
            Some(folder) => (read_all(folder, is_source)?, Code::Given),
            None if project.is_some() => (BTreeMap::new(), Code::ToCome),
            None => return Ok(Natives::default()),
        };
        let added = project.map(|folder| folder.join("src")).filter(|folder| folder.is_dir() && code == Code::ToCome);
        let added = added.map(|folder| read_all(&folder, |name| name.starts_with("native_") && is_source(name)));
        let mut mentions = Mentions::default();
        given.values().chain(added.transpose()?.unwrap_or_default().values()).for_each(|text| mentions.add(text));
        let uses_jni = mentions.has("JNIEnv");
        Ok(Natives { given, facade: Facade::new(job.source, snapshot.context(), mentions, code), uses_jni })
    }

    pub fn add_roots(&self, options: &mut cezve_analysis::Options) {
        if let Some(facade) = &self.facade {
            options.extra.methods.extend(facade.bridges());
            options.extra.fields.extend(facade.fields());
            options.bound_natives.extend(facade.natives().map(|(method, _)| method));
        }
    }

    pub fn warn(&self, job: &Job, analysis: &Analysis) {
        for (method, is_implemented) in self.facade.iter().flat_map(Facade::natives) {
            if !is_implemented && analysis.methods.get(method).is_some() {
                let name = method.java_signature();
                (job.listener)(Event::Warning(format!(
                    "the native method `{name}` has no C code yet, so calling it throws UnsatisfiedLinkError; \
                     `cezve skeletons` writes a file for the code"
                )));
            }
        }
    }

    /// What the facade's thunks refer to.
    pub fn symbols(&self, layout: &Layout) -> BTreeSet<Symbol> {
        let bridges =
            |facade: &Facade| facade.bridges().flat_map(|it| layout.analysis.methods.get(it)).collect::<Vec<_>>();
        self.facade
            .iter()
            .flat_map(|facade| bridges(facade).into_iter().map(Symbol::Method).chain([Symbol::Types]))
            .collect()
    }

    /// The facade's headers and thunks, and the JDK's headers for JNI.
    fn support(&self, layout: &Layout, options: &Options) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut files = BTreeMap::new();
        if let Some(facade) = &self.facade {
            let symbol = |method: &'static Method| match layout.analysis.methods.get(method) {
                Some(bridge) if method.is_generated() => layout.symbol_name(Symbol::Method(bridge)),
                _ => native_symbol(method),
            };
            let generated = facade.files(&symbol, layout.renumbered(Facade::scanned_memory().ty.id));
            files.extend(generated.into_iter().map(|(name, text)| (name, text.into_bytes())));
        }
        for folder in ["include", "include/linux"].iter().filter(|_| self.uses_jni) {
            files.extend(read_all(&options.jdk.join(folder), |name| name.starts_with("jni"))?);
        }
        Ok(files)
    }

    /// All the files that go into a project.
    pub fn sources(&self, layout: &Layout, options: &Options) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut files = self.support(layout, options)?;
        files.extend(self.given.clone());
        Ok(files)
    }

    /// The runtime looks for a JNI function by name, so the linker must keep it and export it. One more name
    /// tells `System.loadLibrary` that these sources stand for a library that it does not find.
    pub fn link_flags(&self) -> Option<&'static str> {
        self.uses_jni.then_some(
            "-Wl,--defsym=cezve_linked_jni=1,--export-dynamic-symbol=cezve_linked_jni,\
             --export-dynamic-symbol=Java_*,--export-dynamic-symbol=JNI_OnLoad*",
        )
    }

    /// Compiles in `folder`. Gives what to link, in order.
    pub fn compile(&self, layout: &Layout, options: &Options, folder: &Path) -> Result<Vec<String>> {
        let Some(given) = &options.natives else { return Ok(Vec::new()) };
        let given = std::path::absolute(given).map_err(Error::file("read", given))?;
        let support = self.support(layout, options)?;
        support.iter().try_for_each(|(name, text)| write_file(folder, name, text))?;
        let sources = self.given.keys().filter(|name| name.ends_with(".c")).map(|name| given.join(name));
        let sources: Vec<_> = sources.chain(support.contains_key(THUNKS).then(|| folder.join(THUNKS))).collect();
        let compile = |(index, source): (usize, &std::path::PathBuf)| {
            let object = format!("native{index}.o");
            // The user's flags may have relative paths, so this runs in the current folder.
            let mut command = toolchain::compiler(Path::new("."));
            command.args(toolchain::optimising_flags(options)).args(words("CPPFLAGS")).args(words("CFLAGS"));
            command.args(toolchain::required_flags(options)).arg("-I").arg(folder);
            command.args([&given, folder].map(|path| format!("-ffile-prefix-map={}=.", path.display())));
            command.arg("-c").arg(source).arg("-o").arg(folder.join(&object));
            toolchain::run(&mut command, &format!("compiling {}", source.display())).map(|_| object)
        };
        let objects: Vec<_> = sources.par_iter().enumerate().map(compile).collect::<Result<_>>()?;
        let libraries = words("LDFLAGS").into_iter().chain(words("LIBS")).map(absolute);
        Ok(objects.into_iter().chain(libraries).chain(self.link_flags().map(str::to_owned)).collect())
    }
}

fn words(variable: &str) -> Vec<String> {
    env::var(variable).unwrap_or_default().split_whitespace().map(str::to_owned).collect()
}

/// The linker runs in another folder, so the path in `-Llib` or `lib/libx.a` must not be relative.
fn absolute(word: String) -> String {
    let (flag, path) = word.split_at(if word.starts_with("-L") { 2 } else { 0 });
    Path::new(path).canonicalize().map_or_else(|_| word.clone(), |path| format!("{flag}{}", path.display()))
}

fn read_all(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<BTreeMap<String, Vec<u8>>> {
    let entries = fs::read_dir(folder).map_err(Error::file("read", folder))?.flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let read = |name: String| {
        let path = folder.join(&name);
        Ok((name, fs::read(&path).map_err(Error::file("read", &path))?))
    };
    names.filter(|name| !name.starts_with('.') && is_wanted(name)).map(read).collect()
}
