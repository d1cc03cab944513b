//! What can be known about a value: the range of an integer, or the class and nullness of a reference.

use cezve_ir::{Binary, ClassId, Kind, Program, Ty, Unary};

use crate::evaluate::width;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fact {
    #[default]
    Unknown,
    Range(Range),
    Type(Type),
}

impl Fact {
    /// What a declaration promises.
    pub fn declared(kind: Kind, class: Option<ClassId>, program: &dyn Program) -> Fact {
        match kind {
            Kind::Boolean => Fact::Range(Range::BOOLEAN),
            Kind::Byte => Fact::Range(Range::new(i8::MIN.into(), i8::MAX.into())),
            Kind::Char => Fact::Range(Range::new(0, u16::MAX.into())),
            Kind::Short => Fact::Range(Range::new(i16::MIN.into(), i16::MAX.into())),
            Kind::Reference => Fact::Type(Type::declared(class, program)),
            _ => Fact::Unknown,
        }
    }

    #[inline]
    pub fn range(self, ty: Ty) -> Range {
        if let Fact::Range(range) = self { range } else { Range::of(ty) }
    }

    #[inline]
    pub fn as_type(self) -> Type {
        if let Fact::Type(of) = self { of } else { Type::default() }
    }

    /// What holds when either does.
    pub fn join(self, other: Fact, program: &dyn Program) -> Fact {
        match (self, other) {
            (Fact::Range(a), Fact::Range(b)) => Fact::Range(a.join(b)),
            (Fact::Type(a), Fact::Type(b)) => Fact::Type(a.join(b, program)),
            _ => Fact::Unknown,
        }
    }

    /// What holds when both do.
    pub fn meet(self, newer: Fact, program: &dyn Program) -> Fact {
        match (self, newer) {
            (Fact::Range(a), Fact::Range(b)) => Fact::Range(a.meet(b)),
            (Fact::Type(a), Fact::Type(b)) => Fact::Type(a.meet(b, program)),
            (_, Fact::Unknown) => self,
            _ => newer,
        }
    }
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const BOOLEAN: Range = Range::new(0, 1);
    pub const LENGTH: Range = Range::new(0, i32::MAX as i64);

    pub const fn new(low: i64, high: i64) -> Range {
        Range { low, high }
    }

    pub fn of(ty: Ty) -> Range {
        if ty == Ty::Int { Range::new(i32::MIN.into(), i32::MAX.into()) } else { Range::new(i64::MIN, i64::MAX) }
    }

    pub fn single(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn is_within(self, other: Range) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn join(self, other: Range) -> Range {
        Range::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Ranges that do not meet describe code that never runs, where either will do.
    pub fn meet(self, other: Range) -> Range {
        let both = Range::new(self.low.max(other.low), self.high.min(other.high));
        if both.low <= both.high { both } else { self }
    }

    pub fn without(self, value: i64) -> Range {
        match self.single() {
            None if value == self.low => Range::new(value + 1, self.high),
            None if value == self.high => Range::new(self.low, value - 1),
            _ => self,
        }
    }

    /// `None` where the result may wrap, or nothing is known.
    pub fn binary(op: Binary, ty: Ty, a: Range, b: Range) -> Option<Range> {
        let fit = |low: i128, high: i128| {
            Some(Range::new(low.try_into().ok()?, high.try_into().ok()?)).filter(|r| r.is_within(Range::of(ty)))
        };
        let corners = |apply: fn(i128, i128) -> i128, b: Range| {
            let all = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
            let all = all.map(|(a, b)| apply(a.into(), b.into()));
            fit(all.into_iter().min()?, all.into_iter().max()?)
        };
        let last_bit = i64::from(width(ty) - 1);
        let any_count = Range::new(0, last_bit);
        let count = b.single().map_or(any_count, |count| Range::new(count & last_bit, count & last_bit));
        match op {
            Binary::Add | Binary::ExactAdd => {
                fit(i128::from(a.low) + i128::from(b.low), i128::from(a.high) + i128::from(b.high))
            }
            Binary::Sub | Binary::ExactSub => {
                fit(i128::from(a.low) - i128::from(b.high), i128::from(a.high) - i128::from(b.low))
            }
            Binary::Mul => corners(|a, b| a * b, b),
            Binary::Div if b.low > 0 => corners(|a, b| a / b, b),
            Binary::UnsignedDiv if a.low >= 0 => Some(Range::new(0, a.high / b.low.max(1))),
            Binary::Rem if a.low >= 0 && b.low < 0 => Some(Range::new(0, a.high)),
            Binary::Rem if b.low >= 0 && b.high > 0 => {
                Some(Range::new(a.low.clamp(1 - b.high, 0), a.high.clamp(0, b.high - 1)))
            }
            Binary::And => [a, b].iter().filter(|r| r.low >= 0).map(|r| r.high).min().map(|high| Range::new(0, high)),
            Binary::Or | Binary::Xor if a.low >= 0 && b.low >= 0 => {
                Some(Range::new(0, i64::MAX >> ((a.high | b.high).leading_zeros() - 1)))
            }
            Binary::Shl => corners(|a, count| a << count, count),
            Binary::Shr => corners(|a, count| a >> count, count),
            Binary::Ushr if a.low >= 0 => corners(|a, count| a >> count, count),
            Binary::Ushr if count.low > 0 => Some(Range::new(0, Range::of(ty).high >> (count.low - 1))),
            Binary::Min => Some(Range::new(a.low.min(b.low), a.high.min(b.high))),
            Binary::Max => Some(Range::new(a.low.max(b.low), a.high.max(b.high))),
            _ => None,
        }
    }

    /// For an operation from integers of type `from`.
    pub fn unary(op: Unary, from: Ty, ty: Ty, a: Range) -> Option<Range> {
        let can_negate = a.low > Range::of(from).low;
        match op {
            Unary::Neg if can_negate => Some(Range::new(-a.high, -a.low)),
            Unary::Abs if can_negate => Some(Range::new(0, a.high.max(-a.low))),
            Unary::Convert if a.is_within(Range::of(ty)) => Some(a),
            Unary::ZeroExtend => Some(if a.low >= 0 { a } else { Range::new(0, u32::MAX.into()) }),
            Unary::BitCount | Unary::LeadingZeros | Unary::TrailingZeros => Some(Range::new(0, width(from).into())),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Null {
    Never,
    #[default]
    Maybe,
    Always,
}

/// All but `null` speaks of the object, if there is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Type {
    pub class: Option<ClassId>,
    pub is_exact: bool,
    /// Its class is not late.
    pub is_early: bool,
    pub null: Null,
}

impl Type {
    pub const NULL: Type = Type { class: None, is_exact: false, is_early: false, null: Null::Always };
    pub const PRESENT: Type = Type { null: Null::Never, ..Type::NULL };

    /// For a class that the analysis saw instantiated.
    pub fn exactly(class: ClassId) -> Type {
        Type { class: Some(class), is_exact: true, is_early: true, ..Type::PRESENT }
    }

    pub fn instance_of(class: ClassId, program: &dyn Program) -> Type {
        Type { class: Some(class), is_exact: program.class(class).is_leaf, ..Type::default() }
    }

    /// The bytecode verifier lets any object pass for an interface, so declaring one promises nothing.
    pub fn declared(class: Option<ClassId>, program: &dyn Program) -> Type {
        let checked = class.filter(|&class| !program.class(innermost_element(class, program)).is_interface);
        checked.map_or(Type::default(), |class| Type::instance_of(class, program))
    }

    pub fn present(self) -> Type {
        Type { null: Null::Never, ..self }
    }

    pub fn exact_class(self) -> Option<ClassId> {
        self.class.filter(|_| self.is_exact)
    }

    fn join(self, other: Type, program: &dyn Program) -> Type {
        let null = if self.null == other.null { self.null } else { Null::Maybe };
        if self.null == Null::Always || other.null == Null::Always {
            return Type { null, ..if self.null == Null::Always { other } else { self } };
        }
        let class = self.class.zip(other.class).and_then(|(a, b)| {
            let mut supertypes = std::iter::successors(Some(a), |&class| program.class(class).superclass);
            if a == b || program.is_subtype(a, b) { Some(b) } else { supertypes.find(|&a| program.is_subtype(b, a)) }
        });
        let is_exact = self.is_exact && other.is_exact && self.class == other.class;
        Type { class, is_exact, is_early: self.is_early && other.is_early, null }
    }

    /// Of two unrelated classes it keeps the newer, which is more likely to be asked about.
    fn meet(self, newer: Type, program: &dyn Program) -> Type {
        let keeps_class = match (self.class, newer.class) {
            (Some(old), Some(new)) => self.is_exact || !newer.is_exact && (old == new || program.is_subtype(old, new)),
            (_, new) => new.is_none(),
        };
        let null = if self.null == Null::Maybe { newer.null } else { self.null };
        Type { null, is_early: self.is_early || newer.is_early, ..if keeps_class { self } else { newer } }
    }
}

fn innermost_element(class: ClassId, program: &dyn Program) -> ClassId {
    program.class(class).element.map_or(class, |(_, element)| innermost_element(element, program))
}
