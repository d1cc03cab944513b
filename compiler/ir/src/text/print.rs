//! Functions to text.

use cranelift_entity::SecondaryMap;

use super::syntax::{Syntax, spell_constant};
use crate::{Block, Cfg, Edge, Function, Op, Origin, Program, Terminator, Ty, Value};

/// Live blocks come in the order of their numbers, and values are numbered afresh.
pub fn print(function: &Function, program: &dyn Program) -> String {
    print_with_note(function, program, None)
}

/// The note follows an instruction, or the block's terminator.
pub fn print_with_note(
    function: &Function,
    program: &dyn Program,
    note: Option<(Block, Option<Value>, &str)>,
) -> String {
    let mut blocks = Cfg::reverse_postorder(function);
    blocks[1..].sort();
    let mut numbers = SecondaryMap::new();
    let values = blocks.iter().flat_map(|&block| function[block].parameters.iter().chain(&function[block].insts));
    let named = values.filter(|&&value| function[value].ty != Ty::Void && !function[value].op.is_constant());
    named.enumerate().for_each(|(number, &value)| numbers[value] = Some(number));

    let printer = Printer { function, program, numbers };
    let note_at = |block, inst| match note {
        Some((noted_block, noted_inst, text)) if (noted_block, noted_inst) == (block, inst) => {
            format!("  # <-- {text}")
        }
        _ => String::new(),
    };
    let mut text = printer.heading();
    for block in blocks {
        text += &printer.label(block);
        for &inst in function[block].insts.iter().filter(|&&inst| !function[inst].op.is_constant()) {
            text += &format!("    {}{}\n", printer.inst(inst), note_at(block, Some(inst)));
        }
        text += &format!("    {}{}\n", printer.terminator(&function[block].terminator), note_at(block, None));
    }
    text + "}\n"
}

struct Printer<'a> {
    function: &'a Function,
    program: &'a dyn Program,
    numbers: SecondaryMap<Value, Option<usize>>,
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn in_parentheses(list: String) -> String {
    if list.is_empty() { list } else { format!("({list})") }
}

impl Printer<'_> {
    fn heading(&self) -> String {
        let (method, program) = (self.function.method, self.program);
        let facts = program.method(method);
        let spell = |(ty, class): (&Ty, &Option<_>)| class.map_or(ty.spell(program), |c| Syntax::spell(c, program));
        let parameters = list(facts.parameters.iter().zip(&facts.parameter_classes).map(spell));
        let result = spell((&facts.result, &facts.result_class));
        let modifier = if facts.is_static { " static" } else { "" };
        format!("method {}({parameters}) -> {result}{modifier} {{\n", method.spell(program))
    }

    fn label(&self, block: Block) -> String {
        let data = &self.function[block];
        let parameters = in_parentheses(list(data.parameters.iter().map(|&value| self.definition(value))));
        let cold = if data.cold { " cold" } else { "" };
        let counted = if data.counted { " counted" } else { "" };
        format!("{block}{parameters}{cold}{counted}:\n")
    }

    fn definition(&self, value: Value) -> String {
        format!("{}: {}", self.value(value), self.function[value].ty.spell(self.program))
    }

    fn value(&self, value: Value) -> String {
        let inst = &self.function[value];
        spell_constant(inst.op, inst.ty)
            .unwrap_or_else(|| self.numbers[value].map_or("dead".into(), |n| format!("v{n}")))
    }

    fn values(&self, values: &[Value]) -> String {
        list(values.iter().map(|&value| self.value(value)))
    }

    fn inst(&self, value: Value) -> String {
        let inst = &self.function[value];
        let mut text = if inst.ty == Ty::Void { String::new() } else { self.definition(value) + " = " };
        text += &inst.op.spell(self.program);
        if !inst.args.is_empty() {
            text += &format!(" {}", self.values(&inst.args));
        }
        let origin = self.function.origins[inst.origin];
        let is_traced = inst.op.can_throw() || matches!(inst.op, Op::Invoke(_) | Op::InvokeIndirect);
        if is_traced && (origin.line != 0 || origin.caller.is_some()) {
            text += &format!(" at {}", self.origin(inst.origin));
        }
        text
    }

    fn origin(&self, origin: Origin) -> String {
        let origins = &self.function.origins;
        let frames = std::iter::successors(Some(origins[origin]), |frame| Some(origins[frame.caller?]));
        list(frames.map(|frame| format!("{} {}", frame.method.spell(self.program), frame.line)))
    }

    fn edge(&self, edge: &Edge) -> String {
        format!("{}{}", edge.target, in_parentheses(self.values(&edge.args)))
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Jump(edge) => format!("jump {}", self.edge(edge)),
            Terminator::Branch { condition, then, otherwise } => {
                format!("branch {}, {}, {}", self.value(*condition), self.edge(then), self.edge(otherwise))
            }
            Terminator::Switch { value, cases, default } => {
                let cases: String = cases.iter().map(|(key, edge)| format!("{key}: {}, ", self.edge(edge))).collect();
                format!("switch {}, {cases}default: {}", self.value(*value), self.edge(default))
            }
            Terminator::Try { normal, catch, .. } => format!("try {}, catch {}", self.edge(normal), self.edge(catch)),
            Terminator::Return(None) => "return".into(),
            Terminator::Return(Some(value)) => format!("return {}", self.value(*value)),
            Terminator::Throw(value) => format!("throw {}", self.value(*value)),
            Terminator::Unreachable => "unreachable".into(),
        }
    }
}
