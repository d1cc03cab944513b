//! The application's modules. They join the class path, and their services are declared there for them.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use cezve_classfile::{ClassFile, Reader};

use crate::class_path::Element;
use crate::{ClassPath, Error, Result};

const DESCRIPTOR: &str = "module-info.class";

/// What matters of a `module-info`, with dots in the names.
struct Descriptor {
    name: String,
    main_class: Option<String>,
    /// Each service with its providers.
    provides: Vec<(String, Vec<String>)>,
}

impl ClassPath {
    /// Adds what `java -p` would: modules, and folders of them, between colons. Gives each module's main class.
    pub fn add_modules(&mut self, text: &OsStr) -> Result<BTreeMap<String, String>> {
        let first = self.elements.len();
        for path in std::env::split_paths(text) {
            let is_module = |path: &Path| path.join(DESCRIPTOR).is_file();
            if path.is_dir() && !is_module(&path) {
                self.add_children(&path, is_module)?;
            } else {
                self.add(&path)?;
            }
        }
        let (mut main_classes, mut services) = (BTreeMap::new(), BTreeMap::<String, Vec<u8>>::new());
        for (name, element) in &self.elements[first..] {
            let Some(bytes) = element.read(DESCRIPTOR)? else { continue };
            let module = Descriptor::parse(&bytes)
                .map_err(|cause| Error::Damaged { jar: name.clone(), cause: format!("{DESCRIPTOR}: {cause}") })?;
            main_classes.extend(module.main_class.map(|class| (module.name, class)));
            for (service, providers) in module.provides {
                services
                    .entry(format!("META-INF/services/{service}"))
                    .or_default()
                    .extend((providers.join("\n") + "\n").bytes());
            }
        }
        self.elements.extend((!services.is_empty()).then(|| ("services".to_owned(), Element::Generated(services))));
        Ok(main_classes)
    }
}

impl Descriptor {
    fn parse(bytes: &[u8]) -> std::result::Result<Descriptor, cezve_classfile::Error> {
        let ClassFile { pool, metadata, .. } = ClassFile::parse(bytes)?;
        let class = |reader: &mut Reader| Ok(pool.class(reader.index()?)?.replace('/', "."));
        let reader = &mut Reader(metadata.get("Module").unwrap_or_default());
        let name = pool.utf8(reader.index()?)?.to_string();
        // Past its flags and version, and what it requires, exports, opens and uses.
        reader.take(4)?;
        reader.list(|reader| reader.take(6))?;
        reader.list(|reader| reader.take(4).and_then(|_| reader.list(Reader::index)))?;
        reader.list(|reader| reader.take(4).and_then(|_| reader.list(Reader::index)))?;
        reader.list(Reader::index)?;
        let provides = reader.list(|reader| Ok((class(reader)?, reader.list(class)?)))?;
        let main_class = metadata.get("ModuleMainClass").map(|bytes| class(&mut Reader(bytes))).transpose()?;
        Ok(Descriptor { name, main_class, provides })
    }
}
