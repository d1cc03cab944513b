//! What code may touch at build time.
//!
//! The JDK's initialisers work in any order, so they may use any of the JDK's state; the library's patches stop them at
//! whatever a run could change. An application's initialiser may use only what it allocated, what never changes, and the
//! JDK's caches. Nothing may touch the environment.

use cezve_classfile::Access;
use cezve_core::native::Needs;
use cezve_core::{Completion, Context, Native, Ref, Word, stack, types};
use cezve_interpreter::Watcher;
use cezve_layout::object::ELEMENTS_OFFSET;
use cezve_layout::{Kind, Shape, TypeFlags};
use cezve_linker::{Class, Field, Method};

use crate::transaction::{self, APPLICATION_BYTES, Owner, Transactions};

/// Methods that only look things up and cache the answer: a class with those nested in it, and how their names start.
const LOOKUPS: &[(&str, &[&str])] = &[
    ("cezve/runtime/Modules", &[""]),
    ("java/lang/Class", &[""]),
    ("java/lang/ClassValue", &["<init>"]),
    ("java/lang/Module", &["can", "get", "is"]),
    ("java/lang/ThreadLocal", &["<init>"]),
    ("java/lang/invoke/Handles", &["adapter"]),
    ("java/lang/invoke/MethodHandles", &[""]),
    ("java/lang/invoke/MethodType", &[""]),
    ("java/lang/invoke/VarForm", &[""]),
    ("java/lang/reflect/AccessibleObject", &["check", "verify"]),
    ("java/math/BigDecimal", &["precision", "toString"]),
    ("java/math/BigInteger", &["bit", "getLowestSetBit", "firstNonzero", "numberOfTrailingZeroInts"]),
    ("java/nio/charset/Charset", &["forName", "isSupported"]),
    ("java/util/Locale", &["<init>", "forLanguageTag", "hashCode", "of", "toLanguageTag"]),
    ("java/util/concurrent/atomic/AtomicIntegerFieldUpdater", &["newUpdater"]),
    ("java/util/concurrent/atomic/AtomicLongFieldUpdater", &["newUpdater"]),
    ("java/util/concurrent/atomic/AtomicReferenceFieldUpdater", &["newUpdater"]),
];

/// Fields that hold a value computed from the rest of an immutable object.
const CACHE_FIELDS: &[(&str, &str)] =
    &[("java/lang/String", "hash"), ("java/lang/String", "hashIsZero"), ("java/lang/Enum", "hash")];

pub(crate) struct Rules;

/// Whether the application has called into one of the [`LOOKUPS`], and is still there.
fn is_looking_up() -> bool {
    let mut verdict = false;
    stack::walk(Context::current(), |frame| {
        let class = Class::of(types::get(frame.class));
        let outermost = class.name.split('$').next().unwrap_or_default();
        let names = LOOKUPS.iter().find(|(name, _)| *name == outermost).map_or(&[][..], |(_, names)| names);
        verdict = class.is_system() && names.iter().any(|start| frame.name.starts_with(start));
        class.is_system() && !verdict
    });
    verdict
}

impl Transactions {
    #[cold]
    fn refuse_unless_looking_up(&mut self, cause: impl FnOnce() -> String) -> Completion {
        if is_looking_up() { Ok(()) } else { Err(self.refuse(cause())) }
    }

    /// Whether the running code is the application's, and another initialiser of the application made the object.
    #[inline]
    fn is_anothers(&self, object: Ref) -> bool {
        let owner = self.owner();
        owner != Owner::System && ![owner, Owner::System].contains(&self.owner_of(object))
    }

    fn read_contents(&mut self, object: Ref) -> Completion {
        if self.is_anothers(object)
            && !self.constant_arrays.contains(&object)
            && !(object.ty().shape == Shape::Array && object.length() == 0)
        {
            return self.refuse_unless_looking_up(|| {
                format!("it reads a {} that other code can change", Class::of_object(object))
            });
        }
        Ok(())
    }

    fn write_contents(&mut self, object: Ref) -> Completion {
        let owner = self.owner();
        if owner != Owner::System && self.owner_of(object) != owner {
            return self.refuse_unless_looking_up(|| {
                format!("it writes to a {} that it did not make", Class::of_object(object))
            });
        }
        Ok(())
    }

    fn read_field(&mut self, object: Ref, field: &'static Field) -> Completion {
        let is_shared =
            if field.is_static() { Some(field.class) != self.running_class() } else { self.is_anothers(object) };
        if !is_shared {
            return Ok(());
        }
        let is_internal =
            field.is_static() && field.class.is_system() && (field.is_added() || !field.class.name.starts_with("java"));
        if !(field.is_final() || is_internal || is_cache(field) || field.is_stable()) {
            return self.refuse_unless_looking_up(|| format!("it reads {field}, which other code can change"));
        }
        // The compiler's own arrays, such as an enum's values, are as constant as those that the JDK marks so.
        if field.descriptor.starts_with('[') && (field.access.contains(Access::SYNTHETIC) || field.is_stable()) {
            self.constant_arrays.extend(object.get_ref(field.offset));
        }
        Ok(())
    }

    /// A native that takes an object and an offset, or arrays.
    fn pass_to_native(&mut self, method: &Method, writes: bool, arguments: &[u64]) -> Completion {
        let references = method.parameter_kinds().zip(arguments).filter(|(kind, _)| *kind == Kind::Reference);
        // SAFETY: these arguments are references.
        let objects: Vec<_> = references.map(|(_, word)| unsafe { Option::<Ref>::from_word(*word) }).collect();
        if method.descriptor.starts_with("(Ljava/lang/Object;J") && method.class.name == "cezve/runtime/Memory" {
            let base = objects[0].ok_or_else(|| self.refuse("it uses native memory"))?;
            if writes {
                self.write_contents(base)?;
                self.log(base, arguments[1]);
            }
            return self.read_contents(base);
        }
        if let ("cezve/runtime/Instances", "copy", [Some(original)]) = (method.class.name, method.name, &objects[..]) {
            return self.read_contents(*original);
        }
        let arrays: Vec<_> = objects.into_iter().flatten().filter(|object| object.ty().shape == Shape::Array).collect();
        for (index, &array) in arrays.iter().enumerate() {
            self.read_contents(array)?;
            if writes && index + 1 == arrays.len() {
                self.write_contents(array)?;
                if self.must_log(array) {
                    (u64::from(ELEMENTS_OFFSET)..array.size() as u64)
                        .step_by(8)
                        .for_each(|offset| self.log(array, offset));
                }
            }
        }
        Ok(())
    }
}

fn is_cache(field: &Field) -> bool {
    CACHE_FIELDS.contains(&(field.class.name, field.name))
}

impl Watcher for Rules {
    #[inline]
    fn step() -> Completion {
        transaction::with(Transactions::step)
    }

    #[inline]
    fn read_field(object: Ref, field: &'static Field) -> Completion {
        transaction::with(|state| if state.owner() == Owner::System { Ok(()) } else { state.read_field(object, field) })
    }

    #[inline]
    fn write_field(object: Ref, field: &'static Field) -> Completion {
        transaction::with(|state| {
            if state.owner() != Owner::System && !is_cache(field) {
                if field.name == "referent" && field.class.name == "java/lang/ref/Reference" {
                    state
                        .refuse_unless_looking_up(|| "it makes a reference that the collector may clear".to_owned())?;
                } else if !field.is_static() {
                    state.write_contents(object)?;
                } else if Some(field.class) != state.running_class() {
                    state.refuse_unless_looking_up(|| format!("it writes {field}"))?;
                }
            }
            if state.must_log(object) || (field.is_static() && !state.is_booting) {
                state.log(object, field.offset.into());
            }
            Ok(())
        })
    }

    #[inline]
    fn read_element(array: Ref) -> Completion {
        transaction::with(|state| if state.owner() == Owner::System { Ok(()) } else { state.read_contents(array) })
    }

    #[inline]
    fn write_element(array: Ref, offset: u64) -> Completion {
        transaction::with(|state| {
            state.write_contents(array)?;
            if state.must_log(array) {
                state.log(array, offset);
            }
            Ok(())
        })
    }

    fn instantiate(class: &'static Class) -> Completion {
        // What is in the image never dies, and a class loader has state outside the heap.
        let is_loader = || class.ancestry().any(|ancestor| ancestor.name == "java/lang/ClassLoader");
        if !class.ty.flags.contains(TypeFlags::FINALIZABLE) && !is_loader() {
            return Ok(());
        }
        transaction::with(
            |state| if state.is_booting { Ok(()) } else { Err(state.refuse(format!("it makes a {class}"))) },
        )
    }

    fn allocate(length: i32) -> Completion {
        let is_large = length > 0 && length as usize > APPLICATION_BYTES;
        transaction::with(|state| if is_large { Err(state.refuse("it allocates too much")) } else { Ok(()) })
    }

    fn call_native(method: &'static Method, native: Option<&Native>, arguments: &[u64]) -> Completion {
        transaction::with(|state| match native.map(|native| native.needs) {
            Some(_) if method.name == "requireJdkInitialiser" && state.owner() != Owner::System => state
                .refuse_unless_looking_up(|| {
                    format!("it depends on the thread that runs it{}", crate::describe_stack())
                }),
            Some(Needs::Nothing | Needs::Linker) => state.pass_to_native(method, false, arguments),
            Some(Needs::Arrays) => state.pass_to_native(method, true, arguments),
            _ => {
                Err(state
                    .refuse(format!("it depends on the running process, through {method}{}", crate::describe_stack())))
            }
        })
    }

    fn is_uncatchable(exception: Ref) -> bool {
        transaction::with(|state| exception == state.abort)
    }
}
