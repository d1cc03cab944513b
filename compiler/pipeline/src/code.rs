//! Lowers functions and sends them through a back end, on every core. Results keep their order.

use cezve_assembly::Assembly;
use cezve_emit_c::{Source, Unit};
use cezve_emit_cranelift::{Emitter, Target};
use cezve_image::Layout;
use cezve_ir::Function;
use cezve_lower::{Goal, Placement, lower};
use rayon::prelude::*;

use crate::Options;
use crate::data::Sizes;

fn lowered(mut function: Function, layout: &Layout) -> Function {
    let method = layout.program().method(function.method);
    let goal = match method.name.as_str() {
        _ if layout.summary(function.method).is_hot => Goal::Speed,
        "<clinit>" => Goal::Size,
        // Heat is a guess, and an application spends most of its time in its own code.
        _ if layout.program().class(method.class).is_application => Goal::Speed,
        _ => Goal::Balance,
    };
    lower(&mut function, layout, goal);
    function
}

pub fn machine_code(mut functions: Vec<Function>, layout: &Layout, options: &Options, sizes: &mut Sizes) -> Assembly {
    let is_hot = |function: &Function| layout.summary(function.method).is_hot;
    // Hot code shares as few pages and cache lines as it can with the rest, and a package that a run does not use is
    // never paged in.
    sort_by_name(&mut functions, layout);
    functions.sort_by_key(is_hot);
    let target = Target::new(options.cpu, options.debug_info);
    let compile = |emitter: &mut Emitter, function: Function| {
        let optimise = is_hot(&function);
        emitter.compile(&lowered(function, layout), optimise)
    };
    let codes: Vec<_> = functions.into_par_iter().map_init(|| Emitter::new(&target, layout), compile).collect();
    let mut assembly = Assembly::default();
    let mut placed = Vec::new();
    for code in codes {
        sizes.code[layout.program().method(code.method).class] += code.size();
        let start = code.add_to(&mut assembly);
        placed.extend(options.debug_info.then_some((code, start)));
    }
    cezve_emit_cranelift::describe(&placed, layout.program(), &mut assembly);
    assembly
}

/// One C file.
pub fn c_source(functions: Vec<Function>, layout: &Layout, options: &Options) -> Source {
    let mut unit = Unit::new(layout, options.debug_info);
    functions.into_iter().for_each(|function| unit.add(lowered(function, layout)));
    unit.finish()
}

/// By class, and then as in the source.
pub fn sort_by_name(functions: &mut [Function], layout: &Layout) {
    functions.sort_by_key(|function| {
        let method = layout.analysis.methods[function.method];
        (method.class.name, method.index, method.name, method.descriptor)
    });
}
