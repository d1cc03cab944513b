//! The type space: finding types, comparing them and adding new ones.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use cezve_layout::{DISPLAY_DEPTH, Kind, Shape, Slice, Type, TypeFlags, TypeId, test_bit};

pub use crate::initialisation::{Initialiser, initialise, set_initialise_hook, set_linked_initialiser};
use crate::{Context, Ref, heap, lock, program};

const ACCESS_VISIBILITY: u16 = 0x7;
const ACCESS_FINAL_ABSTRACT: u16 = 0x410;

static BASE: AtomicUsize = AtomicUsize::new(0);
/// How much of the program's spare region is taken.
static USED: Mutex<usize> = Mutex::new(0);
/// The interfaces of every array, where the class linker makes the first one.
static ARRAY_INTERFACES: Mutex<Slice<TypeId>> = Mutex::new(Slice::EMPTY);

pub(crate) fn set_base(base: usize) {
    BASE.store(base, Ordering::Relaxed);
}

#[inline(always)]
pub fn get(id: TypeId) -> &'static Type {
    // SAFETY: ids are made only for types in the type space, which are never freed.
    unsafe { &*std::ptr::with_exposed_provenance(BASE.load(Ordering::Relaxed) + id.0 as usize) }
}

/// Whether a word that may be damaged is the id of a type.
pub(crate) fn is_defined(id: TypeId) -> bool {
    let (program, address) = (program::get(), BASE.load(Ordering::Relaxed) + id.0 as usize);
    id != TypeId::NONE
        && address.is_multiple_of(align_of::<Type>())
        && address < program.spare_types.end
        && get(id).id == id
}

fn get_some(id: TypeId) -> Option<&'static Type> {
    (id != TypeId::NONE).then(|| get(id))
}

pub fn superclass(ty: &Type) -> Option<&'static Type> {
    get_some(ty.superclass)
}

#[inline]
pub fn is_subtype(ty: &Type, of: &Type) -> bool {
    ty.id == of.id || is_proper_subtype(ty, of)
}

fn is_proper_subtype(ty: &Type, of: &Type) -> bool {
    match of.shape {
        Shape::Interface => ty.interfaces.get().contains(&of.id),
        Shape::Array => ty.shape == Shape::Array && is_subtype(get(ty.component), get(of.component)),
        Shape::Primitive => false,
        _ => match ty.display.get(usize::from(of.depth)) {
            Some(ancestor) => *ancestor == of.id,
            None => std::iter::successors(superclass(ty), |ty| superclass(ty)).any(|ancestor| ancestor.id == of.id),
        },
    }
}

/// Adds a type to the type space, and fills in its id, its display and what compiled code reads around it.
pub fn define(mut ty: Type) -> &'static Type {
    let program = program::get();
    let tested = program.tested_types.get();
    let vtable_length = if ty.shape == Shape::Array { program.array_vtable_length } else { 0 };
    let bits = tested.len().div_ceil(8).next_multiple_of(align_of::<Type>());
    let address = {
        let mut used = lock(&USED);
        let address = program.spare_types.start + *used + bits;
        *used += bits + size_of::<Type>() + vtable_length * size_of::<usize>();
        assert!(program.spare_types.start + *used <= program.spare_types.end, "too many classes have been defined");
        address
    };
    ty.id = TypeId((address - program.type_base) as u32);
    if let Some(parent) = superclass(&ty) {
        (ty.display, ty.depth) = (parent.display, parent.depth + 1);
    } else if ty.shape == Shape::Interface {
        ty.display[0] = program.known.object;
    }
    let is_class = !matches!(ty.shape, Shape::Array | Shape::Interface | Shape::Primitive);
    if is_class && usize::from(ty.depth) < DISPLAY_DEPTH {
        ty.display[usize::from(ty.depth)] = ty.id;
    }

    let place = std::ptr::with_exposed_provenance_mut::<Type>(address);
    // SAFETY: this stretch of the spare region is zeroed and has just been claimed, with room for the bits and the vtable.
    unsafe {
        for (number, _) in (0..).zip(tested).filter(|(_, other)| is_subtype(&ty, get(**other))) {
            let (offset, mask) = test_bit(number);
            *place.cast::<u8>().offset(offset as isize) |= mask;
        }
        if vtable_length > 0 {
            let model =
                std::ptr::with_exposed_provenance::<Type>(program.type_base + program.known.object_array.0 as usize);
            place.add(1).cast::<usize>().copy_from_nonoverlapping(model.add(1).cast(), vtable_length);
        }
        place.write(ty);
        &*place
    }
}

/// Tells the boot's type space what arrays implement.
pub fn set_array_interfaces(interfaces: &'static [TypeId]) {
    *lock(&ARRAY_INTERFACES) = Slice::new(interfaces);
}

#[inline]
pub fn existing_array_of(component: &Type) -> Option<&'static Type> {
    get_some(TypeId(component.array.load(Ordering::Acquire)))
}

#[inline]
pub fn array_of(component: &'static Type) -> &'static Type {
    existing_array_of(component).unwrap_or_else(|| define_array(component))
}

#[cold]
fn define_array(component: &'static Type) -> &'static Type {
    let (name, known) = (String::from_utf8_lossy(component.name.get()), program::known());
    let (name, kind) = match component.shape {
        Shape::Primitive => (["[", component.kind.letter().encode_utf8(&mut [0; 4])].concat(), component.kind),
        Shape::Array => (["[", &name].concat(), Kind::Reference),
        _ => (["[L", &name, ";"].concat(), Kind::Reference),
    };
    let array = define(Type {
        size: kind.size(),
        superclass: known.object,
        component: component.id,
        tenant: component.tenant,
        flags: TypeFlags::CLONEABLE,
        kind,
        interfaces: get_some(known.object_array).map_or_else(|| *lock(&ARRAY_INTERFACES), |model| model.interfaces),
        ..Type::new(Shape::Array, name.leak())
    });
    // The first arrays of the boot come before any mirror, and get theirs later.
    if component.mirror.load(Ordering::Acquire) != 0 {
        make_mirror(array);
    }
    match component.array.compare_exchange(0, array.id.0, Ordering::AcqRel, Ordering::Acquire) {
        Ok(_) => array,
        Err(winner) => get(TypeId(winner)),
    }
}

/// The `Class` object.
#[inline]
pub fn mirror(ty: &'static Type) -> Ref {
    // SAFETY: the word is zero or the address of an object that never moves.
    unsafe { Ref::from_address(ty.mirror.load(Ordering::Acquire)) }.unwrap_or_else(|| make_mirror(ty))
}

/// Gives a type its `Class` object. That of an array is complete, and the class linker fills in the others.
#[cold]
pub fn make_mirror(ty: &'static Type) -> Ref {
    let (context, known) = (Context::current(), program::known());
    let object = heap::new_immortal_object(get(known.class), ty.tenant);
    object.set(known.class_type, ty.id.0);
    if let Some(component) = get_some(ty.component).map(mirror) {
        object.set_ref(context, known.class_component, Some(component));
        for field in [known.class_module, known.class_loader] {
            object.set_ref(context, field, component.get_ref(field));
        }
        let visibility = component.get::<u16>(known.class_modifiers) & ACCESS_VISIBILITY;
        object.set(known.class_modifiers, visibility | ACCESS_FINAL_ABSTRACT);
    }
    match ty.mirror.compare_exchange(0, object.address(), Ordering::AcqRel, Ordering::Acquire) {
        Ok(_) => object,
        Err(_) => mirror(ty),
    }
}

#[inline]
pub fn of_mirror(mirror: Ref) -> &'static Type {
    get(TypeId(mirror.get(program::known().class_type)))
}
