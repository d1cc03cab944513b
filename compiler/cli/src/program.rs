//! Turns the command line into what a build is given.

use std::collections::BTreeMap;
use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cezve_input::{ClassPath, Inputs, Manifest};
use cezve_jdk::Jdk;
use cezve_pipeline::{self as pipeline, Job, Options, Product};
use walkdir::WalkDir;

use crate::arguments::{Backend, Common, Cpu, JavaOptions, World};
use crate::java_syntax::is_plain_option;
use crate::progress::Progress;

pub struct Program {
    pub inputs: &'static Inputs,
    pub options: Options,
    pub progress: Progress,
}

impl Program {
    /// `outputs` are what the command writes, which must not be taken for resources if they lie on the class path.
    pub fn open(common: &Common, product: Product, outputs: &[&Path]) -> Result<Program> {
        let progress = Progress::new(common);
        let jdk = Jdk::find(common.jdk.as_deref())?;
        let cache = cache_folder();
        let ignored = outputs.iter().copied().chain(cache.as_deref()).map(real_path).collect();
        let mut class_path = ClassPath::ignoring(ignored);
        let mut manifests = Vec::from_iter(common.jar.as_deref().map(|jar| class_path.add(jar)).transpose()?);
        let mut main_classes = BTreeMap::new();
        for text in &common.module_path {
            main_classes.extend(class_path.add_modules(text)?);
        }
        for text in &common.class_path {
            manifests.push(class_path.add_all(text)?);
        }
        let manifest = manifests.into_iter().next().unwrap_or_default();
        let main_class = match common.module.as_ref().map(|module| (module, module.split_once('/'))) {
            Some((_, Some((_, class)))) => Some(class),
            Some((module, None)) => {
                let undeclared = || format!("no module {module} declares a main class\nWrite -m {module}/CLASS.");
                Some(main_classes.get(module).with_context(undeclared)?.as_str())
            }
            None => common.main_class.as_deref().or(manifest.main_class()),
        };
        let main_class = main_class.map(|name| name.replace('/', "."));
        match &common.jar {
            _ if main_class.is_some() || product == Product::SharedLibrary => {}
            Some(jar) => bail!("{} has no Main-Class in its manifest\nName the main class with --main.", jar.display()),
            None => bail!("no main class is given\nName it with --main, or give a jar that has a Main-Class."),
        }
        if let Some(folder) = &common.natives {
            ensure!(
                folder.is_dir(),
                "{} is not a folder\n`cezve skeletons` makes one for --natives.",
                folder.display()
            );
        }
        let options = Options {
            main_class,
            release: common.release,
            instrument: common.pgo_instrument,
            profile: common.pgo.clone(),
            backend: match common.backend {
                Some(Backend::Cranelift) => Some(pipeline::Backend::Cranelift),
                Some(Backend::C) => Some(pipeline::Backend::C),
                Some(Backend::Interpreter) | None => None,
            },
            world: match common.world {
                World::Auto => pipeline::World::Auto,
                World::Closed => pipeline::World::Closed,
                World::Open => pipeline::World::Open,
            },
            cpu: level(common.cpu),
            product,
            debug_info: common.debug_info,
            jdk: jdk.home.clone(),
            natives: common.natives.clone(),
            java_options: java_options(&common.java, common.jar.as_ref().map(|_| &manifest))?,
            cache,
        };
        let inputs = Box::leak(Box::new(Inputs::open(cezve_library::CLASSES, &jdk, class_path)?));
        Ok(Program { inputs, options, progress })
    }

    /// Runs one of the pipeline's entry points.
    pub fn compile<T>(&self, work: impl FnOnce(&Job) -> pipeline::Result<T>) -> Result<T> {
        self.inputs.verify()?;
        let listener = |event| self.progress.show(event);
        Ok(work(&Job {
            source: self.inputs,
            runtime: cezve_embedded::RUNTIME,
            options: &self.options,
            listener: &listener,
        })?)
    }

    /// Every file and folder whose change makes the output stale.
    pub fn files(&self) -> Vec<PathBuf> {
        let natives = self.options.natives.iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name());
        let others = natives.flatten().map(|entry| entry.into_path()).chain(self.options.profile.clone());
        self.inputs.files().into_iter().chain(others).collect()
    }
}

/// Follows links, also for a path whose last parts do not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(real).unwrap_or_else(|| path.clone()).components().collect()
}

fn cache_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let general = || variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    variable("CEZVE_CACHE").or_else(|| Some(general()?.join("cezve")))
}

fn level(cpu: Cpu) -> pipeline::Cpu {
    use std::is_x86_feature_detected as has;
    match cpu {
        Cpu::V1 => pipeline::Cpu::V1,
        Cpu::V2 => pipeline::Cpu::V2,
        Cpu::V3 => pipeline::Cpu::V3,
        Cpu::V4 => pipeline::Cpu::V4,
        Cpu::Native if has!("avx512vl") && has!("avx512bw") && has!("avx512dq") => pipeline::Cpu::V4,
        Cpu::Native if has!("avx2") && has!("bmi2") && has!("fma") => pipeline::Cpu::V3,
        Cpu::Native if has!("sse4.2") && has!("popcnt") => pipeline::Cpu::V2,
        Cpu::Native => pipeline::Cpu::V1,
    }
}

/// One word for each option, from the command line and from the manifest of the main jar.
fn java_options(java: &JavaOptions, manifest: Option<&Manifest>) -> Result<Vec<String>> {
    let mut options = Vec::new();
    for option in &java.plain {
        ensure!(is_plain_option(option), "{option} cannot be built in\nOnly -Xmx, -Xss, -D, -ea and -da can.");
        if let Some(size) = option.strip_prefix("-Xmx").or(option.strip_prefix("-Xss")) {
            let number = size.strip_suffix(['k', 'K', 'm', 'M', 'g', 'G', 't', 'T']).unwrap_or(size);
            ensure!(number.parse::<u64>().is_ok(), "{option} has no valid size\nWrite it like -Xmx512m or -Xss8m.");
        }
        options.push(option.clone());
    }
    for (name, values, attribute, target) in [
        ("add-opens", &java.add_opens, "Add-Opens", "=ALL-UNNAMED"),
        ("add-exports", &java.add_exports, "Add-Exports", "=ALL-UNNAMED"),
        ("add-modules", &java.add_modules, "", ""),
        ("enable-native-access", &java.enable_native_access, "Enable-Native-Access", ""),
    ] {
        let in_manifest = manifest.into_iter().flat_map(|manifest| manifest.words(attribute));
        options.extend(in_manifest.map(|value| format!("--{name}={value}{target}")));
        options.extend(values.iter().map(|value| format!("--{name}={value}")));
    }
    options.extend(java.enable_preview.then(|| "--enable-preview".to_owned()));
    Ok(options)
}
