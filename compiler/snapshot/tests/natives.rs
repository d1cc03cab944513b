//! Every patch fits the JDK, and `unimplemented-natives.txt` lists the natives that nothing implements.
//!
//! Set `UPDATE_EXPECTED` to rewrite that list, and keep `docs/compatibility.md` true to it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::{env, fs, thread};

use cezve_archive::{ContainerId, ContainerKind, Source};
use cezve_classfile::{Access, ClassFile};
use cezve_input::{ClassPath, Inputs};
use cezve_jdk::Jdk;
use cezve_linker::{Implementation, Loader, linker};
use cezve_snapshot::{STACK_SIZE, Snapshot};

const EXPECTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/unimplemented-natives.txt");

/// The modules whose natives are meant to work. Those of the others fail as their library is loaded.
const MODULES: &[&str] =
    &["java.base", "java.management", "java.prefs", "java.rmi", "jdk.management", "jdk.net", "jdk.security.auth"];

/// The linker generates code for each call of these classes' natives.
const SIGNATURE_POLYMORPHIC: &[&str] = &["java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle"];

fn classes_with_natives(source: &dyn Source) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (id, container) in (0..).map(ContainerId).zip(source.containers()) {
        let folder = match container.kind {
            ContainerKind::Library => "cezve/",
            ContainerKind::Module if MODULES.contains(&&*container.name) => "",
            _ => continue,
        };
        for path in source.list(id).iter().filter(|path| path.starts_with(folder) && path.ends_with(".class")) {
            let class = ClassFile::parse(&source.read(id, path).unwrap()).unwrap();
            if class.methods.iter().any(|method| method.access.contains(Access::NATIVE)) {
                names.insert(class.name.to_string());
            }
        }
    }
    names.retain(|name| !SIGNATURE_POLYMORPHIC.contains(&&**name));
    names
}

fn unimplemented_natives() -> String {
    let inputs = Inputs::open(cezve_library::CLASSES, &Jdk::find(None).unwrap(), ClassPath::default()).unwrap();
    let source = Box::leak(Box::new(inputs));
    let snapshot = Snapshot::boot(source, &[]).unwrap();
    let misfits: Vec<_> = linker().check_patches().iter().map(ToString::to_string).collect();
    assert!(misfits.is_empty(), "{}", misfits.join("\n"));

    let mut list = String::new();
    for name in classes_with_natives(source) {
        let class = linker().load(snapshot.context(), Loader::Application, &name).unwrap();
        let missing =
            class.methods().iter().filter(|method| matches!(method.implementation(), Implementation::Foreign));
        for name in missing.map(|method| method.name).collect::<BTreeSet<_>>() {
            writeln!(list, "{class}.{name}").unwrap();
        }
    }
    list
}

#[test]
fn every_native_is_implemented_or_listed() {
    let found = thread::Builder::new().stack_size(STACK_SIZE).spawn(unimplemented_natives).unwrap().join().unwrap();
    if env::var_os("UPDATE_EXPECTED").is_some() {
        fs::write(EXPECTED, &found).unwrap();
    }
    let expected = fs::read_to_string(EXPECTED).unwrap();
    let unlisted: Vec<_> = found.lines().filter(|native| !expected.lines().any(|listed| listed == *native)).collect();
    assert!(unlisted.is_empty(), "nothing implements:\n{}", unlisted.join("\n"));
}
