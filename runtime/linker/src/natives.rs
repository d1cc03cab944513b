//! The natives of `cezve.runtime.Linking`.

use cezve_archive::{ContainerId, ContainerKind};
use cezve_classfile::{PoolIndex, descriptor_of};
use cezve_core::{Completion, Context, Ref, heap, natives, program, types};
use cezve_layout::Kind;
use cezve_layout::object::{ELEMENTS_OFFSET, REFERENCE_SIZE};

use crate::{Class, ErrorKind, LinkError, linker, text_of};

natives! {
    pub const NATIVES for Linking;

    #[Linker]
    fn load(context, name: Ref, loader: Option<Ref>) -> Option<Ref> {
        let name = text_of(name).replace('.', "/");
        match linker().load(context, linker().loader_of_object(loader), &name) {
            Ok(class) => Ok(Some(class.mirror())),
            Err(LinkError::Failed(ErrorKind::ClassNotFound, _)) => Ok(None),
            Err(error) => Err(error.raise(context)),
        }
    }

    #[Linker]
    fn initialise(context, mirror: Ref) {
        Class::of_mirror(mirror).initialise(context)
    }

    #[Linker]
    fn primitive(_, letter: u16) -> Ref {
        Ok(linker().primitive(Kind::from_descriptor(letter as u8)).mirror())
    }

    #[Linker]
    fn interfaces(context, mirror: Ref) -> Ref {
        class_array(context, &Class::of_mirror(mirror).interfaces)
    }

    #[Linker]
    fn fieldOffset(_, mirror: Ref, name: Ref) -> i64 {
        Ok(Class::of_mirror(mirror).declared_field(&text_of(name)).map_or(-1, |field| field.expose().into()))
    }

    #[Linker]
    fn enumValues(context, mirror: Ref) -> u64 {
        let class = Class::of_mirror(mirror);
        let values = class.declared_method("values", &format!("()[{}", class.descriptor()));
        values.filter(|method| method.is_static()).map_or(Ok(0), |method| method.call(context, &[]))
    }

    #[Linker]
    fn isSelfComparable(_, mirror: Ref) -> bool {
        let class = Class::of_mirror(mirror);
        let signature = class.file.metadata.get("Signature").and_then(|bytes| bytes.try_into().ok());
        let signature = signature.and_then(|index| class.file.pool.utf8(PoolIndex(u16::from_be_bytes(index))).ok());
        let wanted = format!("Ljava/lang/Comparable<{}>;", descriptor_of(class.name));
        let is_direct = class.interfaces.iter().any(|interface| interface.name == "java/lang/Comparable");
        Ok(is_direct && signature.is_some_and(|signature| signature.contains(&wanted)))
    }

    #[Linker]
    fn moduleFile(context, module: Ref, path: Ref) -> Option<Ref> {
        let (name, containers) = (text_of(module), linker().host.source.containers());
        let module = containers.iter().position(|container| container.kind == ContainerKind::Module && container.name == name);
        module.map_or(Ok(None), |module| file_bytes(context, ContainerId(module as u32), &text_of(path)))
    }

    #[Linker]
    fn homeFile(context, path: Ref) -> Option<Ref> {
        file_bytes(context, ContainerId::JAVA_HOME, &text_of(path))
    }

    #[Linker]
    fn bindModule(context, name: Option<Ref>, module: Ref) {
        linker().bind_module(context, name.map(text_of).as_deref(), module);
        Ok(())
    }

    #[Linker]
    fn bindLoaders(context, platform: Ref, application: Ref) {
        linker().bind_loaders(context, platform, application);
        Ok(())
    }
}

/// A `Class[]` of their mirrors.
pub fn class_array(context: &Context, classes: &[&'static Class]) -> Completion<Ref> {
    let array = heap::new_array(context, types::array_of(types::get(program::known().class)), classes.len() as i32)?;
    for (class, offset) in classes.iter().zip((ELEMENTS_OFFSET..).step_by(REFERENCE_SIZE as usize)) {
        array.set_ref(context, offset, Some(class.mirror()));
    }
    Ok(array)
}

/// A file's contents in a new `byte[]`.
pub fn file_bytes(context: &Context, container: ContainerId, path: &str) -> Completion<Option<Ref>> {
    linker().host.source.read(container, path).map(|bytes| heap::new_bytes(context, &bytes)).transpose()
}
