//! What each instruction does to the frame.

use cezve_classfile::{Arithmetic, Condition as Test, Instruction, PoolIndex};
use cezve_ir::{Binary, Condition, Kind, Op, Ty, Unary, Value};
use cezve_linker::{Call, Class, Loadable, linker};

use crate::translator::{Step, Translator};

impl Translator<'_> {
    pub fn instruction(&mut self, instruction: &Instruction) -> Step {
        if let Some(result) = self.perform(instruction)? {
            self.push(result);
        }
        Ok(())
    }

    /// Pops the operands, and gives what is to be pushed.
    fn perform(&mut self, instruction: &Instruction) -> Step<Option<Value>> {
        use Instruction as I;
        Ok(Some(match *instruction {
            I::Null => self.constant(Ty::Ref, 0),
            I::Int(value) => self.int(value),
            I::Long(value) => self.constant(Ty::Long, value),
            I::Float(value) => self.constant(Ty::Float, value.to_bits().into()),
            I::Double(value) => self.constant(Ty::Double, value.to_bits() as i64),
            I::Constant(index) => return self.load_constant(index),
            I::Load(_, local) => self.local(local),
            I::ArrayLoad(kind) => self.get_element(kind)?,
            I::ArrayLength => {
                let array = self.pop(Kind::Reference);
                self.array_length(array)?
            }
            I::Arithmetic(kind, operation) => self.arithmetic(kind, operation),
            I::Negate(kind) => {
                let value = self.pop(kind);
                self.unary(Unary::Neg, kind.into(), value)
            }
            I::Convert { from, to } => {
                let value = self.pop(from);
                self.unary(if to.widened() == to { Unary::Convert } else { Unary::Narrow(to) }, to.into(), value)
            }
            I::Compare { kind, unordered } => {
                let (b, a) = (self.pop(kind), self.pop(kind));
                self.compute(Op::Compare3(unordered), Ty::Int, &[a, b])
            }
            I::GetStatic(index) => return self.get_field(index, true),
            I::GetField(index) => return self.get_field(index, false),
            I::Invoke(invoke, index) => return self.invoke(invoke, index),
            I::InvokeAddress(index) => return Ok(self.invoke_address(index)),
            I::New(index) => {
                let class = self.linked(self.method.pool.instantiable_class(self.resolver.context(), index))?;
                self.new_object(class)
            }
            I::NewPrimitiveArray(kind) => self.new_arrays(linker().primitive(Some(kind)).array(), 1),
            I::NewReferenceArray(index) => self.class_at(index).map(|class| self.new_arrays(class.array(), 1))?,
            I::NewMultiArray(index, count) => self.class_at(index).map(|class| self.new_arrays(class, count))?,
            I::CheckCast(index) | I::InstanceOf(index) => {
                let is_cast = matches!(instruction, I::CheckCast(_));
                self.type_test(index, is_cast)
            }
            _ => return self.perform_effect(instruction).map(|()| None),
        }))
    }

    fn perform_effect(&mut self, instruction: &Instruction) -> Step {
        use Instruction as I;
        let top = self.frame.len();
        match *instruction {
            I::Nop => {}
            I::Store(kind, local) => {
                let (value, local) = (self.pop(kind), usize::from(local));
                self.frame[local..][..kind.slots().into()].fill(None);
                self.frame[local] = Some(value);
            }
            I::Increment(local, amount) => {
                let (value, amount) = (self.local(local), self.int(amount.into()));
                self.frame[usize::from(local)] = Some(self.binary(Binary::Add, value, amount));
            }
            I::Pop(count) => self.frame.truncate(top - usize::from(count)),
            I::Dup { count, skip } => {
                let (count, skip) = (usize::from(count), usize::from(skip));
                self.frame.extend_from_within(top - count..);
                self.frame[top - count - skip..].rotate_right(count);
            }
            I::Swap => self.frame.swap(top - 1, top - 2),
            I::ArrayStore(kind) => self.put_element(kind)?,
            I::PutStatic(index) => self.put_field(index, true)?,
            I::PutField(index) => self.put_field(index, false)?,
            I::MonitorEnter | I::MonitorExit => {
                let object = self.pop(Kind::Reference);
                self.check_null(object)?;
                self.effect(
                    if *instruction == I::MonitorEnter { Op::MonitorEnter } else { Op::MonitorExit },
                    &[object],
                );
            }
            I::If(kind, test, target) | I::IfCompare(kind, test, target) => {
                let b = if matches!(instruction, I::If(..)) { self.constant(kind.into(), 0) } else { self.pop(kind) };
                let a = self.pop(kind);
                let condition = self.compare(condition_of(test), a, b);
                return Err(self.branch(condition, target));
            }
            I::Goto(target) => return Err(self.jump(target)),
            I::Switch(ref switch) => {
                let value = self.pop(Kind::Int);
                return Err(self.switch(value, switch));
            }
            I::Return(kind) => {
                let result = kind.and(self.method.result_kind()).map(|kind| self.pop_narrowed(kind));
                return Err(self.leave(result));
            }
            I::Throw => {
                let exception = self.pop(Kind::Reference);
                self.check_null(exception)?;
                return Err(self.throw(exception));
            }
            _ => unreachable!("{instruction:?} has a result"),
        }
        Ok(())
    }

    /// The JVM cuts an `int` down to the type of a result or a field. javac has always done so already.
    pub fn pop_narrowed(&mut self, kind: Kind) -> Value {
        let value = self.pop(kind.widened());
        if kind.widened() == kind || self.method.class.is_system() {
            return value;
        }
        self.unary(Unary::Narrow(kind), Ty::Int, value)
    }

    fn local(&self, local: u16) -> Value {
        self.frame[usize::from(local)].expect("the bytecode is verified")
    }

    fn class_at(&mut self, index: PoolIndex) -> Step<&'static Class> {
        self.linked(self.method.pool.class(self.resolver.context(), index))
    }

    fn load_constant(&mut self, index: PoolIndex) -> Step<Option<Value>> {
        match self.linked(self.method.pool.constant(self.resolver.context(), index))? {
            Loadable::Object(object) => Ok(Some(self.object(object))),
            Loadable::Class(class) => Ok(Some(self.object(class.mirror()))),
            Loadable::Call(method) => self.call(Call::Static(method), &[]),
        }
    }

    fn arithmetic(&mut self, kind: Kind, operation: Arithmetic) -> Value {
        let op = binary_of(operation);
        let (b, a) = (self.pop(if op.is_shift() { Kind::Int } else { kind }), self.pop(kind));
        let divides = matches!(op, Binary::Div | Binary::Rem) && Ty::from(kind).is_integer();
        if divides && self.function.bits(b).is_none_or(|divisor| divisor == 0) {
            self.effect(Op::CheckDivisor, &[b]);
        }
        self.binary(op, a, b)
    }

    fn type_test(&mut self, index: PoolIndex, is_cast: bool) -> Value {
        let value = self.pop(Kind::Reference);
        match self.method.pool.class(self.resolver.context(), index) {
            Ok(class) if is_cast => return self.cast(value, class),
            Ok(class) => return self.instance_of(value, class),
            // The class is not resolved for null.
            Err(error) => {
                let null = self.constant(Ty::Ref, 0);
                let is_object = self.compare(Condition::Ne, value, null);
                let if_null = self.fork(is_object);
                let frame = self.frame.clone();
                self.fail(error);
                (self.block, self.frame) = (if_null, frame);
            }
        }
        self.constant(if is_cast { Ty::Ref } else { Ty::Int }, 0)
    }
}

fn condition_of(test: Test) -> Condition {
    match test {
        Test::Eq => Condition::Eq,
        Test::Ne => Condition::Ne,
        Test::Lt => Condition::Lt,
        Test::Ge => Condition::Ge,
        Test::Gt => Condition::Gt,
        Test::Le => Condition::Le,
    }
}

fn binary_of(operation: Arithmetic) -> Binary {
    match operation {
        Arithmetic::Add => Binary::Add,
        Arithmetic::Sub => Binary::Sub,
        Arithmetic::Mul => Binary::Mul,
        Arithmetic::Div => Binary::Div,
        Arithmetic::Rem => Binary::Rem,
        Arithmetic::Shl => Binary::Shl,
        Arithmetic::Shr => Binary::Shr,
        Arithmetic::Ushr => Binary::Ushr,
        Arithmetic::And => Binary::And,
        Arithmetic::Or => Binary::Or,
        Arithmetic::Xor => Binary::Xor,
    }
}
