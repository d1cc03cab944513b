//! Turns lowered functions into machine code with Cranelift, which compiles ten to thirty times as fast as a C compiler.

mod arch;
mod arithmetic;
mod branches;
mod calls;
mod code;
mod dwarf;
mod memory;
mod translate;

use cezve_assembly::arch::Cpu;
use cezve_ir::Function;
use cezve_lower::Placement;
use cranelift_codegen::Context;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;

pub use code::Code;
pub use dwarf::describe;

/// The processor fetches instructions in blocks of this size.
const HOT_ALIGNMENT: usize = 32;

/// Cranelift's settings for one build.
pub struct Target {
    quick: OwnedTargetIsa,
    optimising: OwnedTargetIsa,
    /// Whether every instruction has its line recorded, and not only calls.
    debug_info: bool,
}

impl Target {
    pub fn new(cpu: Cpu, debug_info: bool) -> Target {
        let isa = |level| {
            let mut flags = settings::builder();
            let choices = [
                ("opt_level", level),
                ("preserve_frame_pointers", "true"),
                // The optimiser has removed the loads that it may. Without this, each load stays where it is, which is
                // all that Java's orderings need on the way into the processor.
                ("enable_alias_analysis", "false"),
                ("enable_verifier", "false"),
                ("unwind_info", "false"),
                ("use_colocated_libcalls", "true"),
            ];
            choices.into_iter().for_each(|(name, value)| flags.set(name, value).expect("Cranelift has this setting"));
            arch::isa(cpu, settings::Flags::new(flags))
        };
        Target { quick: isa("none"), optimising: isa("speed"), debug_info }
    }
}

/// Compiles functions on one thread, reusing its buffers.
pub struct Emitter<'a> {
    target: &'a Target,
    placement: &'a dyn Placement,
    context: Context,
    builder: FunctionBuilderContext,
}

impl<'a> Emitter<'a> {
    pub fn new(target: &'a Target, placement: &'a dyn Placement) -> Self {
        Emitter { target, placement, context: Context::new(), builder: FunctionBuilderContext::new() }
    }

    /// `optimise` adds Cranelift's own rewrites, which take time and matter little outside loops.
    pub fn compile(&mut self, function: &Function, optimise: bool) -> Code {
        let Emitter { target, placement, context, builder } = self;
        context.clear();
        let labels = translate::translate(function, placement.program(), target, &mut context.func, builder);
        let isa = if optimise { &target.optimising } else { &target.quick };
        match context.compile(&**isa, &mut ControlPlane::default()) {
            Ok(compiled) => {
                let mut code = Code::new(function, compiled, &labels, placement.summary(function.method).checks_stack);
                if optimise {
                    code.alignment = code.alignment.max(HOT_ALIGNMENT);
                }
                if target.debug_info {
                    code.record_lines(function, compiled);
                }
                code
            }
            Err(error) => panic!("{:?}\n{}", error.inner, cezve_ir::print(function, placement.program())),
        }
    }
}
