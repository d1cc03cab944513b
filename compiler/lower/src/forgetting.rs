//! Has the few methods that watch the collector at work forget their dead references.
//!
//! Stacks are scanned conservatively, so a reference that is still in a register or a spill slot keeps its object alive.
//! That goes unnoticed, except by a method that asks for a collection or catches `OutOfMemoryError`. In those, each
//! reference that outlives a call is kept in an array instead, and its element is cleared at its last use. The
//! stack below them is wiped too, since the frames of their next calls would not overwrite all of it.

use std::collections::BTreeSet;
use std::mem::take;

use cezve_ir::{
    Block, Builder, Cfg, Edge, Function, Kind, MethodId, Op, Origin, Program, Symbol, Terminator, Ty, Value,
};
use cezve_layout::Helper;
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Placement;

type Live = BTreeSet<Value>;

/// A method watches the collector through a helper or two. Further up, or among many callers, `System.gc` is just one of
/// the rare things that a large program can come to, and the methods there must stay fast.
const MAX_DISTANCE: usize = 2;
const MAX_CALLERS: usize = 16;

const WIPE_STACK: Op = Op::Invoke(Symbol::Helper(Helper::WipeStack));

/// Comes after the optimiser, which would undo it, and before lowering.
pub fn forget_dead_references(functions: &mut [Function], placement: &dyn Placement) {
    let program: &dyn Program = placement.program();
    let is_application = |method: MethodId| program.class(program.method(method).class).is_application;
    let has_application_code = |function: &&mut Function| function.origins.values().any(|at| is_application(at.method));
    let functions: Vec<_> = functions.iter_mut().filter(has_application_code).collect();

    let is_gc = |method: MethodId| {
        let facts = program.method(method);
        facts.name == "gc" && matches!(&*program.class(facts.class).name, "java/lang/System" | "java/lang/Runtime")
    };
    let collects = |function: &Function, inst: Value, collecting: &FxHashSet<MethodId>| match function[inst].op {
        Op::Call(method) | Op::CallVirtual(method) => is_gc(method) || collecting.contains(&method),
        Op::CallNative(_) => is_gc(function.origins[function[inst].origin].method),
        _ => false,
    };
    let mut collecting = FxHashSet::default();
    for distance in 0..=MAX_DISTANCE {
        let unknown = functions.iter().filter(|function| !collecting.contains(&function.method));
        let found = unknown.filter(|function| insts(function).any(|inst| collects(function, inst, &collecting)));
        let found: Vec<_> = found.map(|function| function.method).collect();
        if distance > 0 && found.len() > MAX_CALLERS {
            break;
        }
        collecting.extend(found);
    }

    let catches_exhaustion = |function: &Function| {
        insts(function).any(|inst| match function[inst].op {
            Op::InstanceOf(class) | Op::IsExactly(class) => program.class(class).name == "java/lang/OutOfMemoryError",
            _ => false,
        })
    };
    for function in functions {
        if collecting.contains(&function.method) || catches_exhaustion(function) {
            keep_in_array(function, placement, &|function, inst| collects(function, inst, &collecting));
        }
    }
}

fn insts(function: &Function) -> impl Iterator<Item = Value> {
    function.blocks.values().flat_map(|block| &block.insts).copied()
}

/// Whether the operation may call something, and so has what outlives it put where calls do not reach.
fn may_call(op: Op) -> bool {
    use Op::*;
    matches!(op, Call(_) | CallVirtual(_) | CallNative(_) | CallAddress | New(_) | NewArray(_) | Initialise(_))
        || matches!(op, MonitorEnter | MonitorExit | CheckStore | PutField(_) | PutElement(Kind::Reference))
}

/// Gives both edges of each `Try` a block of their own, so that what they pass is fetched after the call.
fn split_tries(function: &mut Function) {
    for block in Cfg::reverse_postorder(function) {
        let Terminator::Try { inst, normal, mut catch } = function[block].terminator.clone() else { continue };
        let (after, landing, handler) = (function.add_block(), function.add_block(), catch.target);
        if let Some(caught) = function.caught(handler) {
            function[handler].insts.remove(0);
            function[handler].parameters.push(caught);
            function[caught].op = Op::Parameter;
        }
        let origin = function[inst].origin;
        catch.args.push(Builder::new(function, landing, origin).inst(Op::Caught, Ty::Ref, &[]));
        (function[after].cold, function[landing].cold) = (function[block].cold, true);
        (function[after].terminator, function[landing].terminator) =
            (Terminator::Jump(normal), Terminator::Jump(catch));
        let (normal, catch) = (Edge::to(after), Edge::to(landing));
        function[block].terminator = Terminator::Try { inst, normal, catch };
    }
}

struct Liveness {
    entering: SecondaryMap<Block, Live>,
    /// The references that outlive a call.
    lasting: Live,
}

impl Liveness {
    fn new(function: &Function, cfg: &Cfg) -> Liveness {
        let mut liveness = Liveness { entering: SecondaryMap::new(), lasting: Live::new() };
        let is_tracked = |value: &Value| function[*value].ty == Ty::Ref && !function[*value].op.is_constant();
        let mut has_changed = true;
        while take(&mut has_changed) {
            for &block in cfg.order.iter().rev() {
                let mut live = liveness.leaving(function, block);
                function[block].terminator.for_each_use(|value| live.extend(Some(value).filter(is_tracked)));
                for &inst in function[block].insts.iter().rev() {
                    live.remove(&inst);
                    if may_call(function[inst].op) {
                        liveness.lasting.extend(&live);
                    }
                    live.extend(function[inst].args.iter().copied().filter(is_tracked));
                }
                function[block].parameters.iter().for_each(|parameter| _ = live.remove(parameter));
                has_changed |= live != liveness.entering[block];
                liveness.entering[block] = live;
            }
        }
        liveness
    }

    fn leaving(&self, function: &Function, block: Block) -> Live {
        function[block].terminator.successors().flat_map(|successor| &self.entering[successor]).copied().collect()
    }
}

/// The array, and the references that have an element in it, in order.
struct Keeper {
    array: Value,
    kept: Vec<Value>,
}

impl Keeper {
    fn index(&self, code: &mut Builder, value: Value) -> Option<Value> {
        self.kept.binary_search(&value).ok().map(|index| code.int(index as i32))
    }

    fn fetch(&self, code: &mut Builder, value: Value) -> Value {
        let index = self.index(code, value);
        index.map_or(value, |index| code.inst(Op::GetElement(Kind::Reference), Ty::Ref, &[self.array, index]))
    }

    /// Stores the reference, or clears its element if it is dead.
    fn update(&self, code: &mut Builder, value: Value, is_live: bool) {
        if let Some(index) = self.index(code, value) {
            let stored = if is_live { value } else { code.null() };
            code.effect(Op::PutElement(Kind::Reference), &[self.array, index, stored]);
        }
    }
}

fn keep_in_array(function: &mut Function, placement: &dyn Placement, collects: &dyn Fn(&Function, Value) -> bool) {
    split_tries(function);
    let cfg = Cfg::new(function);
    let liveness = Liveness::new(function, &cfg);
    let leaving: Vec<_> = cfg.order.iter().map(|&block| liveness.leaving(function, block)).collect();
    let mut keeper = None;
    for (&block, leaving_block) in cfg.order.iter().zip(&leaving) {
        let (insts, parameters) = (take(&mut function[block].insts), function[block].parameters.clone());
        let mut terminator = take(&mut function[block].terminator);
        let tried = if let Terminator::Try { inst, .. } = terminator { Some(inst) } else { None };
        // How many uses in this block each value has yet to see.
        let mut uses = FxHashMap::<Value, usize>::default();
        terminator.for_each_use(|value| *uses.entry(value).or_default() += 1);
        insts.iter().flat_map(|&inst| &function[inst].args).for_each(|&arg| *uses.entry(arg).or_default() += 1);
        let mut code = Builder::new(function, block, Origin::START);
        let keeper = keeper.get_or_insert_with(|| {
            let length = code.int(liveness.lasting.len() as i32);
            let array = code.inst(Op::NewArray(placement.object_array()), Ty::Ref, &[length]);
            Keeper { array, kept: liveness.lasting.iter().copied().collect() }
        });

        let caught = insts.first().copied().filter(|&first| code.function[first].op == Op::Caught);
        code.function[block].insts.extend(caught);
        if caught.is_some() {
            code.effect(WIPE_STACK, &[]);
        }
        for &from in cfg.predecessors(block) {
            let dead = leaving[cfg.position(from) as usize].difference(&liveness.entering[block]);
            dead.for_each(|&value| keeper.update(&mut code, value, false));
        }
        let results = cfg.predecessors(block).iter().filter_map(|&from| match code.function[from].terminator {
            Terminator::Try { inst, .. } if liveness.entering[block].contains(&inst) && caught.is_none() => Some(inst),
            _ => None,
        });
        for value in Vec::from_iter(results).into_iter().chain(parameters).chain(caught) {
            keeper.update(&mut code, value, true);
        }

        let mut fetch = |code: &mut Builder, value: Value| {
            let (fetched, left) = (keeper.fetch(code, value), uses.entry(value).or_default());
            *left -= 1;
            if *left == 0 && !leaving_block.contains(&value) {
                keeper.update(code, value, false);
            }
            fetched
        };
        for inst in insts.into_iter().filter(|&inst| Some(inst) != caught) {
            code.origin = code.function[inst].origin;
            if collects(code.function, inst) {
                code.effect(WIPE_STACK, &[]);
            }
            let args = code.function[inst].args.clone().into_iter().map(|arg| fetch(&mut code, arg)).collect();
            code.function[inst].args = args;
            code.function[block].insts.push(inst);
            if Some(inst) != tried {
                keeper.update(&mut code, inst, true);
            }
        }
        terminator.map_uses(|value| fetch(&mut code, value));
        code.terminate(terminator);
    }
}
