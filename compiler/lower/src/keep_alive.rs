//! Keeps arrays visible to the conservative collector in code that a C compiler optimises.
//!
//! In a loop, such a compiler replaces an array by a cursor, which need not point into the array at a safepoint. A use
//! of the array at the head of that loop keeps the reference itself in a register or on the stack.

use cezve_ir::{Block, Cfg, Function, Loops, Op, Origin, Program, Symbol, Ty, Value};
use cezve_layout::Helper;
use cranelift_entity::SecondaryMap;

use crate::{Access, Base};

/// The function must have been lowered.
pub fn keep_arrays_alive(function: &mut Function, program: &dyn Program) {
    let cfg = Cfg::new(function);
    let loops = Loops::new(&cfg);
    let mut homes = SecondaryMap::<Value, Option<Block>>::new();
    let mut has_safepoint = SecondaryMap::<_, bool>::new();
    for &block in &cfg.order {
        let data = &function[block];
        data.parameters.iter().chain(&data.insts).for_each(|&value| homes[value] = Some(block));
        if data.insts.iter().any(|&inst| is_safepoint(function[inst].op)) {
            loops.around(block).for_each(|around| has_safepoint[around] = true);
        }
    }

    let mut wanted = Vec::new();
    for &block in &cfg.order {
        for array in function[block].insts.iter().filter_map(|&inst| indexed_object(function, inst, program)) {
            let home = homes[array].expect("a value that is used is defined");
            if loops.is_irreducible {
                wanted.push((block, array));
            } else {
                let invariant_in = loops.around(block).take_while(|&around| !loops.contains(around, home));
                let outermost = invariant_in.last().filter(|&around| has_safepoint[around]);
                wanted.extend(outermost.map(|around| (loops.loops[around].header, array)));
            }
        }
    }
    wanted.sort_unstable();
    wanted.dedup();
    for (block, array) in wanted {
        let keep = function.add_value(Op::KeepAlive, Ty::Void, &[array], Origin::START);
        function[block].insts.push(keep);
    }
}

/// Whether a lowered operation may collect, or look at the stack.
pub fn is_safepoint(op: Op) -> bool {
    match op {
        Op::Invoke(Symbol::Helper(
            Helper::WriteBarrier | Helper::Count | Helper::FloatRemainder | Helper::DoubleRemainder,
        )) => false,
        op => matches!(op, Op::Invoke(_) | Op::InvokeIndirect),
    }
}

/// The movable object that an instruction reads or writes at a variable offset.
fn indexed_object(function: &Function, inst: Value, program: &dyn Program) -> Option<Value> {
    let access = Access::of(&function[inst], program)?;
    let (Base::Value(base), Some(index)) = (access.base, access.index) else { return None };
    let is_movable = function[base].ty == Ty::Ref && !function[base].op.is_constant();
    (is_movable && function.bits(index).is_none()).then_some(base)
}
