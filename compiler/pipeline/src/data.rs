//! The object file that has the program's data, and the account of where the bytes went.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::thread::{self, JoinHandle};

use cezve_analysis::Analysis;
use cezve_archive::{Carried, ContainerId, Source};
use cezve_assembly::Assembly;
use cezve_image::{Contents, Entry};
use cezve_ir::{ClassId, Symbol, WholeProgram};
use cezve_linker::{Class, Origin, linker};
use cezve_lower::Placement;
use cranelift_entity::SecondaryMap;

use crate::{ClassSize, Compilation, Job, Phase, Product};

#[derive(Default)]
pub struct Sizes {
    pub code: SecondaryMap<ClassId, usize>,
    pub data: SecondaryMap<ClassId, usize>,
    pub archive: usize,
}

/// Adds the data to Cranelift's code. `foreign` are the symbols that C files define or use.
pub fn write_object(
    compilation: &mut Compilation,
    mut assembly: Assembly,
    mut foreign: BTreeSet<Symbol>,
    out: impl Write,
) -> io::Result<()> {
    foreign.extend(compilation.natives.symbols(compilation.layout));
    compilation.timeline.start(Phase::Image);
    let (job, layout) = (compilation.job, compilation.layout);
    let archive =
        compilation.packing.take().map(|packing| packing.join().expect("packing succeeds")).unwrap_or_default();
    compilation.sizes.archive = archive.len();
    let contents = Contents {
        entry: if job.options.product == Product::SharedLibrary {
            Entry::Library
        } else {
            Entry::Main(job.options.cpu)
        },
        main_thread: compilation.snapshot.main_thread(),
        default_options: &job.options.java_options,
        archive,
        foreign_symbols: &Vec::from_iter(foreign.iter().copied()),
    };
    compilation.sizes.data = cezve_image::write(layout, &mut assembly, contents);
    let is_shown = |symbol| job.options.debug_info && matches!(symbol, Symbol::Method(_) | Symbol::LateDispatch(_));
    assembly.write_elf(out, |symbol| foreign.contains(&symbol) || is_shown(symbol), |symbol| layout.symbol_name(symbol))
}

pub fn start_packing(job: &Job, analysis: &Analysis) -> Option<JoinHandle<Vec<u8>>> {
    let (source, options) = (job.source, job.options);
    analysis.is_open().then(|| {
        let in_modules =
            linker().loaded_classes().into_iter().filter(|class| matches!(class.origin, Origin::Module(_)));
        let loaded: Vec<_> = in_modules.map(|class| class.name).collect();
        let main = options.main_class.as_deref().unwrap_or_default().replace('.', "/");
        let of_main = main.rsplit_once('/').and_then(|(package, _)| source.module_of(package));
        let added = options.java_options.iter().filter_map(|option| option.strip_prefix("--add-modules="));
        let mut named: Vec<_> = added.flat_map(|list| list.split(',')).map(str::to_owned).collect();
        named.extend(of_main.map(|module| source.containers()[module.0 as usize].name.clone()));
        thread::spawn(move || {
            let named: Vec<_> = named.iter().map(String::as_str).collect();
            cezve_archive::write(source, &Carried::new(source, &loaded, &named))
        })
    })
}

impl Sizes {
    pub fn by_class(&self, analysis: &Analysis, source: &dyn Source) -> Vec<ClassSize> {
        let size = |(id, class): (ClassId, &'static Class)| ClassSize {
            container: source.containers()[container_of(class).0 as usize].name.clone(),
            name: type_name(class),
            code_bytes: self.code[id] as u64,
            data_bytes: self.data[id] as u64,
        };
        analysis.classes.iter().map(size).collect()
    }
}

/// As in Java's source.
fn type_name(class: &Class) -> String {
    class.component().map_or_else(|| class.to_string(), |component| type_name(component) + "[]")
}

fn container_of(class: &'static Class) -> ContainerId {
    match class.element().origin {
        Origin::Module(container) | Origin::ClassPath(container) => container,
        Origin::Generated(host) => container_of(host),
        Origin::Implicit => container_of(linker().required_class("java/lang/Object")),
        Origin::Library | Origin::Defined => ContainerId::LIBRARY,
    }
}
