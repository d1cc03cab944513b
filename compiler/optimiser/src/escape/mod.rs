//! Partial escape analysis. A new object stays virtual, as the values of its fields, until a path needs the object
//! itself, and is allocated there. Locks on a virtual object are only counted.
//!
//! It goes through the function once, in reverse postorder. A guess that turns out wrong is noted, and it starts again.

mod merge;
mod state;

use cezve_ir::{
    Block, ClassId, Condition, FieldId, Function, Kind, Op, Order, Replacements, Terminator, Ty, Unary, Value,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use self::merge::{Arrival, Header};
use self::state::{Object, State};
use crate::body::{Body, Draft};
use crate::heap::{Place, Slot};
use crate::liveness::Liveness;
use crate::world::World;

const MAX_ATTEMPTS: usize = 6;
const MAX_LENGTH: i64 = 12;
/// In how many places an object may be allocated, if that saves little and if it saves most allocations.
const MAX_COPIES: [u32; 2] = [1, 6];

/// Blocks where paths meet must be reached by jumps, as they are after a rewrite.
pub fn replace_allocations(body: &Body, world: &World) -> Option<Draft> {
    let source = &body.draft.function;
    let is_candidate = |&inst: &Value| match source[inst].op {
        Op::New(class) => !world.program.class(class).is_watched,
        Op::NewArray(_) => source.bits(source[inst].args[0]).is_some_and(|length| (0..=MAX_LENGTH).contains(&length)),
        Op::Call(method) => world.methods[method].boxes.is_some(),
        _ => false,
    };
    let warm = source.blocks.iter().filter(|&(block, _)| body.frequencies[block] > 0.0);
    let sites: FxHashMap<Value, Block> = warm
        .flat_map(|(block, data)| data.insts.iter().copied().filter(is_candidate).zip([block].into_iter().cycle()))
        .collect();
    if sites.is_empty() {
        return None;
    }
    let mut plan = Plan {
        sites,
        real_in_loop: FxHashSet::default(),
        layouts: FxHashMap::default(),
        liveness: Liveness::new(source),
    };
    for _ in 0..MAX_ATTEMPTS {
        let mut attempt = Attempt::new(body, world, &mut plan);
        source.blocks.keys().for_each(|block| attempt.block(block));
        let Attempt { mut function, replacements, escapes, mut has_failed, mut has_gained, .. } = attempt;
        plan.sites.retain(|&site, &mut block| {
            let (copies, frequency) = escapes[site];
            let saves_most = frequency < body.frequencies[block] / 2.0;
            // An allocation that moves leaves its handler of `OutOfMemoryError` behind.
            let is_tried = matches!(source[block].terminator, Terminator::Try { inst, .. } if inst == site);
            let pays = copies <= MAX_COPIES[usize::from(saves_most)] && !(is_tried && frequency > 0.0);
            has_failed |= !pays;
            has_gained |= copies == 0;
            pays
        });
        if !has_failed {
            replacements.apply(&mut function);
            let Draft { carried, result, is_unsettled, .. } = &body.draft;
            return Some(Draft {
                function,
                carried: carried.clone(),
                result: *result,
                is_unsettled: *is_unsettled || has_gained,
            });
        }
    }
    None
}

/// What lasts from one attempt to the next.
struct Plan<'a> {
    /// The allocations that start out virtual, and their blocks.
    sites: FxHashMap<Value, Block>,
    /// Loop headers, each with an object that must be allocated before it.
    real_in_loop: FxHashSet<(Block, Value)>,
    /// The fields of a class that the function mentions.
    layouts: FxHashMap<ClassId, Vec<FieldId>>,
    liveness: Liveness<'a>,
}

struct Attempt<'a, 'p> {
    body: &'a Body,
    world: &'a World<'a>,
    plan: &'p mut Plan<'a>,
    function: Function,
    replacements: Replacements,
    constants: FxHashMap<(Ty, i64), Value>,
    arrivals: SecondaryMap<Block, Vec<Arrival>>,
    headers: FxHashMap<Block, Header>,
    /// For each site: in how many places it is allocated now, and how often in all.
    escapes: SecondaryMap<Value, (u32, f32)>,
    /// The latest store to a final field in this block went to a virtual object, which takes the fence along.
    owes_no_fence: bool,
    has_failed: bool,
    has_gained: bool,
}

impl<'a, 'p> Attempt<'a, 'p> {
    fn new(body: &'a Body, world: &'a World<'a>, plan: &'p mut Plan<'a>) -> Self {
        Attempt {
            body,
            world,
            plan,
            function: body.draft.function.clone(),
            replacements: Replacements::default(),
            constants: FxHashMap::default(),
            arrivals: SecondaryMap::new(),
            headers: FxHashMap::default(),
            escapes: SecondaryMap::new(),
            owes_no_fence: false,
            has_failed: false,
            has_gained: false,
        }
    }

    fn block(&mut self, block: Block) {
        let is_entry = block == self.function.entry;
        let Some(mut state) = is_entry.then(State::default).or_else(|| self.merge(block)) else { return };
        self.owes_no_fence = false;
        for inst in std::mem::take(&mut self.function[block].insts) {
            if self.absorb(&mut state, block, inst).is_some() {
                if let Terminator::Try { inst: tried, normal, .. } = &self.function[block].terminator
                    && *tried == inst
                {
                    self.function[block].terminator = Terminator::Jump(normal.clone());
                }
                continue;
            }
            for index in 0..self.function[inst].args.len() {
                self.function[inst].args[index] = self.real(&mut state, block, self.function[inst].args[index]);
            }
            self.function[block].insts.push(inst);
        }
        let mut terminator = std::mem::take(&mut self.function[block].terminator);
        if let Terminator::Jump(edge) = terminator {
            return self.jump(Arrival { from: block, state, args: edge.args }, edge.target);
        }
        terminator.map_uses(|value| self.real(&mut state, block, value));
        for next in terminator.successors() {
            self.arrivals[next] = vec![Arrival { from: block, state: state.clone(), args: Default::default() }];
        }
        self.function[block].terminator = terminator;
    }

    /// Carries the instruction out on virtual objects, if it can.
    fn absorb(&mut self, state: &mut State, block: Block, inst: Value) -> Option<()> {
        let (source, program) = (&self.body.draft.function, self.world.program);
        let (op, origin) = (source[inst].op, source[inst].origin);
        if self.plan.sites.contains_key(&inst) {
            let object = self.new_object(state, inst);
            state.objects.push(object);
            state.names.push((inst, inst));
            return Some(());
        }
        match op {
            Op::PutField(field) if program.field(field).is_final => self.owes_no_fence = false,
            Op::Fence(Order::Release) if program.method(source.origins[origin].method).name == "<init>" => {
                return std::mem::take(&mut self.owes_no_fence).then_some(());
            }
            _ if state.objects.is_empty() => return None,
            _ => {}
        }
        let args: cezve_ir::Values = source[inst].args.iter().map(|&arg| self.current(state, arg)).collect();
        let is_box = |object: &Object| matches!(source[object.site].op, Op::Call(_));
        if let (Op::Compare(test), &[a, b]) = (op, &args[..]) {
            // Small boxes are shared, so only allocating one tells what it is identical to.
            let is_null = |value| self.function.bits(value).is_some();
            let is_decided = |one, other| state.object(one).is_some_and(|object| !is_box(object) || is_null(other));
            return (is_decided(a, b) || is_decided(b, a))
                .then(|| self.answer(inst, (a == b) == (test == Condition::Eq)));
        }
        if op == Op::KeepAlive && state.object(args[0]).is_some() {
            // The object would have kept what it refers to, as a slice keeps the buffer that owns its memory.
            for held in state.held_by(args[0]) {
                if self.function[held].ty == Ty::Ref && !self.function[held].op.is_constant() {
                    self.emit(block, Op::KeepAlive, Ty::Void, &[held], origin);
                }
            }
            return Some(());
        }
        let object = state.object_mut(*args.first()?)?;
        let class = self.class_of(object.site);
        match op {
            Op::CheckNull => {}
            Op::CheckCast(wanted) if program.is_subtype(class, wanted) => {}
            Op::InstanceOf(wanted) => self.answer(inst, program.is_subtype(class, wanted)),
            Op::IsExactly(wanted) => self.answer(inst, class == wanted),
            Op::IsLate => self.answer(inst, false),
            Op::ArrayLength => self.replacements.insert(inst, *source[object.site].args.first()?),
            Op::MonitorEnter if !is_box(object) => object.locks += 1,
            Op::MonitorExit => object.locks = object.locks.checked_sub(1)?,
            _ => {
                let (place, stored) = Place::accessed(op, &args).filter(|(place, _)| place.base.is_some())?;
                let (index, kind) = match place.slot {
                    Slot::Field(field) => (
                        self.plan.layouts.get(&class)?.iter().position(|&one| one == field)?,
                        program.field(field).kind,
                    ),
                    Slot::Element(kind, index) => {
                        program
                            .class(class)
                            .element
                            .filter(|element| element.0.max(Kind::Byte) == kind.max(Kind::Byte))?;
                        (self.function.bits(index)? as usize, kind)
                    }
                };
                let slot = object.fields.get_mut(index)?;
                let Some(stored) = stored else {
                    let value = *slot;
                    self.load(state, block, inst, value, kind);
                    return Some(());
                };
                *slot = stored;
                if matches!(place.slot, Slot::Field(field) if program.field(field).is_final) {
                    (object.constructor, self.owes_no_fence) = (Some(origin), true);
                }
            }
        }
        Some(())
    }

    fn load(&mut self, state: &mut State, block: Block, inst: Value, value: Value, kind: Kind) {
        self.has_gained = true;
        if state.object(value).is_some() {
            state.names.push((inst, value));
        } else if matches!(kind, Kind::Byte | Kind::Char | Kind::Short) {
            let narrowed =
                self.emit(block, Op::Unary(Unary::Narrow(kind)), Ty::Int, &[value], self.function[inst].origin);
            self.replacements.insert(inst, narrowed);
        } else {
            self.replacements.insert(inst, value);
        }
    }

    fn answer(&mut self, inst: Value, holds: bool) {
        let answer = self.constant(Ty::Int, holds.into());
        self.replacements.insert(inst, answer);
        self.has_gained = true;
    }
}
