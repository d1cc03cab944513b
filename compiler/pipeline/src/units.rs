//! Sends functions through the C compiler, in units that can be compiled in parallel and found again in the cache.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use cezve_emit_c::{PRELUDE_NAME, prelude};
use cezve_image::Layout;
use cezve_ir::{Function, Symbol};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::cache::Cache;
use crate::toolchain::{self, write_file};
use crate::{Error, Options, Result, code};

/// About how many instructions go into one C file: enough to repay starting the compiler, and few enough to share the
/// work out evenly.
const UNIT_SIZE: u64 = 4_000;

#[derive(Default)]
pub struct Objects {
    pub names: Vec<String>,
    /// What they define or use.
    pub symbols: BTreeSet<Symbol>,
}

pub fn compile(functions: Vec<Function>, layout: &Layout, options: &Options, folder: &Path) -> Result<Objects> {
    if functions.is_empty() {
        return Ok(Objects::default());
    }
    let prelude = prelude();
    write_file(folder, PRELUDE_NAME, prelude.as_bytes())?;
    let mut flags = toolchain::required_flags(options);
    flags.extend(toolchain::optimising_flags(options).into_iter().map(str::to_owned));
    let version = toolchain::run(toolchain::compiler(folder).arg("--version"), "starting the C compiler")?;
    let common = format!("{} {version:?} {flags:?} {prelude}", toolchain::compiler_name());
    let cache = options.cache.as_deref().and_then(|root| Cache::open(root, common.as_bytes()));

    let compile = |functions| {
        let source = code::c_source(functions, layout, options);
        let text = source.text.as_bytes();
        // The name of the source goes into the object.
        let stem = format!("{:016x}", xxh3_64(text));
        let (name, object) = (format!("{stem}.c"), format!("{stem}.o"));
        if let Some(bytes) = cache.as_ref().and_then(|cache| cache.get(text)) {
            write_file(folder, &object, &bytes)?;
        } else {
            write_file(folder, &name, text)?;
            let mut command = toolchain::compiler(folder);
            command.args(&flags).arg(format!("-fdebug-prefix-map={}=.", folder.display()));
            toolchain::run(command.args(["-pipe", "-c", &name, "-o", &object]), "compiling the generated C")?;
            let bytes = fs::read(folder.join(&object)).map_err(Error::file("read", &folder.join(&object)))?;
            cache.iter().for_each(|cache| cache.put(text, &bytes));
        }
        Ok((object, source.symbols))
    };
    let compiled: Vec<_> =
        split(functions, layout).into_par_iter().with_max_len(1).map(compile).collect::<Result<_>>()?;
    cache.iter().for_each(Cache::trim);
    let (names, symbols): (_, Vec<_>) = compiled.into_iter().unzip();
    Ok(Objects { names, symbols: symbols.into_iter().flatten().collect() })
}

/// Whether a unit ends after a function depends on that function alone, so a change to one leaves other units as they
/// were.
fn split(mut functions: Vec<Function>, layout: &Layout) -> Vec<Vec<Function>> {
    code::sort_by_name(&mut functions, layout);
    let mut units = vec![Vec::new()];
    for function in functions {
        let draw = xxh3_64(layout.analysis.methods[function.method].to_string().as_bytes()) % UNIT_SIZE;
        let is_last = draw < function.values.len() as u64;
        units.last_mut().expect("there is always one").push(function);
        units.extend(is_last.then(Vec::new));
    }
    units.retain(|unit| !unit.is_empty());
    units
}
