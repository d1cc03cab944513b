//! Pattern switches: the index of the first label, from a given one on, that a value matches.

use cezve_classfile::{Arithmetic, Condition, Constant, Instruction, PoolIndex, kind_of, parameters};
use cezve_core::Context;
use cezve_layout::Kind;

use super::assembler::{Assembler, Generated, OBJECT, SITES, STRING};
use super::{Bootstrap, malformed};
use crate::{Linked, Pool};

enum Case {
    Type(PoolIndex),
    Text(&'static str),
    Number(i32),
    /// A constant by its name, and that of its enum unless the selector's type already says it.
    Enum(Option<String>, &'static str),
}

/// `None` for the switches on primitives, which are left to the JDK's bootstrap method.
fn cases(site: &Bootstrap) -> Option<Vec<Case>> {
    parameters(site.descriptor).filter_map(kind_of).eq([Kind::Reference, Kind::Int]).then_some(())?;
    let on_enum = &*site.method()?.name == "enumSwitch";
    let case = |index: &PoolIndex| match &site.pool.constants[*index] {
        Constant::Class(_) => Some(Case::Type(*index)),
        Constant::String(name) if on_enum => Some(Case::Enum(None, name)),
        Constant::String(text) => Some(Case::Text(text)),
        Constant::Int(number) => Some(Case::Number(*number)),
        _ => {
            let [class, name] = made_by(site.pool, *index, "java/lang/Enum$EnumDesc")? else { return None };
            let [class] = made_by(site.pool, *class, "java/lang/constant/ClassDesc")? else { return None };
            match (&site.pool.constants[*class], &site.pool.constants[*name]) {
                (Constant::String(class), Constant::String(name)) => {
                    Some(Case::Enum(Some(class.replace('.', "/")), name))
                }
                _ => None,
            }
        }
    };
    site.arguments.iter().map(case).collect()
}

/// The arguments of a dynamic constant that stands for `class.of(…)`.
fn made_by(pool: &'static Pool, index: PoolIndex, class: &str) -> Option<&'static [PoolIndex]> {
    let Constant::Dynamic(constant) = &pool.constants[index] else { return None };
    let (factory, arguments) = Bootstrap::of(pool, constant).ok()?.arguments.split_first()?;
    let Constant::MethodHandle(_, factory) = pool.constants[*factory] else { return None };
    let factory = pool.member(factory).ok()?;
    (&*factory.class == class && &*factory.name == "of").then_some(arguments)
}

pub(super) fn is_plain(site: &Bootstrap) -> bool {
    cases(site).is_some()
}

pub(super) fn generate(context: &Context, site: &Bootstrap) -> Linked<Generated> {
    let cases = cases(site).ok_or_else(malformed)?;
    let mut code = Assembler::new_static(site.name, site.descriptor);
    let (value, first) = (code.parameters[0], code.parameters[1]);
    let not_null = code.load(value).branch_if(Kind::Reference, Condition::Ne);
    code.int(-1).leave();
    code.land(not_null);
    for (position, case) in (0..).zip(&cases) {
        code.load(first).int(position).emit(Instruction::Arithmetic(Kind::Int, Arithmetic::Sub));
        let mut misses = vec![code.branch_if(Kind::Int, Condition::Gt)];
        code.load(value);
        match case {
            Case::Type(class) => code.with_class(Instruction::InstanceOf, site.pool.class(context, *class)?),
            Case::Text(text) => code.string(text).invoke_static(SITES, "isText", &format!("({OBJECT}{STRING})Z")),
            Case::Number(number) => code.int(*number).invoke_static(SITES, "isNumber", &format!("({OBJECT}I)Z")),
            Case::Enum(class, name) => {
                if let Some(class) = class {
                    misses.push(
                        code.with_class_named(Instruction::InstanceOf, class).branch_if(Kind::Int, Condition::Eq),
                    );
                    code.load(value);
                }
                code.string(name).invoke_static(SITES, "isConstant", &format!("({OBJECT}{STRING})Z"))
            }
        };
        misses.push(code.branch_if(Kind::Int, Condition::Eq));
        code.int(position).leave();
        misses.into_iter().for_each(|miss| code.land(miss));
    }
    code.int(cases.len() as i32);
    Ok(code.finish())
}
