//! Going through the function that is copied.

use cezve_ir::{Block, Condition, Edge, Function, Op, Origin, OriginData, Terminator, Ty, Value, Values};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::flow::Exit;
use super::{Flow, Rewriter, void};
use crate::body::Body;
use crate::fact::{Fact, Range};

/// One copy of a body.
struct Frame<'b> {
    body: &'b Body,
    source: &'b Function,
    /// The call that it is inlined at.
    caller: Option<Origin>,
    values: Vec<Value>,
    origins: SecondaryMap<Origin, PackedOption<Origin>>,
    /// The forward edges to each block.
    arrivals: Vec<SmallVec<[Exit; 1]>>,
    /// The copies of the loop headers that have been reached.
    headers: FxHashMap<Block, Block>,
    returns: Vec<Exit>,
}

impl Frame<'_> {
    fn map(&self, values: &[Value]) -> Values {
        values.iter().map(|value| self.values[value.index()]).collect()
    }
}

impl Rewriter<'_> {
    /// Copies a body from the current block on, and gives its returns.
    pub(super) fn copy(&mut self, body: &Body, args: &[Value], caller: Option<Origin>) -> Vec<Exit> {
        let source = &body.draft.function;
        let mut frame = Frame {
            body,
            source,
            caller,
            values: vec![void(); source.values.len()],
            origins: SecondaryMap::with_capacity(source.origins.len()),
            arrivals: source.blocks.keys().map(|_| SmallVec::new()).collect(),
            headers: FxHashMap::default(),
            returns: Vec::new(),
        };
        frame.arrivals[source.entry.index()].push(self.exit(Values::from_slice(args)));
        let (frequency, origin) = (self.frequency, self.origin);
        for block in source.blocks.keys() {
            self.frequency = frequency * body.frequencies[block];
            let mut arrivals = std::mem::take(&mut frame.arrivals[block.index()]);
            if arrivals.len() > 1 && body.junctions.contains(block) {
                let (decisive, others) =
                    arrivals.into_iter().partition::<SmallVec<_>, _>(|exit| self.decides(source, block, exit));
                decisive.chunks(1).for_each(|alone| _ = self.copy_block(&mut frame, block, alone));
                arrivals = others;
            }
            // A block that diverges stays `Unreachable`.
            _ = self.copy_block(&mut frame, block, &arrivals);
        }
        (self.frequency, self.origin) = (frequency, origin);
        frame.returns
    }

    /// Whether a copy of the junction for this arrival alone would be just a jump.
    fn decides(&self, source: &Function, block: Block, arrival: &Exit) -> bool {
        let data = &source[block];
        let is_known = |value: &Value| match data.parameters.iter().position(|parameter| parameter == value) {
            Some(index) => self.out[arrival.args[index]].op.is_constant(),
            None => source[*value].op.is_constant() || data.insts.contains(value),
        };
        data.insts.iter().flat_map(|&inst| &source[inst].args).chain(&data.terminator.operand()).all(is_known)
    }

    fn copy_block(&mut self, frame: &mut Frame, block: Block, arrivals: &[Exit]) -> Flow<()> {
        let data = &frame.source[block];
        let mut values = self.merge(arrivals)?;
        // A caught exception arrives as one more argument.
        let catches = frame.source.caught(block).is_some();
        let (caught, mut insts) = data.insts.split_at(catches.into());
        let parameters = data.parameters.iter().chain(caught);
        if let Some(&writes) = frame.body.loop_writes.get(&block) {
            let carried = parameters.clone().map(|parameter| frame.body.draft.carried.get(parameter));
            values = self.open_loop(&values, carried, writes);
            self.out[self.block].counted = data.counted;
            frame.headers.insert(block, self.block);
        }
        parameters.zip(values).for_each(|(parameter, value)| frame.values[parameter.index()] = value);

        if matches!(data.terminator, Terminator::Try { .. }) {
            insts.split_off_last();
        }
        insts.iter().try_for_each(|&inst| self.copy_inst(frame, inst))?;
        self.copy_terminator(frame, &data.terminator)
    }

    fn copy_inst(&mut self, frame: &mut Frame, value: Value) -> Flow<()> {
        let inst = &frame.source[value];
        let args: Values = inst.args.iter().map(|arg| self.settled(frame.values[arg.index()])).collect();
        let is_same_call = frame.body.is_base_case && inst.op == Op::Call(frame.source.method);
        self.origin = frame.caller.filter(|_| is_same_call).unwrap_or_else(|| self.copy_origin(frame, inst.origin));
        frame.values[value.index()] = self.emit(inst.op, inst.ty, &args)?;
        Ok(())
    }

    fn copy_origin(&mut self, frame: &mut Frame, origin: Origin) -> Origin {
        frame.origins[origin].expand().unwrap_or_else(|| {
            let data = frame.source.origins[origin];
            let caller = data.caller.map(|caller| self.copy_origin(frame, caller)).or(frame.caller);
            let copy = self.out.origins.push(OriginData { caller, ..data });
            frame.origins[origin] = copy.into();
            copy
        })
    }

    fn copy_terminator(&mut self, frame: &mut Frame, terminator: &Terminator) -> Flow<()> {
        let operand = frame.map(terminator.operand().as_slice());
        match terminator {
            Terminator::Jump(edge) => self.follow(frame, edge, None),
            Terminator::Branch { then, otherwise, .. } => self.copy_branch(frame, operand[0], [then, otherwise]),
            Terminator::Switch { cases, default, .. } => self.copy_switch(frame, operand[0], cases, default),
            Terminator::Try { inst, normal, catch } => {
                let outer = self.catcher.replace(Vec::new());
                if self.copy_inst(frame, *inst).is_ok() {
                    self.follow(frame, normal, None);
                }
                for thrown in std::mem::replace(&mut self.catcher, outer).into_iter().flatten() {
                    self.enter(thrown.block);
                    self.follow(frame, catch, Some(thrown.args[0]));
                }
            }
            Terminator::Return(_) => frame.returns.push(self.exit(operand)),
            Terminator::Throw(_) => self.throw(operand[0]),
            Terminator::Unreachable => {}
        }
        Ok(())
    }

    fn follow(&mut self, frame: &mut Frame, edge: &Edge, exception: Option<Value>) {
        let mut args = frame.map(&edge.args);
        args.extend(exception);
        match frame.headers.get(&edge.target) {
            Some(&header) => self.close_loop(header, args),
            None => frame.arrivals[edge.target.index()].push(self.exit(args)),
        }
    }

    /// Follows one of several edges from a new block, which takes over how likely the edge is.
    fn follow_from(&mut self, frame: &mut Frame, block: Block, edge: &Edge) {
        let target = &frame.source[edge.target];
        (self.out[block].cold, self.out[block].weight) = (target.cold, target.weight);
        self.enter(block);
        self.follow(frame, edge, None);
    }

    fn copy_branch(&mut self, frame: &mut Frame, mut condition: Value, mut edges: [&Edge; 2]) {
        while let (Op::Compare(test @ (Condition::Eq | Condition::Ne)), &[tested, zero]) =
            (self.out[condition].op, &self.out[condition].args[..])
            && self.out[tested].ty == Ty::Int
            && self.out.bits(zero) == Some(0)
            && self.range(tested).is_within(Range::BOOLEAN)
        {
            condition = tested;
            edges.rotate_left((test == Condition::Eq).into());
        }
        match self.range(condition) {
            range if !range.contains(0) => self.follow(frame, edges[0], None),
            range if range.single().is_some() => self.follow(frame, edges[1], None),
            _ => self.fork(condition).into_iter().zip(edges).for_each(|(to, edge)| self.follow_from(frame, to, edge)),
        }
    }

    fn copy_switch(&mut self, frame: &mut Frame, value: Value, cases: &[(i32, Edge)], default: &Edge) {
        let range = self.range(value);
        let mut cases: Vec<_> = cases.iter().filter(|(key, _)| range.contains((*key).into())).collect();
        let is_exhaustive = cases.len() as i64 > range.high - range.low;
        let default = cases.last().filter(|_| is_exhaustive).map_or(default, |(_, edge)| edge);
        cases.retain(|(_, edge)| edge != default);
        match cases[..] {
            [] => return self.follow(frame, default, None),
            [(key, edge)] => {
                let key = self.number(Ty::Int, (*key).into());
                let is_equal = self.compare(Condition::Eq, value, key);
                return self.copy_branch(frame, is_equal, [edge, default]);
            }
            _ => {}
        }

        // Cases that share an edge share its block.
        let head = self.block;
        let mut arms: Vec<(Block, &Edge, Range)> = vec![(self.block_after(head), default, range)];
        let mut arm_of = FxHashMap::default();
        let mut copies = Vec::with_capacity(cases.len());
        for (key, edge) in cases {
            let only = Range::new((*key).into(), (*key).into());
            let arm = *arm_of.entry((edge.target, &edge.args)).or_insert(arms.len());
            match arms.get_mut(arm) {
                Some((.., keys)) => *keys = keys.join(only),
                None => arms.push((self.block_after(head), edge, only)),
            }
            copies.push((*key, Edge::to(arms[arm].0)));
        }
        self.terminate(Terminator::Switch { value, cases: copies, default: Edge::to(arms[0].0) });
        for (block, edge, keys) in arms {
            self.enter(block);
            self.refine(value, Fact::Range(keys));
            self.follow_from(frame, block, edge);
        }
    }
}
