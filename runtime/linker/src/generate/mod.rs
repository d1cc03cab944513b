//! Code that the linker writes itself, in place of what the JVM links by running bootstrap methods.
//!
//! A site without state becomes a lone hidden method. One with state (a lambda, a constant, a program's own call site)
//! becomes a hidden class whose name says which site it serves, so that an open executable can make it again and share
//! it with compiled code.

mod assembler;
mod bootstrap;
mod bridge;
mod concat;
mod handles;
mod lambda;
mod main;
mod records;
mod small;
mod switches;

use cezve_classfile::{Access, ClassFile, Constant, DynamicRef, Label, MemberRef, PoolIndex};
use cezve_core::Context;

pub(crate) use assembler::Generated;
pub use bridge::Bridge;
pub use handles::VarHandleSite;
pub(crate) use handles::polymorphic_call;
pub(crate) use small::{assertion_flag, empty_body};

use crate::{Class, ErrorKind, LinkError, Linked, Loader, Method, Pool, linker};

/// Identifies a generated class among those of its host.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pool: &'static Pool,
    index: PoolIndex,
    /// The method and the instruction, where each instruction links on its own.
    instruction: (u16, Label),
}

impl Site {
    const MARK: &str = "$$Lambda+0x";

    fn shared(pool: &'static Pool, index: PoolIndex) -> Site {
        Site { pool, index, instruction: (0, Label(0)) }
    }

    pub fn pool(self) -> &'static Pool {
        self.pool
    }

    pub fn host(self) -> &'static Class {
        self.pool.owner
    }

    pub fn class_name(self) -> String {
        let host = self.host();
        let pool =
            host.members().pools.iter().position(|pool| *pool == self.pool).expect("only class files have sites");
        let (method, at) = self.instruction;
        format!("{}{}{pool:02x}{:04x}{method:04x}{:06x}", host.name.replace('+', "_"), Site::MARK, self.index.0, at.0)
    }

    /// The inverse of [`Site::class_name`], for a host in a built-in loader.
    pub fn named(context: &Context, name: &str) -> Option<Site> {
        let (host, digits) = name.rsplit_once(Site::MARK)?;
        let host = linker().load(context, Loader::Application, host).ok()?;
        let number = u64::from_str_radix(digits, 16).ok()?;
        Some(Site {
            pool: host.members().pools.get((number >> 56) as usize)?,
            index: PoolIndex((number >> 40) as u16),
            instruction: ((number >> 24) as u16, Label(number as u32 & 0xff_ffff)),
        })
    }

    /// The site's class. Its first method is the one that the site calls.
    pub fn class(self, context: &Context) -> Linked<&'static Class> {
        context.check_stack()?;
        linker().define_generated(context, self, || match &self.pool.constants[self.index] {
            Constant::InvokeDynamic(site) => match Standard::of(self.pool, site) {
                Some(Standard::Lambda) => lambda::generate(context, &Bootstrap::of(self.pool, site)?, self),
                _ => bootstrap::call_site(context, &Bootstrap::of(self.pool, site)?, self),
            },
            _ => bootstrap::constant(context, self),
        })
    }

    fn entry(self, context: &Context) -> Linked<&'static Method> {
        Ok(&self.class(context)?.methods()[0])
    }

    fn new_class(self) -> GeneratedClass {
        let file = ClassFile {
            access: Access::FINAL | Access::SYNTHETIC,
            name: self.class_name().into(),
            superclass: Some("java/lang/Object".into()),
            version: self.host().file.version,
            ..ClassFile::default()
        };
        GeneratedClass { file, methods: Vec::new() }
    }
}

pub(crate) struct GeneratedClass {
    pub file: ClassFile,
    /// The code of each of the file's methods.
    pub methods: Vec<Generated>,
}

impl GeneratedClass {
    fn add_field(&mut self, access: Access, name: &str, descriptor: &str) -> MemberRef {
        let member = MemberRef { class: self.file.name.clone(), name: name.into(), descriptor: descriptor.into() };
        self.file.fields.push(cezve_classfile::Field {
            access: access | Access::PRIVATE | Access::FINAL,
            name: member.name.clone(),
            descriptor: member.descriptor.clone(),
            ..Default::default()
        });
        member
    }

    fn add_method(&mut self, method: Generated) {
        self.file.methods.push(method.declaration.clone());
        self.methods.push(method);
    }
}

/// A dynamic call site or constant, with its bootstrap method.
struct Bootstrap {
    pool: &'static Pool,
    name: &'static str,
    descriptor: &'static str,
    handle: PoolIndex,
    arguments: &'static [PoolIndex],
}

impl Bootstrap {
    fn of(pool: &'static Pool, site: &'static DynamicRef) -> Linked<Bootstrap> {
        let bootstrap = pool.constants.bootstraps.get(usize::from(site.bootstrap)).ok_or_else(malformed)?;
        let (handle, arguments) = (bootstrap.handle, &*bootstrap.arguments);
        Ok(Bootstrap { pool, name: &site.name, descriptor: &site.descriptor, handle, arguments })
    }

    fn method(&self) -> Option<&'static MemberRef> {
        let Constant::MethodHandle(_, member) = self.pool.constants[self.handle] else { return None };
        self.pool.member(member).ok()
    }

    fn argument(&self, position: usize) -> Linked<&'static Constant> {
        self.arguments.get(position).map(|index| &self.pool.constants[*index]).ok_or_else(malformed)
    }
}

fn malformed() -> LinkError {
    ErrorKind::BootstrapMethod.with("bootstrap method initialization exception")
}

/// The bootstrap methods of the JDK whose effect the linker writes out directly.
#[derive(Clone, Copy)]
enum Standard {
    Lambda,
    Concat,
    Record,
    Switch,
}

impl Standard {
    fn of(pool: &'static Pool, site: &'static DynamicRef) -> Option<Standard> {
        let bootstrap = Bootstrap::of(pool, site).ok()?;
        let method = bootstrap.method()?;
        match (&*method.class, &*method.name) {
            ("java/lang/invoke/LambdaMetafactory", "metafactory" | "altMetafactory") => Some(Standard::Lambda),
            ("java/lang/invoke/StringConcatFactory", _) if concat::is_plain(&bootstrap) => Some(Standard::Concat),
            ("java/lang/runtime/ObjectMethods", "bootstrap") if records::is_plain(&bootstrap) => Some(Standard::Record),
            ("java/lang/runtime/SwitchBootstraps", _) if switches::is_plain(&bootstrap) => Some(Standard::Switch),
            _ => None,
        }
    }
}

/// The method for an `invokedynamic` instruction that runs its own bootstrap method, if this is one.
pub(crate) fn own_site(
    context: &Context,
    caller: &Method,
    at: Label,
    index: PoolIndex,
) -> Option<Linked<&'static Method>> {
    let pool = caller.pool;
    let Constant::InvokeDynamic(site) = &pool.constants[index] else { return None };
    Standard::of(pool, site).is_none().then(|| Site { pool, index, instruction: (caller.index, at) }.entry(context))
}

pub(crate) fn standard_site(context: &Context, pool: &'static Pool, index: PoolIndex) -> Linked<&'static Method> {
    let Constant::InvokeDynamic(site) = &pool.constants[index] else { return Err(malformed()) };
    let bootstrap = Bootstrap::of(pool, site)?;
    let generated = match Standard::of(pool, site).ok_or_else(malformed)? {
        Standard::Lambda => return Site::shared(pool, index).entry(context),
        Standard::Concat => concat::generate(&bootstrap)?,
        Standard::Record => records::generate(context, &bootstrap)?,
        Standard::Switch => switches::generate(context, &bootstrap)?,
    };
    Ok(Method::lone(pool.owner, generated))
}

/// The method that gives a method type, method handle or dynamic constant, or the type of a call.
pub(crate) fn constant(context: &Context, pool: &'static Pool, index: PoolIndex) -> Linked<&'static Method> {
    Site::shared(pool, index).entry(context)
}
