//! Starting from nothing, in the compiler: the first classes describe what types and mirrors are.

use std::sync::atomic::{AtomicUsize, Ordering};

use cezve_core::{heap, program, types};
use cezve_layout::{Known, Program, Region, Slice, Type, Upcall};

use crate::{Class, Host, Linked, Linker, leak};

const TYPE_SPACE: usize = 1 << 30;

impl Linker {
    /// Starts the linker of the build, and installs a program for the runtime.
    pub fn boot(host: Host) -> Linked<&'static Linker> {
        let (linker, space) = (Linker::install(host, None), heap::reserve(TYPE_SPACE));
        install_program(space, Known::default());
        let object = linker.load_system("java/lang/Object")?.ty.id;
        install_program(space, Known { object, ..Known::default() });

        let interface = |name| linker.load_system(name).map(|class| class.ty.id);
        types::set_array_interfaces(vec![interface("java/lang/Cloneable")?, interface("java/io/Serializable")?].leak());
        let holders = Known::FIELDS.iter().map(|(class, _)| class);
        for name in Known::TYPES.iter().chain(holders).chain(&["java/lang/Module", "java/lang/ClassLoader"]) {
            linker.load_system(name)?;
        }
        let type_of = |name: &str| linker.load_system(name).expect("it has just been loaded").ty.id;
        let program =
            install_program(space, Known::resolve(type_of, |class, name| linker.required_offset(class, name)));

        let early: Vec<&Class> = linker.loaded_classes().into_iter().chain(linker.primitive_classes()).collect();
        linker.has_mirrors.store(true, Ordering::Relaxed);
        early.iter().for_each(|class| linker.prepare(class, None));
        for class in early {
            std::iter::successors(Some(class.ty), |ty| types::existing_array_of(ty))
                .for_each(|ty| _ = types::mirror(ty));
        }

        for (upcall, slot) in Upcall::ALL.iter().zip(&program.upcalls) {
            let (class, name, descriptor) = upcall.method();
            linker.load_system(class)?;
            slot.store(linker.required_method(class, name, descriptor).entry(), Ordering::Relaxed);
        }
        Ok(linker)
    }
}

fn install_program(space: Region, known: Known) -> &'static Program {
    let program = leak(Program {
        type_base: space.start,
        // No type has the id zero.
        spare_types: Region { start: space.start + size_of::<Type>(), end: space.end },
        tested_types: Slice::EMPTY,
        array_vtable_length: 0,
        image: Region::default(),
        interned: Slice::EMPTY,
        interned_hashes: Slice::EMPTY,
        known,
        upcalls: std::array::from_fn(|_| AtomicUsize::new(0)),
        main: AtomicUsize::new(0),
        main_thread: AtomicUsize::new(0),
        default_options: Slice::EMPTY,
        null_checks: Slice::EMPTY,
    });
    program::install(program);
    program
}
