//! Java's calling convention, and references to symbols.

use cezve_assembly::Label;
use cezve_ir::{Symbol, Ty, Value};
use cezve_layout::Helper;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{
    self as clif, AbiParam, ExtFuncData, ExternalName, FuncRef, GlobalValue, GlobalValueData, InstBuilder,
    MemFlagsData, SigRef, Signature, UserExternalName,
};
use cranelift_codegen::isa::CallConv;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::translate::{Translator, type_of};

#[derive(Default)]
pub struct Imports {
    /// By the number of the external name.
    pub labels: Vec<Label>,
    functions: FxHashMap<Symbol, FuncRef>,
    addresses: FxHashMap<Symbol, GlobalValue>,
    signatures: FxHashMap<(SmallVec<[Ty; 16]>, Ty), SigRef>,
}

/// The integer that a value travels as.
pub fn word_type(ty: Ty) -> clif::Type {
    if matches!(ty, Ty::Int | Ty::Float) { I32 } else { I64 }
}

pub fn signature(parameters: impl Iterator<Item = Ty>, result: Ty) -> Signature {
    let params = [I64].into_iter().chain(parameters.map(word_type)).map(AbiParam::new).collect();
    Signature { params, returns: [word_type(result), I64].map(AbiParam::new).into(), call_conv: CallConv::SystemV }
}

impl Translator<'_> {
    /// Calls a symbol, or else the address that is the first argument.
    pub fn invoke(&mut self, value: Value, callee: Option<Symbol>) -> Option<clif::Value> {
        let inst = &self.function[value];
        let args = &inst.args[usize::from(callee.is_none())..];
        let context = self.context;
        let words: SmallVec<[_; 8]> = [context].into_iter().chain(args.iter().map(|&arg| self.word(arg))).collect();
        let call = if let Some(symbol) = callee {
            let function = self.import(symbol, args, inst.ty);
            self.out.ins().call(function, &words)
        } else {
            let (signature, address) = (self.signature(args, inst.ty), self.value(inst.args[0]));
            self.out.ins().call_indirect(signature, address, &words)
        };
        let &[result, exception] = self.out.inst_results(call) else { return None };
        self.exceptions[value] = exception.into();
        Some(self.value_of_word(result, inst.ty))
    }

    pub fn word(&mut self, value: Value) -> clif::Value {
        let (ty, value) = (self.function[value].ty, self.value(value));
        if ty.is_float() { self.out.ins().bitcast(word_type(ty), MemFlagsData::new(), value) } else { value }
    }

    pub fn value_of_word(&mut self, word: clif::Value, ty: Ty) -> clif::Value {
        if ty.is_float() { self.out.ins().bitcast(type_of(ty), MemFlagsData::new(), word) } else { word }
    }

    pub fn address(&mut self, symbol: Symbol) -> clif::Value {
        let global = self.imports.addresses.get(&symbol).copied().unwrap_or_else(|| {
            let name = self.name(symbol.into());
            let data = GlobalValueData::Symbol { name, offset: 0.into(), colocated: true, tls: false };
            *self.imports.addresses.entry(symbol).or_insert(self.out.create_global_value(data))
        });
        self.out.ins().symbol_value(I64, global)
    }

    fn import(&mut self, symbol: Symbol, args: &[Value], result: Ty) -> FuncRef {
        if let Some(&function) = self.imports.functions.get(&symbol) {
            return function;
        }
        let (label, signature) = match self.register_keeping_stub(symbol) {
            Some(stub) => {
                let params = vec![AbiParam::new(I64); 1 + args.len()];
                let signature = Signature { params, returns: Vec::new(), call_conv: CallConv::PreserveAll };
                (Label::Named(stub), self.out.import_signature(signature))
            }
            None => (symbol.into(), self.signature(args, result)),
        };
        let data = ExtFuncData { name: self.name(label), signature, colocated: true, patchable: false };
        *self.imports.functions.entry(symbol).or_insert(self.out.import_function(data))
    }

    /// These helpers are seldom called from the midst of hot code, which should not have to spill for them.
    fn register_keeping_stub(&self, symbol: Symbol) -> Option<&'static str> {
        let has_floats = || self.function.values.values().any(|inst| inst.ty.is_float());
        match symbol {
            Symbol::Helper(Helper::Safepoint) => Some("cezve_safepoint_keeping_all"),
            Symbol::Helper(Helper::WriteBarrier) if has_floats() => Some("cezve_barrier_keeping_all"),
            Symbol::Helper(Helper::WriteBarrier) => Some("cezve_barrier_keeping_integers"),
            _ => None,
        }
    }

    fn signature(&mut self, args: &[Value], result: Ty) -> SigRef {
        let simplest = |ty| if word_type(ty) == I32 { Ty::Int } else { Ty::Long };
        let key = (args.iter().map(|&arg| simplest(self.function[arg].ty)).collect(), simplest(result));
        let entry = self.imports.signatures.entry(key);
        *entry.or_insert_with_key(|(args, result)| self.out.import_signature(signature(args.iter().copied(), *result)))
    }

    fn name(&mut self, label: Label) -> ExternalName {
        let name = UserExternalName::new(0, self.imports.labels.len() as u32);
        self.imports.labels.push(label);
        ExternalName::User(self.out.func.declare_imported_user_function(name))
    }
}
