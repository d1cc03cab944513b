//! The `toString`, `hashCode` and `equals` of records.

use cezve_classfile::{Arithmetic, Condition, Constant, HandleKind, Instruction, PoolIndex};
use cezve_core::Context;
use cezve_layout::Kind;

use super::assembler::{Assembler, Generated, OBJECT, wrapper};
use super::concat::concatenate;
use super::{Bootstrap, malformed};
use crate::{Class, Field, Linked};

/// The fields that the components are read from, as compilers have it.
fn component_fields(site: &Bootstrap) -> Option<Vec<PoolIndex>> {
    let field = |getter: &PoolIndex| match site.pool.constants[*getter] {
        Constant::MethodHandle(HandleKind::GetField, field) => Some(field),
        _ => None,
    };
    site.arguments.get(2..)?.iter().map(field).collect()
}

pub(super) fn is_plain(site: &Bootstrap) -> bool {
    component_fields(site).is_some()
}

pub(super) fn generate(context: &Context, site: &Bootstrap) -> Linked<Generated> {
    let fields = component_fields(site).ok_or_else(malformed)?;
    let fields = fields.into_iter().map(|field| site.pool.field(context, field)).collect::<Linked<Vec<_>>>()?;
    let record = site.pool.class(context, site.arguments[0])?;
    let mut code = Assembler::new_static(site.name, site.descriptor);
    match (site.name, code.parameters.len(), site.argument(1)?) {
        ("toString", 1, Constant::String(names)) => to_string(&mut code, record, names, &fields),
        ("hashCode", 1, _) => hash_code(&mut code, &fields),
        ("equals", 2, _) => equals(&mut code, record, &fields),
        _ => return Err(malformed()),
    }
    Ok(code.finish())
}

fn to_string(code: &mut Assembler, record: &Class, names: &str, fields: &[&'static Field]) {
    let this = code.parameters[0];
    let mut texts = vec![format!("{}[", record.simple_name())];
    let mut values = Vec::new();
    for (name, field) in names.split(';').zip(fields) {
        let separator = if values.is_empty() { "" } else { ", " };
        texts[values.len()].push_str(&format!("{separator}{name}="));
        texts.push(String::new());
        values.push(code.load(this).get_field(field).keep(field.kind));
    }
    texts[values.len()].push(']');
    concatenate(code, &texts, &values);
}

fn hash_code(code: &mut Assembler, fields: &[&'static Field]) {
    let this = code.parameters[0];
    code.int(0);
    for field in fields {
        code.int(31).emit(Instruction::Arithmetic(Kind::Int, Arithmetic::Mul)).load(this).get_field(field);
        match field.kind {
            Kind::Reference => code.invoke_static("java/util/Objects", "hashCode", &format!("({OBJECT})I")),
            kind => code.invoke_static(wrapper(kind), "hashCode", &format!("({})I", kind.letter())),
        };
        code.emit(Instruction::Arithmetic(Kind::Int, Arithmetic::Add));
    }
}

fn equals(code: &mut Assembler, record: &'static Class, fields: &[&'static Field]) {
    let (this, other) = (code.parameters[0], code.parameters[1]);
    let mut unequal =
        vec![code.load(other).with_class(Instruction::InstanceOf, record).branch_if(Kind::Int, Condition::Eq)];
    let other = code.load(other).with_class(Instruction::CheckCast, record).keep(Kind::Reference);
    // The JDK compares the last component first, which an `equals` with effects can see.
    for field in fields.iter().rev() {
        code.load(this).get_field(field).load(other).get_field(field);
        let (kind, letter) = (field.kind.widened(), field.kind.widened().letter());
        let differs = match kind {
            Kind::Reference => {
                code.invoke_static("java/util/Objects", "equals", &format!("({OBJECT}{OBJECT})Z"));
                Condition::Eq
            }
            Kind::Int => {
                code.emit(Instruction::Arithmetic(kind, Arithmetic::Xor));
                Condition::Ne
            }
            _ => {
                code.invoke_static(wrapper(kind), "compare", &format!("({letter}{letter})I"));
                Condition::Ne
            }
        };
        unequal.push(code.branch_if(Kind::Int, differs));
    }
    code.int(1).leave();
    unequal.into_iter().for_each(|branch| code.land(branch));
    code.int(0);
}
