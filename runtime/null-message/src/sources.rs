//! Which instruction pushed each slot of the operand stack.

use cezve_classfile::{
    Arithmetic, Body, Constant, Instruction, Invoke, Kind, Label, Pool, PoolIndex, kind_of, parameter_slots, result,
};

/// The instruction that pushed a slot, unless that depends on the path.
type Slot = Option<usize>;

#[derive(Clone, Default, PartialEq, Eq)]
struct State {
    stack: Vec<Slot>,
    /// A bit for each of the first locals that may have been assigned.
    assigned: u64,
}

/// The state before each instruction that can be reached.
pub struct Sources(Vec<Option<State>>);

pub fn slots(descriptor: &str) -> usize {
    kind_of(descriptor).map_or(0, |kind| kind.slots().into())
}

impl Sources {
    pub fn new(pool: &Pool, body: &Body) -> Sources {
        let mut states = vec![None; body.instructions.len()];
        let caught = State { stack: vec![None], assigned: 0 };
        let mut pending: Vec<_> = body.handlers.iter().map(|handler| (handler.target, caught.clone())).collect();
        pending.push((Label(0), State::default()));
        while let Some((Label(at), mut state)) = pending.pop() {
            let known: &mut Option<State> = &mut states[at as usize];
            if let Some(known) = known {
                state.merge(known);
            }
            if known.replace(state.clone()).as_ref() != Some(&state) {
                let instruction = &body.instructions[at as usize];
                state.apply(pool, instruction, at as usize);
                let successors = instruction.labels().chain(instruction.falls_through().then_some(Label(at + 1)));
                pending.extend(successors.map(|next| (next, state.clone())));
            }
        }
        Sources(states)
    }

    /// What pushed the slot that lies under `depth` others before an instruction.
    pub fn operand(&self, at: usize, depth: usize) -> Slot {
        self.0[at].as_ref()?.stack.iter().rev().nth(depth).copied()?
    }

    pub fn is_assigned(&self, at: usize, local: u16) -> bool {
        self.0[at]
            .as_ref()
            .is_some_and(|state| state.assigned.checked_shr(local.into()).is_none_or(|bits| bits & 1 != 0))
    }
}

impl State {
    fn merge(&mut self, other: &State) {
        self.assigned |= other.assigned;
        self.stack.iter_mut().zip(&other.stack).filter(|(a, b)| a != b).for_each(|(slot, _)| *slot = None);
    }

    fn apply(&mut self, pool: &Pool, instruction: &Instruction, at: usize) {
        let top = self.stack.len();
        match *instruction {
            Instruction::Dup { count, skip } => {
                let (count, skip) = (usize::from(count), usize::from(skip));
                self.stack.extend_from_within(top - count..);
                return self.stack[top - count - skip..].rotate_right(count);
            }
            Instruction::Swap => return self.stack.swap(top - 1, top - 2),
            Instruction::Store(kind, local) => {
                (local..local + kind.slots())
                    .for_each(|slot| self.assigned |= 1u64.checked_shl(slot.into()).unwrap_or(0));
            }
            _ => {}
        }
        let (popped, pushed) = effect(pool, instruction);
        self.stack.truncate(top - popped);
        self.stack.resize(top - popped + pushed, Some(at));
    }
}

/// How many slots an instruction pops and pushes. A cast leaves its operand as it is.
fn effect(pool: &Pool, instruction: &Instruction) -> (usize, usize) {
    use Instruction::*;
    let size = |kind: Kind| usize::from(kind.slots());
    let descriptor = |index: PoolIndex| match &pool[index] {
        self::Constant::Field(member) | self::Constant::Method(member) | self::Constant::InterfaceMethod(member) => {
            &*member.descriptor
        }
        self::Constant::Dynamic(site) | self::Constant::InvokeDynamic(site) => &*site.descriptor,
        _ => "L",
    };
    match *instruction {
        Nop | Increment(..) | Goto(_) | CheckCast(_) | Dup { .. } | Swap | Return(_) | Throw | InvokeAddress(_) => {
            (0, 0)
        }
        Null | Int(_) | Float(_) | New(_) => (0, 1),
        Long(_) | Double(_) => (0, 2),
        Constant(index) | GetStatic(index) => (0, slots(descriptor(index))),
        Load(kind, _) => (0, size(kind)),
        Store(kind, _) => (size(kind), 0),
        ArrayLoad(kind) => (2, size(kind)),
        ArrayStore(kind) => (2 + size(kind), 0),
        ArrayLength | NewPrimitiveArray(_) | NewReferenceArray(_) | InstanceOf(_) => (1, 1),
        NewMultiArray(_, dimensions) => (dimensions.into(), 1),
        Pop(count) => (count.into(), 0),
        Arithmetic(kind, self::Arithmetic::Shl | self::Arithmetic::Shr | self::Arithmetic::Ushr) => {
            (size(kind) + 1, size(kind))
        }
        Arithmetic(kind, _) => (2 * size(kind), size(kind)),
        Negate(kind) => (size(kind), size(kind)),
        Convert { from, to } => (size(from), size(to)),
        Compare { kind, .. } => (2 * size(kind), 1),
        If(..) | Switch(_) | MonitorEnter | MonitorExit => (1, 0),
        IfCompare(..) => (2, 0),
        PutStatic(index) => (slots(descriptor(index)), 0),
        GetField(index) => (1, slots(descriptor(index))),
        PutField(index) => (1 + slots(descriptor(index)), 0),
        Invoke(invoke, index) => {
            let receiver = usize::from(!matches!(invoke, self::Invoke::Static | self::Invoke::Dynamic));
            (receiver + parameter_slots(descriptor(index)), slots(result(descriptor(index))))
        }
    }
}
