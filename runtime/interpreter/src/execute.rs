//! The loop that runs a method's operations.

use cezve_core::stack::InterpretedFrame;
use cezve_core::{Completion, Context, Ref, monitor};
use cezve_layout::Kind;
use cezve_linker::{Call, Method};

use crate::call::call;
use crate::code::{CallSite, Code, Op, Opcode, Pc};
use crate::frame::Registers;
use crate::{Unwatched, Watcher, dispatch};

/// One run of a method.
pub(crate) struct Activation<'a> {
    pub context: &'a Context,
    pub method: &'static Method,
    pub code: &'static Code,
    pub frame: &'a InterpretedFrame,
    pub registers: Registers<'a>,
}

impl Activation<'_> {
    #[inline(always)]
    pub fn run<W: Watcher>(&self) -> Completion<u64> {
        W::COMPILES.then(|| self.finish_if_hot(Pc(0))).flatten().unwrap_or_else(|| self.run_from::<W, false>(Pc(0)))
    }

    /// Runs one operation that is no branch or return, and gives the `Pc` of the next.
    #[inline(always)]
    pub fn step(&self, pc: Pc) -> Completion<u64> {
        self.run_from::<Unwatched, true>(pc)
    }

    #[inline(never)]
    fn run_from<W: Watcher, const ONCE: bool>(&self, start: Pc) -> Completion<u64> {
        let (context, registers, first) = (self.context, self.registers, self.code.ops.as_ptr());
        let (mut next, mut has_run) = (first.wrapping_add(start.0 as usize), false);
        loop {
            // SAFETY: the translation ends each path with a jump, a return or a throw, and aims each jump at an operation.
            let op = unsafe { &*next };
            if ONCE && std::mem::replace(&mut has_run, true) {
                return Ok(self.pc_of(op).0.into());
            }
            next = next.wrapping_add(1);

            macro_rules! go_to {
                ($target:expr) => {
                    next = first.wrapping_add($target.0 as usize)
                };
            }
            macro_rules! attempt {
                ($completion:expr) => {
                    match $completion {
                        Ok(value) => value,
                        Err(exception) => {
                            go_to!(self.catch::<W>(op, exception)?);
                            continue;
                        }
                    }
                };
            }
            macro_rules! compute {
                (|$b:ident: $b_type:ty $(, $c:ident: $c_type:ty)?| $result:expr) => {{
                    let $b: $b_type = registers.get(op.b);
                    $(let $c: $c_type = registers.get(op.c);)?
                    registers.set(op.a, $result);
                }};
            }
            macro_rules! branch {
                (|$($operand:ident: $type:ty = $register:ident),*| $is_taken:expr) => {{
                    $(let $operand: $type = registers.get(op.$register);)*
                    if $is_taken {
                        go_to!(op.target());
                        if next <= std::ptr::from_ref(op) {
                            context.poll();
                            W::step()?;
                            if let Some(outcome) = W::COMPILES.then(|| self.finish_if_hot(op.target())).flatten() {
                                return outcome;
                            }
                        }
                    }
                }};
            }
            macro_rules! divisor {
                ($value:expr) => {
                    attempt!(if $value == 0 { Err(self.at(op).divide_by_zero()) } else { Ok($value) })
                };
            }

            match op.opcode {
                Opcode::Move => compute!(|b: u64| b),
                Opcode::Const => registers.set(op.a, op.extra()),
                Opcode::AddConst => compute!(|b: i32| b.wrapping_add(op.extra() as i32)),
                Opcode::AddInt => compute!(|b: i32, c: i32| b.wrapping_add(c)),
                Opcode::SubInt => compute!(|b: i32, c: i32| b.wrapping_sub(c)),
                Opcode::MulInt => compute!(|b: i32, c: i32| b.wrapping_mul(c)),
                Opcode::DivInt => compute!(|b: i32, c: i32| b.wrapping_div(divisor!(c))),
                Opcode::RemInt => compute!(|b: i32, c: i32| b.wrapping_rem(divisor!(c))),
                Opcode::ShlInt => compute!(|b: i32, c: i32| b.wrapping_shl(c as u32)),
                Opcode::ShrInt => compute!(|b: i32, c: i32| b.wrapping_shr(c as u32)),
                Opcode::UshrInt => compute!(|b: i32, c: i32| (b as u32).wrapping_shr(c as u32) as i32),
                Opcode::NegInt => compute!(|b: i32| b.wrapping_neg()),
                Opcode::AddLong => compute!(|b: i64, c: i64| b.wrapping_add(c)),
                Opcode::SubLong => compute!(|b: i64, c: i64| b.wrapping_sub(c)),
                Opcode::MulLong => compute!(|b: i64, c: i64| b.wrapping_mul(c)),
                Opcode::DivLong => compute!(|b: i64, c: i64| b.wrapping_div(divisor!(c))),
                Opcode::RemLong => compute!(|b: i64, c: i64| b.wrapping_rem(divisor!(c))),
                Opcode::ShlLong => compute!(|b: i64, c: i32| b.wrapping_shl(c as u32)),
                Opcode::ShrLong => compute!(|b: i64, c: i32| b.wrapping_shr(c as u32)),
                Opcode::UshrLong => compute!(|b: u64, c: i32| b.wrapping_shr(c as u32)),
                Opcode::NegLong => compute!(|b: i64| b.wrapping_neg()),
                Opcode::And => compute!(|b: u64, c: u64| b & c),
                Opcode::Or => compute!(|b: u64, c: u64| b | c),
                Opcode::Xor => compute!(|b: u64, c: u64| b ^ c),
                Opcode::AddFloat => compute!(|b: f32, c: f32| b + c),
                Opcode::SubFloat => compute!(|b: f32, c: f32| b - c),
                Opcode::MulFloat => compute!(|b: f32, c: f32| b * c),
                Opcode::DivFloat => compute!(|b: f32, c: f32| b / c),
                Opcode::RemFloat => compute!(|b: f32, c: f32| b % c),
                Opcode::NegFloat => compute!(|b: f32| -b),
                Opcode::AddDouble => compute!(|b: f64, c: f64| b + c),
                Opcode::SubDouble => compute!(|b: f64, c: f64| b - c),
                Opcode::MulDouble => compute!(|b: f64, c: f64| b * c),
                Opcode::DivDouble => compute!(|b: f64, c: f64| b / c),
                Opcode::RemDouble => compute!(|b: f64, c: f64| b % c),
                Opcode::NegDouble => compute!(|b: f64| -b),
                Opcode::IntToLong => compute!(|b: i32| i64::from(b)),
                Opcode::IntToFloat => compute!(|b: i32| b as f32),
                Opcode::IntToDouble => compute!(|b: i32| f64::from(b)),
                Opcode::IntToByte => compute!(|b: i32| b as i8),
                Opcode::IntToChar => compute!(|b: i32| b as u16),
                Opcode::IntToShort => compute!(|b: i32| b as i16),
                Opcode::IntToBoolean => compute!(|b: i32| b & 1),
                Opcode::LongToFloat => compute!(|b: i64| b as f32),
                Opcode::LongToDouble => compute!(|b: i64| b as f64),
                Opcode::FloatToInt => compute!(|b: f32| b as i32),
                Opcode::FloatToLong => compute!(|b: f32| b as i64),
                Opcode::FloatToDouble => compute!(|b: f32| f64::from(b)),
                Opcode::DoubleToInt => compute!(|b: f64| b as i32),
                Opcode::DoubleToLong => compute!(|b: f64| b as i64),
                Opcode::DoubleToFloat => compute!(|b: f64| b as f32),
                Opcode::CompareLong => compute!(|b: i64, c: i64| b.cmp(&c) as i32),
                Opcode::CompareFloat => {
                    compute!(|b: f32, c: f32| b.partial_cmp(&c).map_or(op.extra() as i32, |order| order as i32))
                }
                Opcode::CompareDouble => {
                    compute!(|b: f64, c: f64| b.partial_cmp(&c).map_or(op.extra() as i32, |order| order as i32))
                }

                Opcode::Jump => branch!(|_unused: () = b| true),
                Opcode::IfEq => branch!(|x: i32 = b, y: i32 = c| x == y),
                Opcode::IfNe => branch!(|x: i32 = b, y: i32 = c| x != y),
                Opcode::IfLt => branch!(|x: i32 = b, y: i32 = c| x < y),
                Opcode::IfGe => branch!(|x: i32 = b, y: i32 = c| x >= y),
                Opcode::IfGt => branch!(|x: i32 = b, y: i32 = c| x > y),
                Opcode::IfLe => branch!(|x: i32 = b, y: i32 = c| x <= y),
                Opcode::IfSame => branch!(|x: u64 = b, y: u64 = c| x == y),
                Opcode::IfNotSame => branch!(|x: u64 = b, y: u64 = c| x != y),
                Opcode::IfZero => branch!(|x: i32 = b| x == 0),
                Opcode::IfNotZero => branch!(|x: i32 = b| x != 0),
                Opcode::IfNegative => branch!(|x: i32 = b| x < 0),
                Opcode::IfNotNegative => branch!(|x: i32 = b| x >= 0),
                Opcode::IfPositive => branch!(|x: i32 = b| x > 0),
                Opcode::IfNotPositive => branch!(|x: i32 = b| x <= 0),
                Opcode::IfNull => branch!(|x: u64 = b| x == 0),
                Opcode::IfNotNull => branch!(|x: u64 = b| x != 0),
                Opcode::Switch => {
                    let switch = &self.code.switches[op.extra() as usize];
                    let place = switch.cases.binary_search_by_key(&registers.get(op.b), |case| case.0);
                    go_to!(place.map_or(switch.default, |place| switch.cases[place].1));
                    context.poll();
                    W::step()?;
                }
                Opcode::Return => return Ok(registers.get(op.b)),
                Opcode::Throw => attempt!(self.object(op).and_then(Err::<(), _>)),
                Opcode::MonitorEnter => {
                    attempt!(self.object(op).and_then(|object| monitor::enter(self.at(op), object)))
                }
                Opcode::MonitorExit => attempt!(self.object(op).and_then(|object| monitor::exit(self.at(op), object))),

                Opcode::ArrayLength => registers.set(op.a, attempt!(self.object(op)).length()),
                Opcode::LoadByte => attempt!(self.load_element::<W, i8>(op)),
                Opcode::LoadChar => attempt!(self.load_element::<W, u16>(op)),
                Opcode::LoadShort => attempt!(self.load_element::<W, i16>(op)),
                Opcode::Load32 => attempt!(self.load_element::<W, i32>(op)),
                Opcode::Load64 => attempt!(self.load_element::<W, i64>(op)),
                Opcode::StoreByte => attempt!(self.store_byte::<W>(op)),
                Opcode::Store16 => attempt!(self.store_element::<W, i16>(op)),
                Opcode::Store32 => attempt!(self.store_element::<W, i32>(op)),
                Opcode::Store64 => attempt!(self.store_element::<W, i64>(op)),
                Opcode::StoreReference => attempt!(self.store_reference::<W>(op)),
                Opcode::GetField => attempt!(self.get_field::<W>(op, false)),
                Opcode::GetStatic => attempt!(self.get_field::<W>(op, true)),
                Opcode::PutField => attempt!(self.put_field::<W>(op, false)),
                Opcode::PutStatic => attempt!(self.put_field::<W>(op, true)),
                Opcode::Constant => registers.set(op.a, attempt!(self.constant::<W>(op))),
                Opcode::New => registers.set(op.a, attempt!(self.new_object::<W>(op))),
                Opcode::NewPrimitiveArray => {
                    registers
                        .set(op.a, attempt!(self.new_primitive_array::<W>(op, Kind::PRIMITIVES[op.extra() as usize])));
                }
                Opcode::NewReferenceArray => registers.set(op.a, attempt!(self.new_reference_array::<W>(op))),
                Opcode::NewMultiArray => registers.set(op.a, attempt!(self.new_multi_array::<W>(op))),
                Opcode::CheckCast => attempt!(self.check_cast(op)),
                Opcode::InstanceOf => registers.set(op.a, attempt!(self.instance_of(op))),

                Opcode::Invoke => registers.set(op.a, attempt!(self.invoke::<W>(op))),
                Opcode::InvokeAddress => {
                    let (address, arguments) = registers.row(op.b, op.c.0).split_last().expect("there is an address");
                    registers.set(op.a, attempt!(cezve_core::call(self.at(op), *address as usize, arguments)));
                }
            }
        }
    }

    fn pc_of(&self, op: &Op) -> Pc {
        Pc(((std::ptr::from_ref(op).addr() - self.code.ops.as_ptr().addr()) / size_of::<Op>()) as u32)
    }

    /// The context, once the frame says that it is at this operation.
    #[inline]
    pub fn at(&self, op: &Op) -> &Context {
        self.frame.position.set(self.code.positions[self.pc_of(op).0 as usize]);
        self.context
    }

    /// The operand `b`, which must not be null.
    #[inline(always)]
    pub fn object(&self, op: &Op) -> Completion<Ref> {
        self.registers.get::<Option<Ref>>(op.b).ok_or_else(|| self.at(op).null_pointer())
    }

    #[inline(always)]
    fn invoke<W: Watcher>(&self, op: &Op) -> Completion<u64> {
        let site = &self.code.calls[op.extra() as usize];
        self.frame.position.set(site.position);
        let target = match *site.call.get().map_or_else(|| self.link(site), Ok)? {
            Call::Static(method) => method.class.initialise(self.context).map(|()| method)?,
            Call::Direct(method) => self.object(op).map(|_| method)?,
            dispatched => {
                let receiver = self.object(op)?;
                match dispatch::load(&site.last).filter(|last| last.receiver == receiver.type_id()) {
                    Some(last) => last.target,
                    None => {
                        dispatch::selection(self.context, receiver, dispatched)
                            .inspect(|new| dispatch::store(&site.last, new))?
                            .target
                    }
                }
            }
        };
        call::<W>(self.context, target, self.registers.row(op.b, op.c.0))
    }

    #[cold]
    fn link(&self, site: &'static CallSite) -> Completion<&'static Call> {
        let call = self
            .method
            .call_at(self.context, site.at, site.invoke, site.index)
            .map_err(|error| error.raise(self.context))?;
        Ok(site.call.get_or_init(|| call))
    }

    /// Where the method handles an exception from this operation, if it does.
    #[cold]
    pub fn catch<W: Watcher>(&self, op: &Op, mut exception: Ref) -> Completion<Pc> {
        let pc = self.pc_of(op);
        for handler in self.code.handlers.iter().filter(|handler| handler.covers.contains(&pc)) {
            if W::is_uncatchable(exception) {
                break;
            }
            match handler.class.map(|index| self.method.pool.class(self.context, index)).transpose() {
                Ok(class) if class.is_none_or(|class| cezve_core::types::is_subtype(exception.ty(), class.ty)) => {
                    self.registers.set(self.code.caught, exception);
                    return W::step().map(|()| handler.target);
                }
                Ok(_) => {}
                Err(error) => exception = error.raise(self.context),
            }
        }
        Err(exception)
    }
}
