//! Weighs the branches of the class library that are known to be lopsided: buffers seldom grow, and most text is Latin-1.

use cezve_ir::{Block, Condition, FieldId, Function, MethodId, Op, Program, Terminator, Value};
use cranelift_entity::EntitySet;

const GROWTH: f32 = 0.008;
const WIDE_TEXT: f32 = 0.08;

/// Whether it gives an existing object a new array.
pub fn replaces_array(function: &Function, program: &dyn Program) -> bool {
    let is_array =
        |field: FieldId| program.field(field).declared.is_some_and(|class| program.class(class).element.is_some());
    let stores = |op| matches!(op, Op::PutField(field) if is_array(field));
    program.method(function.method).name != "<init>" && function.values.values().any(|inst| stores(inst.op))
}

/// It leaves alone what a profile has weighed.
pub fn predict(function: &mut Function, replacers: &EntitySet<MethodId>, program: &dyn Program) {
    if program.class(program.method(function.method).class).is_application {
        return;
    }
    for block in function.blocks.keys() {
        let Terminator::Branch { condition, then, otherwise } = &function[block].terminator else { continue };
        let grows = [then, otherwise].map(|edge| grows_buffer(function, edge.target, replacers, program));
        let (unlikely, weight) = match wide_text_edge(function, *condition, program) {
            _ if [then, otherwise]
                .iter()
                .any(|edge| function[edge.target].weight.is_some() || function[edge.target].cold) =>
            {
                continue;
            }
            Some(index) => (index, WIDE_TEXT),
            None if grows[0] != grows[1] => (usize::from(grows[1]), GROWTH),
            None => continue,
        };
        for index in 0..2 {
            let edge = function.split_edge(block, index);
            function[edge].weight = Some(if index == unlikely { weight } else { 1.0 - weight });
        }
    }
}

/// Whether the block gets hold of a new array, and then joins another path.
fn grows_buffer(function: &Function, block: Block, replacers: &EntitySet<MethodId>, program: &dyn Program) -> bool {
    let gives_array =
        |method| program.method(method).result_class.is_some_and(|class| program.class(class).element.is_some());
    let grows = |&inst: &Value| match function[inst].op {
        Op::Call(method) => {
            replacers.contains(method) || gives_array(method) && program.method(method).parameters.len() > 1
        }
        op => matches!(op, Op::NewArray(_)),
    };
    matches!(function[block].terminator, Terminator::Jump(_)) && function[block].insts.iter().any(grows)
}

/// Which edge a test of a string's coder takes for UTF-16.
fn wide_text_edge(function: &Function, condition: Value, program: &dyn Program) -> Option<usize> {
    let is_core =
        |class| matches!(program.class(class).name.as_str(), "java/lang/String" | "java/lang/AbstractStringBuilder");
    let is_coder = |value: Value| match function[value].op {
        Op::GetField(field) => program.field(field).name == "coder" && is_core(program.field(field).class),
        Op::Call(method) => {
            matches!(program.method(method).name.as_str(), "coder" | "getCoder")
                && is_core(program.method(method).class)
        }
        _ => false,
    };
    match (function[condition].op, &function[condition].args[..]) {
        (Op::Call(method), _) => {
            (program.method(method).name == "isLatin1" && is_core(program.method(method).class)).then_some(1)
        }
        (Op::Compare(test @ (Condition::Eq | Condition::Ne)), &[a, zero]) if function.bits(zero) == Some(0) => {
            let when_nonzero = if is_coder(a) { 0 } else { wide_text_edge(function, a, program)? };
            Some(when_nonzero ^ usize::from(test == Condition::Eq))
        }
        _ => None,
    }
}
