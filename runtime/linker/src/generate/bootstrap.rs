//! Constants and call sites that the JDK's own code links. A static initialiser does it once, and keeps the outcome.

use cezve_classfile::{Access, Condition, Constant, HandleKind, Instruction, Invoke, PoolIndex, parameters, result};
use cezve_core::Context;
use cezve_layout::Kind;

use super::assembler::{Assembler, OBJECT, SITES, STRING};
use super::handles::invoke_basic;
use super::{Bootstrap, GeneratedClass, Site, malformed};
use crate::{Linked, Loadable, Pool};

const CLASS: &str = "Ljava/lang/Class;";
const HANDLE: &str = "Ljava/lang/invoke/MethodHandle;";
const TYPE: &str = "Ljava/lang/invoke/MethodType;";
const THROWABLE: &str = "Ljava/lang/Throwable;";

/// A method type, method handle or dynamic constant, or the type of a signature-polymorphic call.
pub(super) fn constant(context: &Context, site: Site) -> Linked<GeneratedClass> {
    let pool = site.pool;
    let descriptor = match &pool.constants[site.index] {
        Constant::Dynamic(constant) => &*constant.descriptor,
        Constant::MethodHandle(..) => HANDLE,
        _ => TYPE,
    };
    let link = |code: &mut Assembler| match &pool.constants[site.index] {
        Constant::MethodType(descriptor) => method_type(context, code, pool, descriptor),
        Constant::Method(call) => method_type(context, code, pool, &call.descriptor),
        Constant::MethodHandle(kind, member) => method_handle(context, code, pool, *kind, *member),
        Constant::Dynamic(constant) => {
            let bootstrap = Bootstrap::of(pool, constant)?;
            let ty = pool.load_descriptor(context, descriptor)?;
            run_bootstrap(context, code, &bootstrap, "constant", |code| {
                code.with_class(Instruction::Constant, ty);
                Ok(())
            })?;
            code.convert(OBJECT, descriptor);
            Ok(())
        }
        _ => Err(malformed()),
    };
    linked_once(site, descriptor, link, Assembler::new_static("constant", &format!("(){descriptor}")), |_| {})
}

pub(super) fn call_site(context: &Context, bootstrap: &Bootstrap, site: Site) -> Linked<GeneratedClass> {
    const CALL_SITE: &str = "java/lang/invoke/CallSite";
    let descriptor = format!("L{CALL_SITE};");
    let link = |code: &mut Assembler| {
        run_bootstrap(context, code, bootstrap, "callSite", |code| {
            method_type(context, code, site.pool, bootstrap.descriptor)
        })?;
        code.convert(OBJECT, &descriptor);
        Ok(())
    };
    linked_once(site, &descriptor, link, Assembler::new_static("call", bootstrap.descriptor), |code| {
        let target = code.invoke(Invoke::Virtual, CALL_SITE, "getTarget", &format!("(){HANDLE}")).keep(Kind::Reference);
        code.load(target).load_parameters();
        invoke_basic(code, target, parameters(bootstrap.descriptor), result(bootstrap.descriptor));
    })
}

/// A class whose initialiser keeps what `link` pushes or throws. Its method `entry` then throws the same each time, or
/// goes on with `proceed`, which finds the value on the stack.
fn linked_once(
    site: Site,
    descriptor: &str,
    link: impl FnOnce(&mut Assembler) -> Linked<()>,
    mut entry: Assembler,
    proceed: impl FnOnce(&mut Assembler),
) -> Linked<GeneratedClass> {
    let mut class = site.new_class();
    let value = class.add_field(Access::STATIC, "value", descriptor);
    let failure = class.add_field(Access::STATIC, "failure", THROWABLE);

    let linked = entry.with_field(Instruction::GetStatic, &failure).branch_if(Kind::Reference, Condition::Eq);
    entry.with_field(Instruction::GetStatic, &failure).emit(Instruction::Throw).land(linked);
    proceed(entry.with_field(Instruction::GetStatic, &value));
    class.add_method(entry.finish());

    let mut initialiser = Assembler::new_static("<clinit>", "()V");
    let start = initialiser.here();
    link(&mut initialiser)?;
    let end = initialiser.with_field(Instruction::PutStatic, &value).here();
    initialiser.leave();
    initialiser.catch_all(start, end);
    initialiser.with_field(Instruction::PutStatic, &failure);
    class.add_method(initialiser.finish());
    Ok(class)
}

fn method_type(context: &Context, code: &mut Assembler, pool: &Pool, descriptor: &str) -> Linked<()> {
    let class = |code: &mut Assembler, part: &&str| {
        code.with_class(Instruction::Constant, pool.load_descriptor(context, part)?);
        Linked::Ok(())
    };
    class(code, &result(descriptor))?;
    code.array("java/lang/Class", &parameters(descriptor).collect::<Vec<_>>(), class)?;
    code.invoke_static("java/lang/invoke/MethodType", "methodType", &format!("({CLASS}[{CLASS}){TYPE}"));
    Ok(())
}

fn method_handle(
    context: &Context,
    code: &mut Assembler,
    pool: &Pool,
    kind: HandleKind,
    member: PoolIndex,
) -> Linked<()> {
    let member = pool.member(member)?;
    code.with_class(Instruction::Constant, pool.owner).int(kind as i32);
    code.with_class(Instruction::Constant, pool.load(context, &member.class)?).string(&member.name);
    if member.descriptor.starts_with('(') {
        method_type(context, code, pool, &member.descriptor)?;
    } else {
        code.with_class(Instruction::Constant, pool.load_descriptor(context, &member.descriptor)?);
    }
    let descriptor = format!("({CLASS}I{CLASS}{STRING}{OBJECT}){HANDLE}");
    code.invoke_static("java/lang/invoke/MethodHandleNatives", "linkMethodHandleConstant", &descriptor);
    Ok(())
}

/// Calls the Java helper that runs a bootstrap method. `push_type` pushes the site's class or method type.
fn run_bootstrap(
    context: &Context,
    code: &mut Assembler,
    site: &Bootstrap,
    helper: &str,
    push_type: impl FnOnce(&mut Assembler) -> Linked<()>,
) -> Linked<()> {
    code.with_class(Instruction::Constant, site.pool.owner);
    code.push(site.pool.constant(context, site.handle)?).string(site.name);
    push_type(code)?;
    code.array("java/lang/Object", site.arguments, |code, index| -> Linked<()> {
        let descriptor = match site.pool.constants[*index] {
            Constant::Int(value) => (code.int(value), "I").1,
            Constant::Long(value) => (code.emit(Instruction::Long(value)), "J").1,
            Constant::Float(value) => (code.emit(Instruction::Float(value)), "F").1,
            Constant::Double(value) => (code.emit(Instruction::Double(value)), "D").1,
            _ => {
                let loadable = site.pool.constant(context, *index)?;
                code.push(loadable);
                if let Loadable::Call(method) = loadable { result(method.descriptor) } else { OBJECT }
            }
        };
        code.convert(descriptor, OBJECT);
        Ok(())
    })?;
    code.invoke_static(SITES, helper, &format!("({CLASS}{HANDLE}{STRING}{OBJECT}[{OBJECT}){OBJECT}"));
    Ok(())
}
