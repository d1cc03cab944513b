//! The virtual objects at one point of the function, and making them real.

use cezve_ir::{Block, ClassId, Op, Order, Origin, Ty, Value};
use smallvec::SmallVec;

use super::Attempt;

#[derive(Clone, Default)]
pub struct State {
    /// The values that were virtual objects where they were defined, and what they stand for now.
    pub names: Vec<(Value, Value)>,
    pub objects: Vec<Object>,
}

#[derive(Clone)]
pub struct Object {
    /// The instruction that allocated it, which stands for it while it is virtual.
    pub site: Value,
    /// In the order of the class's layout, or the elements of an array.
    pub fields: SmallVec<[Value; 6]>,
    pub locks: u32,
    /// Where a final field was written, which needs a fence before the object is shared.
    pub constructor: Option<Origin>,
}

impl State {
    pub fn object(&self, value: Value) -> Option<&Object> {
        self.objects.iter().find(|object| object.site == value)
    }

    pub fn object_mut(&mut self, value: Value) -> Option<&mut Object> {
        self.objects.iter_mut().find(|object| object.site == value)
    }

    /// The real values in a virtual object, and in the virtual objects that it leads to.
    pub fn held_by(&self, site: Value) -> Vec<Value> {
        let (mut found, mut next) = (vec![site], 0);
        while let Some(&value) = found.get(next) {
            next += 1;
            for field in self.object(value).iter().flat_map(|object| &object.fields) {
                if !found.contains(field) {
                    found.push(*field);
                }
            }
        }
        found.retain(|value| self.object(*value).is_none());
        found
    }

    /// Ends the virtual life of an object.
    fn substitute(&mut self, site: Value, real: Value) {
        self.objects.retain(|object| object.site != site);
        let fields = self.objects.iter_mut().flat_map(|object| &mut object.fields);
        let all = fields.chain(self.names.iter_mut().map(|name| &mut name.1));
        all.filter(|value| **value == site).for_each(|value| *value = real);
    }
}

impl Attempt<'_, '_> {
    /// What a value of the original function stands for here.
    pub(super) fn current(&self, state: &State, value: Value) -> Value {
        state.names.iter().find(|name| name.0 == value).map_or_else(|| self.replacements.resolve(value), |name| name.1)
    }

    /// The same, but allocated if it is virtual.
    pub(super) fn real(&mut self, state: &mut State, block: Block, value: Value) -> Value {
        let value = self.current(state, value);
        self.materialise(state, block, value)
    }

    pub(super) fn class_of(&self, site: Value) -> ClassId {
        match self.function[site].op {
            Op::New(class) | Op::NewArray(class) => class,
            Op::Call(boxing) => self.world.program.method(boxing).class,
            _ => unreachable!("a site allocates"),
        }
    }

    pub(super) fn new_object(&mut self, state: &State, site: Value) -> Object {
        let (source, program, class) = (&self.body.draft.function, self.world.program, self.class_of(site));
        let fields = match (source[site].op, program.class(class).element) {
            (Op::Call(boxing), _) => {
                self.plan.layouts.entry(class).or_insert_with(|| Vec::from_iter(self.world.methods[boxing].boxes));
                SmallVec::from_slice(&[self.current(state, source[site].args[0])])
            }
            (_, Some((kind, _))) => {
                let length = source.bits(source[site].args[0]).expect("the length is a constant");
                SmallVec::from_elem(self.constant(kind.into(), 0), length as usize)
            }
            _ => {
                let layout = self.plan.layouts.entry(class).or_insert_with(|| {
                    let mentioned = source.values.values().filter_map(|inst| match inst.op {
                        Op::GetField(field) | Op::PutField(field) => Some(field),
                        _ => None,
                    });
                    let mut fields: Vec<_> = mentioned.collect();
                    fields.sort_unstable();
                    fields.dedup();
                    fields.retain(|&id| {
                        program.field(id).holder.is_none() && program.is_subtype(class, program.field(id).class)
                    });
                    fields
                });
                layout.clone().into_iter().map(|field| self.constant(program.field(field).kind.into(), 0)).collect()
            }
        };
        Object { site, fields, locks: 0, constructor: None }
    }

    /// Allocates a virtual object at the end of the block, with all that it refers to.
    pub(super) fn materialise(&mut self, state: &mut State, block: Block, site: Value) -> Value {
        if state.object(site).is_none() {
            return site;
        }
        // What it refers to goes first where it can, so that the stores are into the newest object.
        let mut group = Vec::new();
        self.collect(state, site, &mut Vec::new(), &mut group);
        let mut made: Vec<(Value, Value)> = Vec::new();
        let mut postponed = Vec::new();
        for object in &group {
            let real = self.allocate(block, object);
            made.push((object.site, real));
            for (index, &value) in object.fields.iter().enumerate() {
                match made.iter().find(|pair| pair.0 == value) {
                    Some(pair) => self.initialise_field(block, object, real, index, pair.1),
                    None if state.object(value).is_some() => postponed.push((object, real, index, value)),
                    None => self.initialise_field(block, object, real, index, value),
                }
            }
            for _ in 0..object.locks {
                self.emit(block, Op::MonitorEnter, Ty::Void, &[real], self.function[object.site].origin);
            }
        }
        let real_of = |site: Value| made.iter().find(|pair| pair.0 == site).expect("the group is closed").1;
        for (object, real, index, value) in postponed {
            self.initialise_field(block, object, real, index, real_of(value));
        }
        if let Some(origin) = group.iter().find_map(|object| object.constructor) {
            self.emit(block, Op::Fence(Order::Release), Ty::Void, &[], origin);
        }
        made.iter().for_each(|&(site, real)| state.substitute(site, real));
        real_of(site)
    }

    /// Lists the virtual objects that the value reaches, in postorder.
    fn collect(&self, state: &State, value: Value, seen: &mut Vec<Value>, group: &mut Vec<Object>) {
        if let Some(object) = state.object(value).filter(|_| !seen.contains(&value)) {
            seen.push(value);
            object.fields.iter().for_each(|&field| self.collect(state, field, seen, group));
            group.push(object.clone());
        }
    }

    fn allocate(&mut self, block: Block, object: &Object) -> Value {
        let (copies, frequency) = &mut self.escapes[object.site];
        (*copies, *frequency) = (*copies + 1, *frequency + self.body.frequencies[block]);
        let site = &self.body.draft.function[object.site];
        let args = if matches!(site.op, Op::Call(_)) { &object.fields[..] } else { &site.args[..] };
        self.emit(block, site.op, Ty::Ref, args, site.origin)
    }

    fn initialise_field(&mut self, block: Block, object: &Object, real: Value, index: usize, value: Value) {
        let (site, class) = (&self.body.draft.function[object.site], self.class_of(object.site));
        let origin = object.constructor.unwrap_or(site.origin);
        if matches!(site.op, Op::Call(_)) || self.function.bits(value) == Some(0) {
            return;
        }
        if let Some((kind, _)) = self.world.program.class(class).element {
            let index = self.constant(Ty::Int, index as i64);
            self.emit(block, Op::PutElement(kind), Ty::Void, &[real, index, value], origin);
        } else {
            self.emit(block, Op::PutField(self.plan.layouts[&class][index]), Ty::Void, &[real, value], origin);
        }
    }

    pub(super) fn emit(&mut self, block: Block, op: Op, ty: Ty, args: &[Value], origin: Origin) -> Value {
        let value = self.function.add_value(op, ty, args, origin);
        self.function[block].insts.push(value);
        value
    }

    pub(super) fn constant(&mut self, ty: Ty, bits: i64) -> Value {
        *self.constants.entry((ty, bits)).or_insert_with(|| {
            let value = self.function.add_value(Op::Const(bits), ty, &[], Origin::START);
            self.function.blocks[self.function.entry].insts.insert(0, value);
            value
        })
    }
}
