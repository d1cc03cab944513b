//! The adapter over `classfile-parser`: bytes in, a [`ClassFile`] that has passed the JVM's format checks out.

mod constants;
mod syntax;

use classfile_parser::attribute_info::{AttributeInfo, attribute_parser};
use classfile_parser::field_info::{FieldInfo, field_parser};
use classfile_parser::method_info::{MethodInfo, method_parser};

use crate::error::{Result, malformed, require};
use crate::*;
use constants::Entries;
use syntax::*;

const MAGIC: [u8; 4] = [0xCA, 0xFE, 0xBA, 0xBE];
const OBJECT: &str = "java/lang/Object";

impl ClassFile {
    /// Checks everything but the bytecode.
    pub fn parse(bytes: &[u8]) -> Result<ClassFile> {
        let reader = &mut Reader(bytes);
        require!(reader.take(4)? == MAGIC, "it does not start with 0xCAFEBABE");
        let version = version(reader)?;
        let entries = Entries::read(reader)?;
        let mut class = ClassFile { version, pool: entries.resolve()?, ..ClassFile::default() };
        class.read_header(reader)?;
        class.fields = reader.list(|reader| class.field(reader.parse(field_parser)?))?;
        class.methods = reader.list(|reader| class.method(reader.parse(method_parser)?))?;
        for attribute in reader.list(|reader| reader.parse(attribute_parser))? {
            class.add_attribute(attribute, &entries)?;
        }
        require!(reader.0.is_empty(), "there are extra bytes at its end");
        constants::check_bootstraps(&class.pool)?;
        all_distinct("interface", class.interfaces.iter().map(|name| (&**name, "")))?;
        all_distinct("field", class.fields.iter().map(|field| (&*field.name, &*field.descriptor)))?;
        all_distinct("method", class.methods.iter().map(|method| (&*method.name, &*method.descriptor)))?;
        Ok(class)
    }

    fn read_header(&mut self, reader: &mut Reader) -> Result<()> {
        self.access = Access::from_bits_truncate(reader.u16()?);
        let is_interface = self.access.contains(Access::INTERFACE);
        if is_interface && self.version.major < 50 {
            self.access |= Access::ABSTRACT;
        }
        require!(is_class_access(self.access, self.version), "illegal class modifiers {:#x}", self.access);
        self.name = self.class_name(reader.index()?)?;
        self.superclass = reader.optional_index()?.map(|index| self.class_name(index)).transpose()?;
        let is_root = &*self.name == OBJECT || self.access.contains(Access::MODULE);
        require!(self.superclass.is_some() || is_root, "it has no superclass");
        require!(!is_interface || self.superclass.as_deref() == Some(OBJECT), "an interface has a superclass");
        self.interfaces = self.class_names(reader)?;
        Ok(())
    }

    fn text(&self, index: u16) -> Result<Name> {
        self.pool.utf8(PoolIndex(index)).cloned()
    }

    fn class_name(&self, index: PoolIndex) -> Result<Name> {
        let name = self.pool.class(index)?;
        require!(!name.starts_with('['), "the array {name} stands for a class");
        Ok(name.clone())
    }

    fn class_names(&self, reader: &mut Reader) -> Result<Vec<Name>> {
        reader.list(|reader| self.class_name(reader.index()?))
    }

    /// The attributes of a member, apart from the one called `special`, and that one.
    fn metadata(&self, attributes: Vec<AttributeInfo>, special: &str) -> Result<(Metadata, Option<Box<[u8]>>)> {
        let (mut metadata, mut found) = (Metadata::default(), None);
        for attribute in attributes {
            let name = self.pool.utf8(PoolIndex(attribute.attribute_name_index))?;
            if **name == *special {
                require!(found.replace(attribute.info.into()).is_none(), "a member has two {special} attributes");
            } else {
                metadata.attributes.push((name.clone(), attribute.info.into()));
            }
        }
        Ok((metadata, found))
    }

    fn field(&self, info: FieldInfo) -> Result<Field> {
        let (name, descriptor) = (self.text(info.name_index)?, self.text(info.descriptor_index)?);
        let access = Access::from_bits_retain(info.access_flags.bits());
        require!(
            is_field_name(&name) && is_field_descriptor(&descriptor),
            "illegal field {name:?} of type {descriptor:?}"
        );
        require!(is_field_access(access, self.access), "field {name} has illegal modifiers {access:#x}");
        let (metadata, value) = self.metadata(info.attributes, "ConstantValue")?;
        let value = value.filter(|_| access.contains(Access::STATIC));
        let constant_value = value.map(|bytes| Reader(&bytes).index()).transpose()?;
        let fits = |index| match self.pool[index] {
            Constant::Int(_) => matches!(&*descriptor, "Z" | "B" | "C" | "S" | "I"),
            Constant::Long(_) => &*descriptor == "J",
            Constant::Float(_) => &*descriptor == "F",
            Constant::Double(_) => &*descriptor == "D",
            Constant::String(_) => &*descriptor == "Ljava/lang/String;",
            _ => false,
        };
        require!(constant_value.is_none_or(fits), "field {name} has a constant of another type");
        Ok(Field { access, name, descriptor, constant_value, metadata })
    }

    fn method(&self, info: MethodInfo) -> Result<Method> {
        let (name, descriptor) = (self.text(info.name_index)?, self.text(info.descriptor_index)?);
        let mut access = Access::from_bits_retain(info.access_flags.bits());
        require!(
            is_method_name(&name)
                && is_method_descriptor(&descriptor)
                && (!name.starts_with('<') || result(&descriptor) == "V"),
            "illegal method {name:?} of type {descriptor:?}"
        );
        if &*name == "<clinit>" {
            let is_initialiser = access.contains(Access::STATIC) && &*descriptor == "()V";
            require!(is_initialiser || self.version.major < 51, "<clinit> is not static, or has parameters");
            access = Access::STATIC;
        } else {
            let is_legal = is_method_access(access, &name, self.access, self.version);
            require!(is_legal, "method {name} has illegal modifiers {access:#x}");
        }
        let slots = parameter_slots(&descriptor) + usize::from(!access.contains(Access::STATIC));
        require!(slots <= 255, "method {name} has too many parameters");
        let (metadata, code) = self.metadata(info.attributes, "Code")?;
        let needs_code = !access.intersects(Access::ABSTRACT | Access::NATIVE);
        require!(code.is_some() == needs_code, "method {name} must {}have code", if needs_code { "" } else { "not " });
        if let Some(code) = &code {
            let max_locals = Reader(code.get(2..).unwrap_or_default()).u16()?;
            require!(slots <= max_locals.into(), "the parameters of method {name} do not fit in its locals");
        }
        Ok(Method { access, name, descriptor, code: code.map(|attribute| Code { attribute }), metadata })
    }

    fn add_attribute(&mut self, attribute: AttributeInfo, entries: &Entries) -> Result<()> {
        let name = self.text(attribute.attribute_name_index)?;
        let reader = &mut Reader(&attribute.info);
        match (&*name, self.version.major) {
            ("SourceFile", _) => self.source_file = Some(self.text(reader.u16()?)?),
            ("InnerClasses", _) => self.inner_classes = reader.list(|reader| self.inner_class(reader))?,
            ("EnclosingMethod", 49..) => {
                let class = self.class_name(reader.index()?)?;
                let method = reader.optional_index()?.map(|index| entries.name_and_type(index.0, true));
                // Some compilers name `<clinit>` here, which means the same as no method.
                self.enclosing_method = Some(EnclosingMethod { class, method: method.and_then(Result::ok) });
            }
            ("BootstrapMethods", 51..) => {
                let bootstrap =
                    |it: &mut Reader| Ok(Bootstrap { handle: it.index()?, arguments: it.list(Reader::index)? });
                self.pool.bootstraps = reader.list(bootstrap)?;
            }
            ("NestHost", 55..) => self.nest_host = Some(self.class_name(reader.index()?)?),
            ("NestMembers", 55..) => self.nest_members = self.class_names(reader)?,
            ("Record", 60..) => self.record_components = Some(reader.list(|reader| self.record_component(reader))?),
            ("PermittedSubclasses", 61..) => self.permitted_subclasses = Some(self.class_names(reader)?),
            _ => self.metadata.attributes.push((name, attribute.info.into())),
        }
        Ok(())
    }

    fn inner_class(&self, reader: &mut Reader) -> Result<InnerClass> {
        Ok(InnerClass {
            inner: self.pool.class(reader.index()?)?.clone(),
            outer: reader.optional_index()?.map(|index| self.class_name(index)).transpose()?,
            simple_name: reader.optional_index()?.map(|index| self.text(index.0)).transpose()?,
            access: Access::from_bits_truncate(reader.u16()?),
        })
    }

    fn record_component(&self, reader: &mut Reader) -> Result<RecordComponent> {
        let (name, descriptor) = (self.text(reader.u16()?)?, self.text(reader.u16()?)?);
        require!(is_field_descriptor(&descriptor), "component {name} has the illegal type {descriptor:?}");
        let (metadata, _) = self.metadata(reader.list(|reader| reader.parse(attribute_parser))?, "")?;
        Ok(RecordComponent { name, descriptor, metadata })
    }
}

fn version(reader: &mut Reader) -> Result<Version> {
    let version = Version { minor: reader.u16()?, major: reader.u16()? };
    match (version.major, version.minor) {
        (45..56, _) | (56..=Version::NEWEST, 0) | (Version::NEWEST, u16::MAX) => Ok(version),
        (..45, _) => Err(malformed!("its version, {}, is older than Java", version.major)),
        _ => Err(Error::TooNew(version)),
    }
}

fn all_distinct<'a>(what: &str, members: impl Iterator<Item = (&'a str, &'a str)>) -> Result<()> {
    let mut members: Vec<_> = members.collect();
    members.sort_unstable();
    match members.windows(2).find(|pair| pair[0] == pair[1]) {
        Some([(name, _), _]) => Err(malformed!("it has the {what} {name} twice")),
        _ => Ok(()),
    }
}
