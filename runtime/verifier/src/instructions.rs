//! What each instruction needs of a frame, and what it leaves there.

use cezve_classfile::{Arithmetic, Constant, Instruction, Kind, PoolIndex, result};

use crate::types::Type;
use crate::{Hierarchy, Verified, Verifier, invalid, require};

impl<'a, H: Hierarchy> Verifier<'a, H> {
    /// Turns the frame before the current instruction into the one after it.
    pub(crate) fn step(&mut self) -> Verified<(), H> {
        use Instruction::*;
        let number = |kind: Kind| Type::Number(kind.widened());
        let (operands, pushed): (&[Kind], _) = match self.body.instructions[self.at] {
            Nop | Goto(_) => (&[], None),
            Null => (&[], Some(Type::Null)),
            Int(_) => (&[], Some(Type::INT)),
            Long(_) => (&[], Some(number(Kind::Long))),
            Float(_) => (&[], Some(number(Kind::Float))),
            Double(_) => (&[], Some(number(Kind::Double))),
            Constant(index) => (&[], Some(self.constant(index)?)),
            Load(kind, slot) => (&[], Some(self.local(kind, slot)?)),
            Store(kind, slot) => return self.pop_kind(kind).map(|ty| self.frame.store(slot.into(), ty)),
            Increment(slot, _) => return self.local(Kind::Int, slot).map(drop),
            ArrayLoad(kind) => (&[], Some(self.pop_element(kind)?)),
            ArrayStore(kind) => {
                self.pop(if kind == Kind::Reference { Type::OBJECT } else { number(kind) })?;
                return self.pop_element(kind).map(drop);
            }
            ArrayLength => {
                let array = self.pop_slot()?;
                require!(array.is_array() || array == Type::Null, "Bad type on operand stack: {array} is not an array");
                (&[], Some(Type::INT))
            }
            Pop(count) => return self.split(count).map(|start| self.frame.stack.truncate(start)),
            Dup { count, skip } => {
                let (copied, below) = (self.split(count)?, self.split(count + skip)?);
                self.frame.stack.extend_from_within(copied..);
                self.frame.stack[below..].rotate_right(count.into());
                return self.check_depth();
            }
            Swap => {
                let (top, below) = (self.split(1)?, self.split(2)?);
                self.frame.stack.swap(top, below);
                return Ok(());
            }
            Arithmetic(kind, operator) => {
                let is_shift =
                    matches!(operator, self::Arithmetic::Shl | self::Arithmetic::Shr | self::Arithmetic::Ushr);
                (&[kind, if is_shift { Kind::Int } else { kind }], Some(number(kind)))
            }
            Negate(kind) => (&[kind], Some(number(kind))),
            Convert { from, to } => (&[from], Some(number(to))),
            Compare { kind, .. } => (&[kind, kind], Some(Type::INT)),
            If(kind, ..) => (&[kind], None),
            IfCompare(kind, ..) => (&[kind, kind], None),
            Switch(_) => (&[Kind::Int], None),
            Return(kind) => return self.leave(kind),
            GetStatic(index) => return self.get_field(index, true),
            PutStatic(index) => return self.put_field(index, true),
            GetField(index) => return self.get_field(index, false),
            PutField(index) => return self.put_field(index, false),
            Invoke(invoke, index) => return self.invoke(invoke, index),
            InvokeAddress(_) => return Err(invalid!("Bad instruction")),
            New(_) => {
                let new = Type::Uninitialised(self.at as u32);
                require!(!self.frame.stack.contains(&new), "Uninitialized object exists on backward branch");
                self.frame.replace(new, Type::Top);
                (&[], Some(new))
            }
            NewPrimitiveArray(kind) => (&[Kind::Int], Some(Type::Primitives(1, kind))),
            NewReferenceArray(index) => (&[Kind::Int], Some(self.class_at(index)?.array())),
            NewMultiArray(index, count) => (&[Kind::Int; 255][..count.into()], Some(self.class_at(index)?)),
            Throw => return self.pop(Type::THROWABLE).map(drop),
            CheckCast(index) => (&[], Some(self.pop(Type::OBJECT).and_then(|_| self.class_at(index))?)),
            InstanceOf(_) => (&[], Some(self.pop(Type::OBJECT).map(|_| Type::INT)?)),
            MonitorEnter | MonitorExit => (&[Kind::Reference], None),
        };
        operands.iter().rev().try_for_each(|kind| self.pop_kind(*kind).map(drop))?;
        pushed.map_or(Ok(()), |ty| self.push(ty))
    }

    fn constant(&self, index: PoolIndex) -> Verified<Type<'a>, H> {
        Ok(match &self.class.pool[index] {
            Constant::String(_) => Type::class("java/lang/String"),
            Constant::Class(_) if self.class.version.major >= 49 => Type::class("java/lang/Class"),
            Constant::MethodType(_) => Type::class("java/lang/invoke/MethodType"),
            Constant::MethodHandle(..) => Type::class("java/lang/invoke/MethodHandle"),
            Constant::Dynamic(constant) => Type::of_descriptor(&constant.descriptor),
            _ => return Err(invalid!("Illegal type at constant pool entry {}", index.0)),
        })
    }

    fn local(&self, kind: Kind, slot: u16) -> Verified<Type<'a>, H> {
        let found = self.frame.local(slot.into());
        let fits = if kind == Kind::Reference { found.is_reference() } else { found == Type::Number(kind) };
        require!(fits, "Bad local variable type: local {slot} holds {found}");
        Ok(found)
    }

    /// Pops an index and an array, and gives the type of the element.
    fn pop_element(&mut self, kind: Kind) -> Verified<Type<'a>, H> {
        self.pop(Type::INT)?;
        let array = self.pop_slot()?;
        let element = match (array, kind) {
            (Type::Null, Kind::Reference) => Some(Type::Null),
            (_, Kind::Reference) => array.component(),
            (Type::Null, _) | (Type::Primitives(1, Kind::Boolean), Kind::Byte) => Some(Type::Number(kind.widened())),
            _ => (array == Type::Primitives(1, kind)).then_some(Type::Number(kind.widened())),
        };
        element.ok_or_else(|| invalid!("Bad type on operand stack: {array} is not an array of {}", kind.name()))
    }

    fn leave(&mut self, kind: Option<Kind>) -> Verified<(), H> {
        let declared = result(&self.method.descriptor);
        require!(cezve_classfile::kind_of(declared).map(Kind::widened) == kind, "Bad return type");
        require!(!self.frame.is_constructing, "Constructor must call super() or this() before return");
        kind.map_or(Ok(()), |_| self.pop(Type::of_descriptor(declared)).map(drop))
    }
}
