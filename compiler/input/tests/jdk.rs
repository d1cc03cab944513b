//! The installed JDK is the largest sample of class files at hand.

use cezve_archive::{ContainerId, Source};
use cezve_classfile::{ClassFile, Error};
use cezve_input::{ClassPath, Inputs};
use cezve_jdk::Jdk;

fn inputs() -> Inputs {
    Inputs::open(&[], &Jdk::find(None).unwrap(), ClassPath::default()).unwrap()
}

fn parse_and_decode(bytes: &[u8]) -> Result<ClassFile, Error> {
    let class = ClassFile::parse(bytes)?;
    for method in &class.methods {
        method.code.iter().try_for_each(|code| code.decode(&class.pool).map(drop))?;
        method.metadata.annotations(&class.pool).count();
    }
    Ok(class)
}

#[test]
fn every_class_parses_and_decodes() {
    let (inputs, mut count) = (inputs(), 0);
    for container in (0..inputs.containers().len() as u32).map(ContainerId) {
        for path in inputs.list(container) {
            let bytes = inputs.read(container, &path).unwrap();
            let Some(name) = path.strip_suffix(".class") else { continue };
            let class = parse_and_decode(&bytes).unwrap_or_else(|error| panic!("{path}: {error}"));
            assert_eq!(&*class.name, name);
            if let Some((package, _)) = name.rsplit_once('/') {
                assert_eq!(inputs.module_of(package), Some(container));
            }
            count += 1;
        }
    }
    assert!(count > 20_000);
}

#[test]
fn a_damaged_class_is_an_error_or_still_a_class() {
    let inputs = inputs();
    let original = inputs.read(inputs.module_of("java/util").unwrap(), "java/util/Optional.class").unwrap();
    for index in 0..original.len() {
        assert_eq!(ClassFile::parse(&original[..index]).unwrap_err(), Error::Truncated);
    }
    let is_refused = |(index, value): (usize, u8)| {
        let mut bytes = original.to_vec();
        bytes[index] = value;
        parse_and_decode(&bytes).is_err()
    };
    let changes = (0..original.len()).flat_map(|index| [0, 1, 0xA8, 0xFF].map(|value| (index, value)));
    assert!(changes.filter(|&change| is_refused(change)).count() > original.len());
}

#[test]
fn only_data_files_of_the_jdk_are_visible() {
    let inputs = inputs();
    assert!(inputs.read(ContainerId::JAVA_HOME, "lib/tzdb.dat").is_some());
    for hidden in ["bin/java", "conf/../release", "conf/management/jmxremote.access"] {
        assert!(inputs.read(ContainerId::JAVA_HOME, hidden).is_none(), "{hidden}");
    }
}
