//! The natives of `cezve.runtime.Containers`.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;

use cezve_archive::{Container, ContainerId, ContainerKind, Source, write_jar};
use cezve_core::{Ref, natives};
use cezve_linker::{Class, file_bytes, linker, package_of, text_of};

use crate::{int_array, string};

fn source() -> &'static dyn Source {
    linker().host.source
}

fn container(number: i32) -> &'static Container {
    &source().containers()[number as usize]
}

fn number(container: Option<ContainerId>) -> i32 {
    container.map_or(-1, |container| container.0 as i32)
}

fn joined<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().fold(String::new(), |text, item| text + item.as_ref() + "\0")
}

natives! {
    pub const NATIVES for Containers;

    #[Linker]
    fn count(_) -> i32 {
        Ok(source().containers().len() as i32)
    }

    #[Linker]
    fn firstOnClassPath(_) -> i32 {
        Ok(source().containers().partition_point(|it| !matches!(it.kind, ContainerKind::Jar | ContainerKind::Folder)) as i32)
    }

    #[Linker]
    fn name(context, index: i32) -> Ref {
        string(context, &container(index).name)
    }

    #[Linker]
    fn isFolder(_, index: i32) -> bool {
        Ok(container(index).kind == ContainerKind::Folder)
    }

    #[Linker]
    fn ofModule(_, module: Ref) -> i32 {
        let module = text_of(module);
        let found = source().containers().iter().position(|it| it.kind == ContainerKind::Module && it.name == module);
        Ok(found.map_or(-1, |index| index as i32))
    }

    #[Linker]
    fn ofPackage(_, package: Ref) -> i32 {
        Ok(number(source().module_of(&text_of(package).replace('.', "/"))))
    }

    #[Linker]
    fn ofClass(_, mirror: Ref) -> i32 {
        let class = Class::of_mirror(mirror).element();
        Ok(number(linker().home_of(class.origin, class.name)))
    }

    #[Linker]
    fn find(context, path: Ref) -> Ref {
        let found: Vec<_> = source().on_class_path(&text_of(path)).iter().map(|container| container.0 as i32).collect();
        int_array(context, &found)
    }

    #[Linker]
    fn read(context, index: i32, path: Ref) -> Option<Ref> {
        u32::try_from(index).map_or(Ok(None), |index| file_bytes(context, ContainerId(index), &text_of(path)))
    }

    #[LinkerAndEnvironment]
    fn writeJar(context, index: i32, descriptor: i32) -> bool {
        // SAFETY: the caller has the file open, and closes it.
        let file = ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) });
        let mut out = BufWriter::with_capacity(64 << 10, &*file);
        Ok(context.blocking(|| write_jar(source(), ContainerId(index as u32), &mut out).and_then(|()| out.flush())).is_ok())
    }

    #[Linker]
    fn list(context, index: i32) -> Ref {
        string(context, &joined(source().list(ContainerId(index as u32))))
    }

    #[LinkerAndEnvironment]
    fn packages(context, loader: Option<Ref>) -> Ref {
        let names = linker().names_of_classes(linker().loader_of_object(loader));
        let all: BTreeSet<_> = names.iter().map(|name| package_of(name)).collect();
        string(context, &joined(all).replace('/', "."))
    }
}
