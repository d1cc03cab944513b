//! Unchecked and atomic access to memory.

use cezve_ir::{Binary, Condition, Kind, Op, Order, Ty, Unary, Update, Value};
use cezve_layout::object::ELEMENTS_OFFSET;
use cezve_linker::Method;

use crate::translator::Translator;

/// The types as the names of `Unsafe`'s methods spell them.
const TYPES: [(&str, Kind); 9] = [
    ("Reference", Kind::Reference),
    ("Boolean", Kind::Boolean),
    ("Byte", Kind::Byte),
    ("Short", Kind::Short),
    ("Char", Kind::Char),
    ("Int", Kind::Int),
    ("Long", Kind::Long),
    ("Float", Kind::Float),
    ("Double", Kind::Double),
];

impl Translator<'_> {
    pub(super) fn memory_intrinsic(&mut self, method: &Method, arguments: &[Value]) -> Option<Option<Value>> {
        let order = match (method.class.name, method.name) {
            ("jdk/internal/misc/Unsafe", "fullFence") => Order::Volatile,
            ("jdk/internal/misc/Unsafe", "loadFence") => Order::Acquire,
            ("jdk/internal/misc/Unsafe", "storeFence" | "storeStoreFence") => Order::Release,
            ("jdk/internal/misc/Unsafe", name) if method.descriptor.starts_with("(Ljava/lang/Object;J") => {
                return self.unsafe_access(name, &arguments[1..]);
            }
            ("java/lang/StringUTF16", name @ ("getChar" | "putChar")) => return Some(self.character(name, arguments)),
            _ => return None,
        };
        self.effect(Op::Fence(order), &[]);
        Some(None)
    }

    /// The name is a verb, a type and an ordering, as in `getIntAcquire`.
    fn unsafe_access(&mut self, name: &str, operands: &[Value]) -> Option<Option<Value>> {
        let ((verb, ordering), kind) = TYPES.iter().find_map(|(word, kind)| Some((name.split_once(word)?, *kind)))?;
        let order = match ordering {
            "" | "Plain" | "Unaligned" => Order::Plain,
            "Opaque" => Order::Opaque,
            "Acquire" => Order::Acquire,
            "Release" => Order::Release,
            "Volatile" => Order::Volatile,
            _ => return None,
        };
        let is_word = matches!(kind, Kind::Int | Kind::Long | Kind::Reference);
        let update = match (verb, operands.len()) {
            ("get", 2) => {
                let value = self.append(Op::GetRaw(kind, order), kind.into(), operands);
                let zero = self.int(0);
                return Some(Some(if kind == Kind::Boolean {
                    self.compare(Condition::Ne, value, zero)
                } else {
                    value
                }));
            }
            ("put", 3) => {
                self.effect(Op::PutRaw(kind, order), operands);
                return Some(None);
            }
            ("compareAndSet" | "weakCompareAndSet" | "compareAndExchange", _) if is_word => Update::CompareExchange,
            ("getAndSet", _) if is_word => Update::Exchange,
            ("getAndAdd", _) if is_word => Update::Add,
            _ => return None,
        };
        let old = self.append(Op::UpdateRaw(kind, update), kind.into(), operands);
        let gives_success = verb.ends_with("ompareAndSet");
        Some(Some(if gives_success { self.compare(Condition::Eq, old, operands[2]) } else { old }))
    }

    /// A character of a `byte[]` that holds UTF-16. The JDK's callers have checked the index.
    fn character(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let index = self.unary(Unary::Convert, Ty::Long, arguments[1]);
        let (shift, start) = (self.int(1), self.constant(Ty::Long, ELEMENTS_OFFSET.into()));
        let scaled = self.binary(Binary::Shl, index, shift);
        let offset = self.binary(Binary::Add, scaled, start);
        if name == "getChar" {
            return Some(self.append(Op::GetRaw(Kind::Char, Order::Plain), Ty::Int, &[arguments[0], offset]));
        }
        self.effect(Op::PutRaw(Kind::Char, Order::Plain), &[arguments[0], offset, arguments[2]]);
        None
    }
}
