//! Lambdas and method references: a class whose fields are the captured values.

use cezve_classfile::{
    Access, Constant, HandleKind, Instruction, Invoke, MemberRef, PoolIndex, class_name_of, descriptor_of, parameters,
    result,
};
use cezve_core::Context;

use super::assembler::{Assembler, Generated, OBJECT, STRING, method_descriptor};
use super::{Bootstrap, GeneratedClass, Site, malformed};
use crate::{Call, Class, Linked};

const SERIALIZABLE: i32 = 1;
const HAS_MARKERS: i32 = 2;
const HAS_BRIDGES: i32 = 4;

struct Lambda<'a> {
    site: &'a Bootstrap,
    /// The interface method's descriptor, and what it is once its type variables are filled in.
    erased: &'static str,
    instantiated: &'static str,
    kind: HandleKind,
    target: &'static MemberRef,
    call: Call,
    captures: Vec<MemberRef>,
}

pub(super) fn generate(context: &Context, site: &Bootstrap, identity: Site) -> Linked<GeneratedClass> {
    let (Constant::MethodType(erased), Constant::MethodHandle(kind, target), Constant::MethodType(instantiated)) =
        (site.argument(0)?, site.argument(1)?, site.argument(2)?)
    else {
        return Err(malformed());
    };
    let mut class = identity.new_class();
    let captures = parameters(site.descriptor)
        .enumerate()
        .map(|(position, descriptor)| class.add_field(Access::empty(), &format!("arg${}", position + 1), descriptor))
        .collect();
    let call = target_call(context, site, *kind, *target)?;
    let lambda = Lambda { site, erased, instantiated, kind: *kind, target: site.pool.member(*target)?, call, captures };

    let interface = class_name_of(result(site.descriptor));
    class.file.interfaces.push(interface.into());
    let mut descriptors = vec![lambda.erased];
    let flags = match site.argument(3) {
        Ok(Constant::Int(flags)) => *flags,
        _ => 0,
    };
    let mut rest = (4..site.arguments.len()).map(|position| site.argument(position));
    for _ in [HAS_MARKERS, HAS_BRIDGES].iter().filter(|flag| flags & **flag != 0) {
        let Some(Ok(Constant::Int(count))) = rest.next() else { return Err(malformed()) };
        for extra in rest.by_ref().take(*count as usize) {
            match extra? {
                Constant::Class(marker) if !class.file.interfaces.contains(marker) => {
                    class.file.interfaces.push(marker.clone())
                }
                Constant::MethodType(bridge) if !descriptors.contains(&&**bridge) => descriptors.push(bridge),
                _ => {}
            }
        }
    }

    lambda.add_factory(&mut class);
    for descriptor in descriptors {
        class.add_method(lambda.forwarder(descriptor)?);
    }
    if flags & SERIALIZABLE != 0 {
        let serializable = site.pool.load(context, "java/io/Serializable")?;
        let mut interfaces = class.file.interfaces.iter().filter_map(|name| site.pool.load(context, name).ok());
        if !interfaces.any(|interface| interface.is_subtype_of(serializable)) {
            class.file.interfaces.push(serializable.name.into());
        }
        class.add_method(lambda.write_replace(identity.host(), interface)?);
    }
    Ok(class)
}

fn target_call(context: &Context, site: &Bootstrap, kind: HandleKind, target: PoolIndex) -> Linked<Call> {
    let invoke = match kind {
        HandleKind::InvokeStatic => Invoke::Static,
        HandleKind::InvokeSpecial | HandleKind::NewInvokeSpecial => Invoke::Special,
        HandleKind::InvokeVirtual => Invoke::Virtual,
        HandleKind::InvokeInterface => Invoke::Interface,
        _ => return Err(malformed()),
    };
    site.pool.call(context, invoke, target)
}

impl Lambda<'_> {
    /// The method that the site calls, and the constructor. A lambda that captures nothing has one instance.
    fn add_factory(&self, class: &mut GeneratedClass) {
        let name = class.file.name.clone();
        let constructor = method_descriptor(parameters(self.site.descriptor), "V");
        let construct = |code: &mut Assembler| {
            code.with_class_named(Instruction::New, &name).dup().load_parameters();
            code.invoke(Invoke::Special, &name, "<init>", &constructor);
        };
        let mut factory = Assembler::new_static("get$Lambda", self.site.descriptor);
        if self.captures.is_empty() {
            let instance = class.add_field(Access::STATIC, "INSTANCE", result(self.site.descriptor));
            factory.with_field(Instruction::GetStatic, &instance);
            class.add_method(factory.finish());
            let mut initialiser = Assembler::new_static("<clinit>", "()V");
            construct(&mut initialiser);
            initialiser.with_field(Instruction::PutStatic, &instance);
            class.add_method(initialiser.finish());
        } else {
            construct(&mut factory);
            class.add_method(factory.finish());
        }

        let mut code = Assembler::new(Access::PRIVATE, "<init>", &constructor);
        let locals = code.parameters.clone();
        for (field, value) in self.captures.iter().zip(&locals[1..]) {
            code.load(locals[0]).load(*value).with_field(Instruction::PutField, field);
        }
        class.add_method(code.finish());
    }

    /// The interface method, or a bridge to it.
    fn forwarder(&self, descriptor: &str) -> Linked<Generated> {
        let owner = descriptor_of(&self.target.class);
        let is_constructor = self.kind == HandleKind::NewInvokeSpecial;
        let receiver = (!is_constructor && self.kind != HandleKind::InvokeStatic).then_some(&*owner);
        let wanted: Vec<_> = receiver.into_iter().chain(parameters(&self.target.descriptor)).collect();
        let given = parameters(descriptor).count();
        if wanted.len() != self.captures.len() + given || parameters(self.instantiated).count() != given {
            return Err(malformed());
        }

        let mut code = Assembler::new(Access::PUBLIC, self.site.name, descriptor);
        let locals = code.parameters.clone();
        if is_constructor {
            code.with_class(Instruction::New, self.call.method().class).dup();
        }
        for field in &self.captures {
            code.load(locals[0]).with_field(Instruction::GetField, field);
        }
        let types = parameters(descriptor).zip(parameters(self.instantiated)).zip(&wanted[self.captures.len()..]);
        for (local, ((declared, actual), wanted)) in locals[1..].iter().zip(types) {
            code.load(*local).convert(declared, actual);
            // The metafactory's rules make the actual type a subtype of the wanted one.
            if !(actual.len() > 1 && wanted.len() > 1) {
                code.convert(actual, wanted);
            }
        }
        let produced = if is_constructor { &*owner } else { result(&self.target.descriptor) };
        code.call(self.call).convert(produced, result(descriptor));
        Ok(code.finish())
    }

    fn write_replace(&self, host: &'static Class, interface: &str) -> Linked<Generated> {
        const FORM: &str = "java/lang/invoke/SerializedLambda";
        let mut code = Assembler::new(Access::PRIVATE | Access::FINAL, "writeReplace", "()Ljava/lang/Object;");
        let this = code.parameters[0];
        let target = self.call.method();
        // The metafactory calls a private method virtually, whichever way the handle was written.
        let kind = match self.call {
            Call::Direct(_)
                if self.kind == HandleKind::InvokeSpecial && target.is_private() && target.class.is_interface() =>
            {
                HandleKind::InvokeInterface
            }
            _ => self.kind,
        };
        code.with_class_named(Instruction::New, FORM).dup().with_class(Instruction::Constant, host);
        code.string(interface).string(self.site.name).string(self.erased).int(kind as i32);
        code.string(target.class.name).string(target.name).string(&self.target.descriptor).string(self.instantiated);
        code.array("java/lang/Object", &self.captures, |code, field| -> Linked<()> {
            code.load(this).with_field(Instruction::GetField, field).convert(&field.descriptor, OBJECT);
            Ok(())
        })?;
        let parts =
            ["Ljava/lang/Class;", STRING, STRING, STRING, "I", STRING, STRING, STRING, STRING, "[Ljava/lang/Object;"];
        code.invoke(Invoke::Special, FORM, "<init>", &method_descriptor(parts, "V"));
        Ok(code.finish())
    }
}
