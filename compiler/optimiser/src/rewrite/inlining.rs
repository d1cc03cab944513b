//! Which calls are worth inlining. Sizes are those of [`Body::size`].

use cezve_ir::{Inlining, MethodId, Op, Value};

use super::Rewriter;
use crate::Pass;
use crate::body::{Body, inst_size};
use crate::heap::is_allocation;
use crate::world::Heat;

const MAX_DEPTH: usize = 16;
/// A call this frequent is in a loop, and one this rare is off the main path.
const FREQUENT: f32 = 3.0;
const RARE: f32 = 0.1;
/// Inlining the only call of a method saves code, until the caller is too large for the register allocator.
const ONLY_CALL: u32 = 120;
const RECURSIVE: u32 = 60;

/// How much one rewrite may inline.
#[derive(Clone, Copy, Debug)]
pub struct Appetite {
    /// The largest callee for a rare, an ordinary and a frequent call.
    limits: [u32; 3],
    /// Past this size the caller takes only tiny callees.
    caller_limit: u32,
    inlines: bool,
    /// Boxing stays a call until the end, so that any caller can see it cancel out.
    inlines_boxing: bool,
    /// A small method may take one copy of itself, also at the end.
    unrolls_recursion: bool,
}

impl Appetite {
    pub const NONE: Appetite =
        Appetite { limits: [0; 3], caller_limit: 0, inlines: false, inlines_boxing: false, unrolls_recursion: false };
    pub const LAST: Appetite =
        Appetite { inlines: true, inlines_boxing: true, unrolls_recursion: true, ..Appetite::NONE };

    pub fn new(heat: Heat, is_release: bool) -> Appetite {
        let (limits, caller_limit) = match (heat, is_release) {
            (Heat::Cold, _) => ([0, 0, 0], 600),
            (Heat::Warm, false) => ([0, 12, 25], 600),
            (Heat::Warm, true) => ([12, 25, 60], 800),
            (Heat::Hot, false) => ([15, 45, 120], 1200),
            (Heat::Hot, true) => ([25, 80, 200], 2000),
        };
        Appetite { limits, caller_limit, inlines: true, inlines_boxing: false, unrolls_recursion: false }
    }

    /// It takes only tiny callees.
    pub fn sated(self) -> Appetite {
        Appetite { caller_limit: 0, ..self }
    }
}

impl<'a> Rewriter<'a> {
    /// Whether it is hardly larger than a call of it.
    pub(super) fn is_tiny(&self, body: &Body, args: &[Value]) -> bool {
        body.size <= inst_size(Op::Call(body.draft.function.method), args.len()) + 2
    }

    pub(super) fn inlinable(&self, method: MethodId, args: &[Value], frequency: f32) -> Option<&'a Body> {
        let callee = &self.world.methods[method];
        let body = callee.body.as_deref().filter(|body| self.appetite.inlines && !body.is_irreducible)?;
        let hint = self.program.method(method).inlining;
        if self.appetite.unrolls_recursion && self.inlining == [method] {
            let body = self.base_case.unwrap_or(body);
            return (hint != Inlining::Never && body.size <= RECURSIVE && frequency >= RARE).then_some(body);
        }
        if hint == Inlining::Never
            || callee.boxes.is_some() && !self.appetite.inlines_boxing
            || self.inlining.len() > MAX_DEPTH
            || self.inlining.contains(&method)
        {
            return None;
        }
        if self.is_tiny(body, args) || callee.boxes.is_some() && frequency >= RARE {
            return Some(body);
        }
        if frequency == 0.0 || self.size + body.size > self.appetite.caller_limit {
            return None;
        }
        let limit = self.appetite.limits[usize::from(frequency >= RARE) + usize::from(frequency >= FREQUENT)];
        let promise = self.promise(body, args) + if hint == Inlining::Encouraged { 4 } else { 0 };
        let is_only_call = callee.has_one_caller && self.inlining.len() == 1 && body.size <= ONLY_CALL;
        (is_only_call || body.size <= limit * (2 + promise) / 2).then_some(body)
    }

    /// In halves: by how much the arguments are likely to shrink the callee, or to save an allocation.
    fn promise(&self, body: &Body, args: &[Value]) -> u32 {
        let decides = |(n, &arg): (u32, &Value)| body.dispatches_on >> n & 1 != 0 && self.type_of(arg).is_exact;
        let decides_calls = (0..u32::BITS).zip(args).any(decides);
        let has_allocation = body.returns_allocation || args.iter().any(|&arg| is_allocation(&self.out, arg));
        let has_constant = args.iter().any(|&arg| self.out[arg].op.is_constant());
        3 * u32::from(decides_calls) + 2 * u32::from(has_allocation) + u32::from(has_constant)
    }

    /// A guard and its slow path cost more code than the call, so only a site that may grow gets them.
    pub(super) fn may_add_guards(&self) -> bool {
        let may_grow = self.frequency >= RARE && self.appetite.limits[1 + usize::from(self.frequency >= FREQUENT)] > 0;
        may_grow && self.size < self.appetite.caller_limit && self.world.options.runs(Pass::Guards)
    }

    pub(super) fn is_worth_a_guard(&self, target: MethodId, args: &[Value], share: f32) -> bool {
        self.may_add_guards() && self.inlinable(target, args, self.frequency * share).is_some()
    }
}
