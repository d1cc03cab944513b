//! Translates a function's blocks and values into Cranelift's.

use cezve_assembly::Label;
use cezve_ir::{Block, Cfg, Edge, Function, Loops, Op, Symbol, Terminator, Ty, Value, WholeProgram};
use cezve_lower::Access;
use cranelift_codegen::ir::types::{F32, F64, I32, I64};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, SourceLoc, TrapCode};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use smallvec::SmallVec;

use crate::Target;
use crate::calls::{Imports, signature, word_type};

pub struct Translator<'a> {
    pub function: &'a Function,
    pub program: &'a dyn WholeProgram,
    pub out: FunctionBuilder<'a>,
    pub imports: Imports,
    pub loops: Loops,
    pub context: clif::Value,
    /// The exception that each call returned.
    pub exceptions: SecondaryMap<Value, PackedOption<clif::Value>>,
    values: SecondaryMap<Value, PackedOption<clif::Value>>,
    blocks: SecondaryMap<Block, PackedOption<clif::Block>>,
    /// The one block that returns, so that there is one epilogue. It takes the result, if any, and the exception.
    exit: clif::Block,
}

/// Gives the label of each of the external names that the translation uses.
pub fn translate(
    function: &Function,
    program: &dyn WholeProgram,
    target: &Target,
    into: &mut clif::Function,
    buffers: &mut FunctionBuilderContext,
) -> Vec<Label> {
    let parameters = &function[function.entry].parameters;
    into.signature = signature(parameters.iter().map(|&parameter| function[parameter].ty), function.result);
    // Locations are kept as distances from this one, and a distance of -1 would mean that there is none.
    into.params.ensure_base_srcloc(SourceLoc::new(0));
    let mut out = FunctionBuilder::new(into, buffers);
    let (entry, exit) = (out.create_block(), out.create_block());
    out.append_block_params_for_function_params(entry);
    out.switch_to_block(entry);
    let arguments = out.block_params(entry).to_vec();

    let cfg = Cfg::new(function);
    let mut translator = Translator {
        function,
        program,
        out,
        imports: Imports::default(),
        loops: Loops::new(&cfg),
        context: arguments[0],
        exceptions: SecondaryMap::new(),
        values: SecondaryMap::with_capacity(function.values.len()),
        blocks: SecondaryMap::with_capacity(function.blocks.len()),
        exit,
    };
    for (&parameter, &word) in parameters.iter().zip(&arguments[1..]) {
        translator.values[parameter] = translator.value_of_word(word, function[parameter].ty).into();
    }
    translator.body(&cfg.order, target.debug_info);
    translator.out.seal_all_blocks();
    translator.out.finalize(target.quick.frontend_config());
    translator.imports.labels
}

pub fn type_of(ty: Ty) -> clif::Type {
    match ty {
        Ty::Int => I32,
        Ty::Float => F32,
        Ty::Double => F64,
        Ty::Long | Ty::Ref | Ty::Void => I64,
    }
}

impl Translator<'_> {
    fn body(&mut self, order: &[Block], debug_info: bool) {
        let function = self.function;
        for &block in &order[1..] {
            let new = self.out.create_block();
            if function[block].cold {
                self.out.set_cold_block(new);
            }
            for &parameter in &function[block].parameters {
                self.values[parameter] = self.out.append_block_param(new, type_of(function[parameter].ty)).into();
            }
            self.blocks[block] = new.into();
        }
        for &block in order {
            if let Some(new) = self.blocks[block].expand() {
                self.out.switch_to_block(new);
            }
            for &inst in &function[block].insts {
                if debug_info || matches!(function[inst].op, Op::Invoke(_) | Op::InvokeIndirect) {
                    self.out.set_srcloc(SourceLoc::new(function[inst].origin.as_u32()));
                }
                self.values[inst] = self.inst(inst).into();
            }
            self.terminator(block);
        }

        self.out.switch_to_block(self.exit);
        let has_result = function.result != Ty::Void;
        let result = has_result.then(|| self.out.append_block_param(self.exit, word_type(function.result)));
        let exception = self.out.append_block_param(self.exit, I64);
        self.out.ins().return_(&[result.unwrap_or(exception), exception]);
    }

    /// What costs one instruction is made again at each use, where it may become an operand and needs no register.
    pub fn value(&mut self, value: Value) -> clif::Value {
        let inst = &self.function[value];
        match (inst.op, inst.ty) {
            (Op::Const(bits), Ty::Int) => self.out.ins().iconst(I32, i64::from(bits as u32)),
            (Op::Const(bits), Ty::Float) => self.out.ins().f32const(f32::from_bits(bits as u32)),
            (Op::Const(bits), Ty::Double) => self.out.ins().f64const(f64::from_bits(bits as u64)),
            (Op::Const(bits), _) => self.out.ins().iconst(I64, bits),
            (Op::Object(object), _) => self.address(Symbol::Object(object)),
            (Op::Address(symbol), _) => self.address(symbol),
            (Op::Compare(_), _) => {
                let flag = self.condition(value);
                self.out.ins().uextend(I32, flag)
            }
            _ => self.values[value].expect("a definition comes before its uses"),
        }
    }

    fn inst(&mut self, value: Value) -> Option<clif::Value> {
        let inst = &self.function[value];
        let args = &inst.args[..];
        Some(match inst.op {
            Op::Const(_) | Op::Object(_) | Op::Address(_) | Op::Compare(_) => return None,
            Op::Unary(op) => self.unary(op, inst.ty, args[0]),
            Op::Binary(op) => self.binary(op, inst.ty, args[0], args[1]),
            Op::Fma => {
                let [a, b, c] = [args[0], args[1], args[2]].map(|arg| self.value(arg));
                self.out.ins().fma(a, b, c)
            }
            Op::Select => {
                let (then, otherwise, condition) = (self.value(args[1]), self.value(args[2]), self.condition(args[0]));
                self.out.ins().select(condition, then, otherwise)
            }
            Op::Context => self.context,
            Op::Invoke(symbol) => return self.invoke(value, Some(symbol)),
            Op::InvokeIndirect => return self.invoke(value, None),
            Op::Exception => self.exceptions[args[0]].expect("the call came first"),
            Op::Atomic(kind, update) => self.atomic(kind, update, args),
            Op::Fence(order) => {
                self.fence(order);
                return None;
            }
            Op::KeepAlive => {
                self.keep_alive(args[0]);
                return None;
            }
            op => match Access::of(inst, self.program) {
                Some(access) => return self.access(access),
                None => unreachable!("lowering leaves no {op:?}"),
            },
        })
    }

    fn terminator(&mut self, block: Block) {
        match &self.function[block].terminator {
            Terminator::Jump(edge) => {
                let (target, args) = self.edge(edge);
                self.out.ins().jump(target, &args);
            }
            Terminator::Branch { condition, then, otherwise } => self.branch(block, *condition, [then, otherwise]),
            Terminator::Switch { value, cases, default } => self.switch(*value, cases, default),
            Terminator::Return(result) => {
                let (result, none) = (result.map(|result| self.word(result)), self.out.ins().iconst(I64, 0));
                self.leave(result, none);
            }
            Terminator::Throw(exception) => {
                // Any result will do, and this one is at hand.
                let exception = self.value(*exception);
                let result = (self.function.result != Ty::Void).then(|| match word_type(self.function.result) {
                    I32 => self.out.ins().ireduce(I32, exception),
                    _ => exception,
                });
                self.leave(result, exception);
            }
            Terminator::Unreachable => _ = self.out.ins().trap(TrapCode::unwrap_user(1)),
            Terminator::Try { .. } => unreachable!("lowering leaves no `Try`"),
        }
    }

    fn leave(&mut self, result: Option<clif::Value>, exception: clif::Value) {
        let args: SmallVec<[BlockArg; 2]> = result.into_iter().chain([exception]).map(BlockArg::from).collect();
        self.out.ins().jump(self.exit, &args);
    }

    pub fn edge(&mut self, edge: &Edge) -> (clif::Block, SmallVec<[BlockArg; 8]>) {
        let args = edge.args.iter().map(|&arg| self.value(arg).into()).collect();
        (self.blocks[edge.target].expect("nothing jumps to the entry"), args)
    }
}
