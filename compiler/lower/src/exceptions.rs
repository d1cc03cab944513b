//! Checks, and where exceptions go.

use cezve_ir::{Block, Condition, Edge, Op, Origin, OriginData, Symbol, Terminator, Ty, Value};
use cezve_layout::Helper;
use cezve_layout::sites::Frame;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::lowerer::Lowerer;

/// Each with the handler that it leads to.
type FaultBlocks = SmallVec<[(Option<Edge>, Block); 1]>;

#[derive(Default)]
pub(crate) struct Exits {
    /// The handler of the instruction that is being lowered.
    pub catch: Option<Edge>,
    /// The block that returns an exception to the caller.
    unwind: Option<Block>,
    /// The blocks that raise a fault. Checks share one where a stack trace cannot tell them apart.
    faults: FxHashMap<(Helper, Origin), FaultBlocks>,
    sites: FxHashMap<OriginData, Origin>,
}

impl Lowerer<'_> {
    pub fn check_null(&mut self, reference: Value) {
        let is_null = self.test(Condition::Eq, reference, 0);
        self.fault_if(is_null, Helper::ThrowNullPointer, &[]);
    }

    pub fn check_index(&mut self, index: Value, length: Value) {
        let is_outside = self.code.compare(Condition::NotBelow, index, length);
        self.fault_if(is_outside, Helper::ThrowIndex, &[index, length]);
    }

    pub fn check_divisor(&mut self, divisor: Value) {
        let is_zero = self.test(Condition::Eq, divisor, 0);
        self.fault_if(is_zero, Helper::ThrowDivideByZero, &[]);
    }

    pub fn fault_if(&mut self, condition: Value, helper: Helper, details: &[Value]) {
        // Only the message of a `NullPointerException` depends on the very instruction.
        let site = self.site(self.code.origin, helper == Helper::ThrowNullPointer);
        let known = self.exits.faults.get(&(helper, site));
        let shared = known.and_then(|blocks| blocks.iter().find(|(catch, _)| *catch == self.exits.catch));
        let block = shared.map(|&(_, block)| block).unwrap_or_else(|| self.fault_block(helper, site, details));
        self.leave_if(condition, Edge::new(block, details));
    }

    fn fault_block(&mut self, helper: Helper, site: Origin, details: &[Value]) -> Block {
        let (current, block) = (self.code.block, self.cold_block());
        let function = &mut *self.code.function;
        let parameters: Vec<_> = details.iter().map(|&it| function.add_parameter(block, function[it].ty)).collect();
        let call = function.add_value(Op::Invoke(Symbol::Helper(helper)), Ty::Void, &parameters, site);
        self.code.block = block;
        self.keep(call);
        let exception = self.code.inst(Op::Exception, Ty::Ref, &[call]);
        let edge = self.exception_edge(exception);
        self.code.terminate(Terminator::Jump(edge));
        self.code.block = current;
        self.exits.faults.entry((helper, site)).or_default().push((self.exits.catch.clone(), block));
        block
    }

    /// Passes on the exception of a call, if it returned one.
    pub fn propagate(&mut self, call: Value) {
        let exception = self.code.inst(Op::Exception, Ty::Ref, &[call]);
        let has_thrown = self.test(Condition::Ne, exception, 0);
        let edge = self.exception_edge(exception);
        self.leave_if(has_thrown, edge);
    }

    fn exception_edge(&mut self, exception: Value) -> Edge {
        let mut edge = self.exits.catch.clone().unwrap_or_else(|| Edge::to(self.unwind_block()));
        edge.args.push(exception);
        edge
    }

    fn unwind_block(&mut self) -> Block {
        self.exits.unwind.unwrap_or_else(|| {
            let block = self.cold_block();
            let exception = self.code.function.add_parameter(block, Ty::Ref);
            self.code.function[block].terminator = Terminator::Throw(exception);
            *self.exits.unwind.insert(block)
        })
    }

    /// The one origin that stands for all those with the same stack trace.
    pub fn site(&mut self, origin: Origin, keep_bci: bool) -> Origin {
        let mut data = self.code.function.origins[origin];
        data.caller = data.caller.map(|caller| self.site(caller, false));
        if !keep_bci {
            data.bci = Frame::UNKNOWN_BCI;
        }
        *self.exits.sites.entry(data).or_insert_with(|| self.code.function.origins.push(data))
    }
}
