//! One function: its variables, statements and jumps.

use std::fmt::{Arguments, Write};

use cezve_ir::{Block, Cfg, Edge, Function, MethodId, Op, Origin, Symbol, Terminator, Ty, Value};
use cranelift_entity::SecondaryMap;

use crate::expression::{c_type, is_spelled_at_uses, value_of_word, word_type};
use crate::unit::parameter_types;
use crate::{Unit, comment, string_literal};

pub(crate) struct Body<'a, 'b> {
    pub unit: &'a mut Unit<'b>,
    pub function: &'a Function,
    /// The hot blocks in reverse postorder, then the cold ones.
    order: Vec<Block>,
    /// Whether something reads each value. C compilers warn of variables that nothing reads.
    is_read: SecondaryMap<Value, bool>,
    /// Whether some `goto` leads to each block, likewise.
    is_labelled: SecondaryMap<Block, bool>,
    /// The Java method and line that the current statement comes from.
    line: Option<(MethodId, u16)>,
    text: String,
    keeps_result: bool,
}

impl<'a, 'b> Body<'a, 'b> {
    pub fn new(unit: &'a mut Unit<'b>, function: &'a Function) -> Self {
        let mut order = Cfg::reverse_postorder(function);
        order[1..].sort_by_key(|&block| function[block].cold);
        let (is_read, is_labelled) = (values_read(function, &order), SecondaryMap::new());
        Body { unit, function, order, is_read, is_labelled, line: None, text: String::new(), keeps_result: false }
    }

    pub fn write(mut self) {
        let function = self.function;
        let mut blocks = Vec::new();
        for (position, block) in self.order.clone().into_iter().enumerate() {
            let insts = &function[block].insts;
            insts.iter().enumerate().for_each(|(index, &inst)| self.inst(inst, insts.get(index + 1).copied()));
            self.terminator(&function[block].terminator, self.order.get(position + 1).copied());
            blocks.push((block, std::mem::take(&mut self.text)));
        }
        self.head();
        for (block, text) in blocks {
            if self.is_labelled[block] {
                _ = writeln!(self.text, "{block}:");
            }
            self.text += &text;
        }
        self.unit.code.extend([&self.text, "}\n"]);
    }

    fn head(&mut self) {
        let function = self.function;
        let (method, parameters) = (self.unit.program.method(function.method), &function[function.entry].parameters);
        let class = self.unit.program.class(method.class).name.replace('/', ".");
        _ = writeln!(self.text, "\n/* {} */", comment(&format!("{class}.{}{}", method.name, method.descriptor)));
        let first_line = function.origins.values().filter(|at| at.caller.is_none() && at.line > 0).map(|at| at.line);
        self.line = first_line.min().map(|line| (function.method, line));
        self.line_directive();
        _ = write!(self.text, "METHOD {}(Context *context", self.unit.name(Symbol::Method(function.method)));
        for &parameter in parameters {
            let ty = function[parameter].ty;
            _ = write!(self.text, ", {} {parameter}{}", word_type(ty), if ty.is_float() { "_bits" } else { "" });
        }
        self.text += ") {\n";

        let defined = |&block: &Block| function[block].parameters.iter().chain(&function[block].insts).copied();
        let is_variable = |&value: &Value| {
            let is_parameter = parameters.contains(&value) && !function[value].ty.is_float();
            self.is_read[value] && !is_parameter && !is_spelled_at_uses(function[value].op)
        };
        let variables: Vec<_> = self.order.iter().flat_map(defined).filter(is_variable).collect();
        for ty in [Ty::Ref, Ty::Int, Ty::Long, Ty::Float, Ty::Double] {
            let names: Vec<_> = variables.iter().filter(|&&it| function[it].ty == ty).map(Value::to_string).collect();
            names.chunks(16).for_each(|names| _ = writeln!(self.text, "    {} {};", c_type(ty), names.join(", ")));
        }
        if self.keeps_result {
            self.text += "    Returned result;\n";
        }
        for &parameter in parameters.iter().filter(|it| variables.contains(it)) {
            let value = value_of_word(format!("{parameter}_bits"), function[parameter].ty);
            self.statement(format_args!("{parameter} = {value};"));
        }
        if self.unit.placement.summary(function.method).checks_stack {
            let frame = self.unit.frame(function, Origin::START);
            self.statement(format_args!("CHECK_STACK({frame})"));
        }
    }

    fn inst(&mut self, value: Value, next: Option<Value>) {
        let inst = &self.function[value];
        if is_spelled_at_uses(inst.op) || (inst.op.is_pure() && !self.is_read[value]) {
            return;
        }
        self.locate(inst.origin);
        let is_exception = |next: Value| self.function[next].op == Op::Exception && self.is_read[next];
        let expression = match inst.op {
            Op::Invoke(_) | Op::InvokeIndirect => return self.call(value, next.is_some_and(is_exception)),
            _ => self.expression(value),
        };
        match (self.is_read[value], inst.ty) {
            (true, _) => self.statement(format_args!("{value} = {expression};")),
            (false, Ty::Void) => self.statement(format_args!("{expression};")),
            (false, _) => self.statement(format_args!("(void){expression};")),
        }
    }

    /// Lowering reads a call's exception right after the call, so one variable serves for all results.
    fn call(&mut self, value: Value, is_tested: bool) {
        let (function, inst) = (self.function, &self.function[value]);
        let args = &inst.args[usize::from(inst.op == Op::InvokeIndirect)..];
        let types = args.iter().map(|&arg| function[arg].ty);
        let mut call = if let Op::Invoke(symbol) = inst.op {
            let name = self.unit.name(symbol);
            self.unit.declare_function(&name, types);
            name
        } else {
            format!("((Returned (*)({})){})", parameter_types(types), self.operand(inst.args[0]))
        };
        call = args.iter().fold(call + "(context", |call, &arg| call + ", " + &self.word(arg)) + ")";
        if cezve_lower::is_safepoint(inst.op) {
            call = format!("CALL({}, {call})", self.unit.frame(function, inst.origin));
        }
        let keeps_result = self.is_read[value] || is_tested;
        self.keeps_result |= keeps_result;
        self.statement(format_args!("{}{call};", if keeps_result { "result = " } else { "" }));
        if self.is_read[value] {
            self.statement(format_args!("{value} = {};", value_of_word("result.value".into(), inst.ty)));
        }
    }

    fn terminator(&mut self, terminator: &Terminator, next: Option<Block>) {
        let statement = match terminator {
            Terminator::Jump(edge) => self.jump(edge, next),
            Terminator::Branch { condition, then, otherwise } => {
                let is_cold = |edge: &Edge| self.function[edge.target].cold;
                let inverted = Some(then.target) == next || (is_cold(otherwise) && !is_cold(then));
                let (taken, other) = if inverted { (otherwise, then) } else { (then, otherwise) };
                let hint = [["", "LIKELY"], ["UNLIKELY", ""]][usize::from(is_cold(taken))][usize::from(is_cold(other))];
                self.locate(self.function[*condition].origin);
                let (test, jump) = (self.condition(*condition, inverted), self.jump(taken, None));
                let test = match (self.function[taken.target].weight, self.function[other.target].weight) {
                    _ if !hint.is_empty() => format!("{hint}({test})"),
                    (Some(yes), Some(no)) if yes + no > 0.0 => format!("CHANCE({:.2}, {test})", yes / (yes + no)),
                    _ => test,
                };
                self.statement(format_args!("if ({test}) {jump}"));
                self.jump(other, next)
            }
            Terminator::Switch { value, cases, default } => {
                let mut switch = format!("switch ({}) {{\n", self.operand(*value));
                cases.iter().for_each(|(key, edge)| _ = writeln!(switch, "    case {key}: {}", self.jump(edge, None)));
                format!("{switch}    default: {}\n    }}", self.jump(default, None))
            }
            Terminator::Return(None) => "RETURN(0);".to_owned(),
            Terminator::Return(Some(value)) if word_type(self.function.result) == "i32" => {
                format!("RETURN((u32){});", self.word(*value))
            }
            Terminator::Return(Some(value)) => format!("RETURN({});", self.word(*value)),
            Terminator::Throw(exception) => format!("THROW({});", self.operand(*exception)),
            Terminator::Unreachable => "__builtin_trap();".to_owned(),
            Terminator::Try { .. } => unreachable!("lowering leaves no `Try`"),
        };
        if !statement.is_empty() {
            self.statement(format_args!("{statement}"));
        }
    }

    /// One statement that passes an edge's arguments and goes to its target, unless that comes next.
    fn jump(&mut self, edge: &Edge, next: Option<Block>) -> String {
        let (function, parameters) = (self.function, &self.function[edge.target].parameters);
        let pairs = parameters.iter().copied().zip(edge.args.iter().copied());
        let moves: Vec<_> = pairs.filter(|&(to, from)| to != from && self.is_read[to]).collect();
        let reads_parameter = |from: Value| parameters.contains(&from) || matches!(function[from].op, Op::Compare(_));
        let needs_temporaries = moves.iter().skip(1).any(|&(_, from)| reads_parameter(from));

        let mut statements = Vec::new();
        for &(to, from) in &moves {
            let from = self.operand(from);
            let temporary = needs_temporaries.then(|| format!("{} next_{to} = {from};", c_type(function[to].ty)));
            statements.push(temporary.unwrap_or_else(|| format!("{to} = {from};")));
        }
        if needs_temporaries {
            statements.extend(moves.iter().map(|(to, _)| format!("{to} = next_{to};")));
        }
        if Some(edge.target) != next {
            self.is_labelled[edge.target] = true;
            statements.push(format!("goto {};", edge.target));
        }
        if statements.len() > 1 { format!("{{ {} }}", statements.join(" ")) } else { statements.concat() }
    }

    fn locate(&mut self, origin: Origin) {
        let at = self.function.origins[origin];
        if at.line > 0 && self.line.replace((at.method, at.line)) != self.line && !self.unit.debug_info {
            let file = comment(self.source_file(at.method).rsplit('/').next().unwrap_or_default());
            _ = writeln!(self.text, "    /* {file}:{} */", at.line);
        }
    }

    fn statement(&mut self, statement: Arguments) {
        self.line_directive();
        _ = writeln!(self.text, "    {statement}");
    }

    fn line_directive(&mut self) {
        if let Some((method, line)) = self.line.filter(|_| self.unit.debug_info) {
            let file = string_literal(&self.source_file(method));
            _ = writeln!(self.text, "#line {line} {file}");
        }
    }

    fn source_file(&self, method: MethodId) -> String {
        cezve_lower::source_path(self.unit.program, method)
    }
}

/// The values that the function's effects depend on.
fn values_read(function: &Function, order: &[Block]) -> SecondaryMap<Value, bool> {
    let mut passed = SecondaryMap::<Value, Vec<Value>>::new();
    let mut pending = Vec::new();
    for data in order.iter().map(|&block| &function[block]) {
        let effects = data.insts.iter().map(|&inst| &function[inst]).filter(|inst| !inst.op.is_pure());
        pending.extend(effects.flat_map(|inst| inst.args.iter().copied()).chain(data.terminator.operand()));
        for edge in data.terminator.edges() {
            let pairs = function[edge.target].parameters.iter().zip(&edge.args);
            pairs.for_each(|(&parameter, &arg)| passed[parameter].push(arg));
        }
    }
    let mut is_read = SecondaryMap::with_capacity(function.values.len());
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut is_read[value], true) && function[value].op != Op::Exception {
            pending.extend(function[value].args.iter().chain(&passed[value]));
        }
    }
    is_read
}
