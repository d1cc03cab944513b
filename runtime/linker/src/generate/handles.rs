//! Signature-polymorphic calls, of method handles and of variable handles.

use std::sync::RwLock;

use cezve_classfile::{Condition, Instruction, MemberRef, PoolIndex, kind_of, parameters, result};
use cezve_core::{Context, Ref};
use cezve_layout::Kind;
use rustc_hash::FxHashMap;

use super::assembler::{Assembler, Local, OBJECT, STRING, erased, method_descriptor};
use crate::{Call, Class, Linked, Method, Pool, leak, linker};

/// The Java side of method handles.
const HANDLES: &str = "java/lang/invoke/Handles";

pub(crate) fn polymorphic_call(
    context: &Context,
    pool: &'static Pool,
    index: PoolIndex,
    member: &'static MemberRef,
) -> Linked<&'static Method> {
    let (name, given, wanted) = (&*member.name, parameters(&member.descriptor), result(&member.descriptor));
    let receiver = (!name.starts_with("linkTo")).then_some(OBJECT);
    let mut code = Assembler::new_static(name, &method_descriptor(receiver.into_iter().chain(given.clone()), wanted));
    let first = code.parameters[0];
    let call_type = || super::constant(context, pool, index).map(Call::Static);

    if &*member.class == "java/lang/invoke/VarHandle" {
        let site = leak(VarHandleSite {
            host: pool.owner,
            mode: name,
            descriptor: &member.descriptor,
            adapters: RwLock::default(),
        });
        site.write_general_call(&mut code, call_type()?.method());
        return Ok(Method::lone_with(pool.owner, code.finish(), Some(site)));
    }
    match name {
        "invoke" | "invokeExact" => {
            let check = if name == "invoke" { "adapted" } else { "exact" };
            code.load(first).call(call_type()?).invoke_static(HANDLES, check, &format!("({OBJECT}{OBJECT}){OBJECT}"));
            code.store(first).load_parameters();
            invoke_basic(&mut code, first, given, wanted);
        }
        "invokeBasic" => invoke_basic(code.load_parameters(), first, given, wanted),
        _ => {
            let mut arguments = code.parameters.clone();
            let target = arguments.pop().ok_or_else(super::malformed)?;
            for argument in &arguments {
                code.load(*argument);
            }
            match name {
                "linkToStatic" | "linkToNative" => {
                    code.load(target).invoke_static(HANDLES, name, &format!("({OBJECT})J"))
                }
                _ => code.load(first).load(target).invoke_static(HANDLES, name, &format!("({OBJECT}{OBJECT})J")),
            };
            code.invoke_address(&method_descriptor(given.take(arguments.len()), wanted));
        }
    }
    Ok(Method::lone(pool.owner, code.finish()))
}

/// Calls a method handle, which is on the stack under its arguments.
pub(super) fn invoke_basic<'a>(
    code: &mut Assembler,
    handle: Local,
    given: impl Iterator<Item = &'a str>,
    wanted: &str,
) {
    code.load(handle).invoke_static(HANDLES, "invokeBasic", &format!("({OBJECT})J"));
    code.invoke_address(&method_descriptor([OBJECT].into_iter().chain(given), wanted));
}

/// A call of one of a variable handle's access modes.
///
/// Most handles have a static method for each mode. An *adapter* fits the call to that method, with no method handle.
pub struct VarHandleSite {
    host: &'static Class,
    mode: &'static str,
    descriptor: &'static str,
    adapters: RwLock<FxHashMap<&'static Class, Option<&'static Method>>>,
}

impl VarHandleSite {
    /// The site that passes this class to `Handles.adapter`. A class names it in compiled code too, as no address could.
    pub fn named_by(context: &Context, class: &Class) -> Option<&'static VarHandleSite> {
        let site = class.members().site?;
        site.pool.method(context, site.index).ok()?.var_handle_site()
    }

    /// The static method that does what the site does, with the same arguments, if the handle is this one.
    pub fn adapter_for(&self, handle: Ref) -> Option<&'static Method> {
        let layout = linker().var_handle_layout();
        // The JDK's own sites are known to have the types that their exact handles demand.
        if handle.get::<u8>(layout.exact) != 0 && !self.host.is_system() {
            return None;
        }
        let implementation = Class::of_mirror(handle.get_ref(layout.form)?.get_ref(layout.implementation)?);
        // A handle that wraps another shares its form, and only the one that initialises a class may be seen through.
        let class = Class::of_object(handle);
        if class != implementation && class.name != "java/lang/invoke/LazyInitializingVarHandle" {
            return None;
        }
        if let Some(known) = self.adapters.read().expect("the lock is not poisoned").get(implementation) {
            return *known;
        }
        let adapter = self.adapter(implementation);
        *self.adapters.write().expect("the lock is not poisoned").entry(implementation).or_insert(adapter)
    }

    fn adapter(&self, implementation: &'static Class) -> Option<&'static Method> {
        let mut methods = implementation.ancestry().flat_map(Class::methods);
        let target = methods.find(|method| method.name == self.mode && method.is_static())?;
        let given: Vec<_> = parameters(self.descriptor).collect();
        let wanted: Vec<_> = parameters(target.descriptor).skip(1).collect();
        let (produced, returned) = (result(target.descriptor), result(self.descriptor));
        let fits = given.len() == wanted.len() && given.iter().zip(&wanted).all(|(from, to)| is_direct(from, to));
        if !fits || !(returned == "V" || is_direct(produced, returned) || (returned == OBJECT && produced != "V")) {
            return None;
        }
        let descriptor = method_descriptor([OBJECT].into_iter().chain(given.iter().copied()), returned);
        let mut code = Assembler::new_static(self.mode, &descriptor);
        let locals = code.parameters.clone();
        code.load(locals[0]);
        for (local, (from, to)) in locals[1..].iter().zip(given.iter().zip(wanted)) {
            code.load(*local).convert(from, to);
        }
        code.call(Call::Static(target)).convert(produced, returned);
        Some(Method::lone(self.host, code.finish()))
    }

    /// Asks for an adapter at run time, and goes through a method handle where there is none.
    fn write_general_call(&self, code: &mut Assembler, call_type: &'static Method) {
        let handle = code.parameters[0];
        let (given, wanted) = (parameters(self.descriptor).map(erased), result(self.descriptor));
        code.load(handle).with_class(Instruction::Constant, call_type.class);
        let entry = code.invoke_static(HANDLES, "adapter", &format!("({OBJECT}Ljava/lang/Class;)J")).keep(Kind::Long);
        code.load(entry).emit(Instruction::Long(0)).emit(Instruction::Compare { kind: Kind::Long, unordered: 0 });
        let has_none = code.branch_if(Kind::Int, Condition::Eq);
        code.load_parameters()
            .load(entry)
            .invoke_address(&method_descriptor([OBJECT].into_iter().chain(given.clone()), wanted));
        code.leave();
        code.land(has_none);
        code.load(handle).string(self.mode).call(Call::Static(call_type));
        let invoker = code
            .invoke_static(HANDLES, "accessor", &format!("({OBJECT}{STRING}{OBJECT}){OBJECT}"))
            .keep(Kind::Reference);
        code.load(invoker).load_parameters();
        invoke_basic(code, invoker, [OBJECT].into_iter().chain(given), wanted);
    }
}

/// Whether a value passes from one type to the other with at most a cast or a widening.
fn is_direct(from: &str, to: &str) -> bool {
    match (kind_of(from), kind_of(to)) {
        (Some(from), Some(to)) if from == to => true,
        (Some(Kind::Byte), Some(Kind::Short)) => true,
        (Some(from), Some(to)) => from != Kind::Boolean && from < to && (Kind::Int..=Kind::Double).contains(&to),
        _ => false,
    }
}
