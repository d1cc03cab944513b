//! The verifier's types, and how they relate.

use std::fmt;

use cezve_classfile::{Kind, PoolIndex, class_name_of, kind_of};

use crate::{Hierarchy, Verified, Verifier, invalid};

const OBJECT: &str = "java/lang/Object";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type<'a> {
    /// Nothing that can be used.
    Top,
    /// `Int`, `Long`, `Float` or `Double`.
    Number(Kind),
    /// The second slot of a long or a double.
    High,
    Null,
    UninitialisedThis,
    /// What the `new` instruction with this index has made.
    Uninitialised(u32),
    /// A class, or an array of one with this many dimensions.
    Class(u8, &'a str),
    /// An array of primitives with this many dimensions.
    Primitives(u8, Kind),
}

impl<'a> Type<'a> {
    pub const INT: Type<'static> = Type::Number(Kind::Int);
    pub const OBJECT: Type<'static> = Type::class(OBJECT);
    pub const THROWABLE: Type<'static> = Type::class("java/lang/Throwable");

    pub const fn class(name: &'a str) -> Type<'a> {
        Type::Class(0, name)
    }

    pub fn of_descriptor(descriptor: &'a str) -> Type<'a> {
        let element = descriptor.trim_start_matches('[');
        match ((descriptor.len() - element.len()) as u8, kind_of(element)) {
            (_, None) => Type::Top,
            (dimensions, Some(Kind::Reference)) => Type::Class(dimensions, class_name_of(element)),
            (0, Some(kind)) => Type::Number(kind.widened()),
            (dimensions, Some(kind)) => Type::Primitives(dimensions, kind),
        }
    }

    /// From the name in a class constant.
    pub fn of_name(name: &'a str) -> Type<'a> {
        if name.starts_with('[') { Type::of_descriptor(name) } else { Type::class(name) }
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Type::Number(Kind::Long | Kind::Double))
    }

    /// Initialised or not.
    pub fn is_reference(self) -> bool {
        !matches!(self, Type::Top | Type::Number(_) | Type::High)
    }

    pub fn is_array(self) -> bool {
        matches!(self, Type::Class(1.., _) | Type::Primitives(..))
    }

    /// Of an array of references.
    pub fn component(self) -> Option<Type<'a>> {
        match self {
            Type::Class(dimensions @ 1.., name) => Some(Type::Class(dimensions - 1, name)),
            Type::Primitives(dimensions @ 2.., kind) => Some(Type::Primitives(dimensions - 1, kind)),
            _ => None,
        }
    }

    /// Of a reference type with fewer than 255 dimensions.
    pub fn array(self) -> Type<'a> {
        match self {
            Type::Class(dimensions, name) => Type::Class(dimensions + 1, name),
            Type::Primitives(dimensions, kind) => Type::Primitives(dimensions + 1, kind),
            _ => Type::Top,
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Type::Top => f.write_str("no value"),
            Type::Number(kind) => f.write_str(kind.name()),
            Type::High => f.write_str("half of a long or a double"),
            Type::Null => f.write_str("null"),
            Type::UninitialisedThis | Type::Uninitialised(_) => f.write_str("an uninitialised object"),
            Type::Class(dimensions, name) => write!(f, "{}{}", name.replace('/', "."), "[]".repeat(dimensions.into())),
            Type::Primitives(dimensions, kind) => write!(f, "{}{}", kind.name(), "[]".repeat(dimensions.into())),
        }
    }
}

impl<'a, H: Hierarchy> Verifier<'a, H> {
    pub(crate) fn class_at(&self, index: PoolIndex) -> Verified<Type<'a>, H> {
        self.class.pool.class(index).map(|name| Type::of_name(name)).map_err(|error| invalid!("{error}"))
    }

    #[inline]
    pub(crate) fn is_assignable(&self, from: Type, to: Type) -> Verified<bool, H> {
        if to == Type::Top || from == to { Ok(true) } else { self.is_subtype(from, to) }
    }

    /// Any class passes for an interface, which is checked when one of its methods is called.
    fn is_subtype(&self, from: Type, to: Type) -> Verified<bool, H> {
        Ok(match (from, to) {
            (Type::Null, Type::Class(..) | Type::Primitives(..)) => true,
            (Type::Class(..) | Type::Primitives(..), Type::Class(0, OBJECT)) => true,
            (Type::Class(0, from), Type::Class(0, to)) => {
                self.hierarchy.is_interface(to).map_err(crate::Failure::Hierarchy)?
                    || self.ancestry(from)?.any(|ancestor| ancestor == to)
            }
            (_, Type::Class(0, "java/lang/Cloneable" | "java/io/Serializable")) => from.is_array(),
            _ => match from.component().zip(to.component()) {
                Some((from, to)) => self.is_assignable(from, to)?,
                None => false,
            },
        })
    }

    pub(crate) fn ancestry(&self, class: &str) -> Verified<impl Iterator<Item = &'static str>, H> {
        self.hierarchy.ancestry(class).map_err(crate::Failure::Hierarchy)
    }

    /// The most specific type that both are assignable to.
    pub(crate) fn merge(&self, first: Type<'a>, second: Type<'a>) -> Verified<Type<'a>, H> {
        let is_object = |ty| matches!(ty, Type::Class(..) | Type::Primitives(..));
        Ok(match (first, second) {
            _ if first == second => first,
            (Type::Null, other) | (other, Type::Null) if is_object(other) => other,
            _ if !is_object(first) || !is_object(second) => Type::Top,
            (Type::Class(0, OBJECT), _) | (_, Type::Class(0, OBJECT)) => Type::OBJECT,
            (Type::Class(0, first), Type::Class(0, second)) => {
                let others: Vec<_> = self.ancestry(second)?.collect();
                Type::class(self.ancestry(first)?.find(|ancestor| others.contains(ancestor)).unwrap_or(OBJECT))
            }
            _ => match first.component().zip(second.component()) {
                Some((first, second)) => self.merge(first, second)?.array(),
                None => Type::OBJECT,
            },
        })
    }
}
