//! An archive answers as the files that it was written from.

use std::fs;

use cezve_archive::{Archive, Carried, ContainerId, Source};
use cezve_input::{ClassPath, Inputs};
use cezve_jdk::Jdk;

#[test]
fn an_archive_answers_as_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let files: [(&str, &[u8]); 5] = [
        ("one/a/b/Uses.class", b"..javax.tools.ToolProvider.."),
        ("one/a/empty", b""),
        ("one/same.txt", b"first"),
        ("two/same.txt", b"second"),
        ("two/large", &[7; 100_000]),
    ];
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let mut class_path = ClassPath::default();
    for name in ["one", "two"] {
        class_path.add(&folder.path().join(name)).unwrap();
    }
    let inputs = Inputs::open(&[("cezve/A.class", b"a")], &Jdk::find(None).unwrap(), class_path).unwrap();
    let bytes = cezve_archive::write(&inputs, &Carried::new(&inputs, &["javax/swing/JFrame"], &["jdk.jdi"]));
    let archive = Archive::open(&bytes);

    assert_eq!(archive.containers(), inputs.containers());
    for container in (0..inputs.containers().len() as u32).map(ContainerId) {
        for path in archive.list(container) {
            assert_eq!(archive.read(container, &path), inputs.read(container, &path), "{path}");
        }
    }
    for path in ["", "a/", "a/b/", "a/empty", "same.txt", "large", "a/absent", "java/lang/Object.class"] {
        assert_eq!(archive.on_class_path(path), inputs.on_class_path(path), "{path}");
    }
    for package in ["java/lang", "java/beans", "com/sun/tools/javac/main", "com/sun/jdi", "java", "META-INF"] {
        assert_eq!(archive.module_of(package), inputs.module_of(package), "{package}");
    }
    let base = archive.module_of("java/lang").unwrap();
    assert_eq!(archive.list(base), inputs.list(base));
    let desktop = archive.module_of("javax/swing").unwrap();
    assert!(archive.read(desktop, "javax/swing/JFrame.class").is_some());
    assert_eq!(archive.read(desktop, "javax/swing/JTable.class"), None);
}
