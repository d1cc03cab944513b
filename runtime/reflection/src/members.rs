//! The natives of `cezve.runtime.Members`, which has the same numbers.

use cezve_classfile::{Access, Constant, Metadata, PoolIndex, class_name_of, kind_of, parameters, result, to_utf16};
use cezve_core::{Context, Ref, Word, heap, natives, strings};
use cezve_layout::Kind;
use cezve_linker::{Class, Linked, class_array, linker, text_of};

use crate::relations::related;
use crate::{raised, string};

const FIELD: i32 = 1;
const METHOD: i32 = 2;
const COMPONENT: i32 = 3;

const ATTRIBUTES: [&str; 7] = [
    "Signature",
    "RuntimeVisibleAnnotations",
    "RuntimeVisibleTypeAnnotations",
    "RuntimeVisibleParameterAnnotations",
    "AnnotationDefault",
    "Exceptions",
    "MethodParameters",
];

const CALLER_SENSITIVE: i32 = 1 << 20;
const TRUSTED_FINAL: i32 = 1 << 21;
const HIDDEN: i32 = 1 << 22;

/// A class or a member as its class file has it, whatever patches do.
struct Declaration {
    access: Access,
    name: &'static str,
    descriptor: &'static str,
    metadata: &'static Metadata,
}

fn declaration(mirror: Ref, table: i32, slot: i32) -> Declaration {
    let (class, slot) = (Class::of_mirror(mirror), slot as usize);
    let file = class.file;
    let (access, name, descriptor, metadata) = match table {
        FIELD => {
            let field = class.fields()[slot].declaration;
            (field.access, &field.name, &*field.descriptor, &field.metadata)
        }
        METHOD => {
            let method = class.methods()[slot].declaration;
            (method.access, &method.name, &*method.descriptor, &method.metadata)
        }
        COMPONENT => {
            let component = &file.record_components.as_deref().unwrap_or_default()[slot];
            (Access::empty(), &component.name, &*component.descriptor, &component.metadata)
        }
        _ => (file.access, &file.name, "", &file.metadata),
    };
    Declaration { access, name, descriptor, metadata }
}

/// Loads a class as the code of `from` names it.
pub(crate) fn load(context: &Context, from: &'static Class, name: &str) -> Linked<&'static Class> {
    if name == &*from.file.name { Ok(from) } else { linker().load(context, from.loader, name) }
}

fn load_descriptor(context: &Context, from: &'static Class, descriptor: &str) -> Linked<&'static Class> {
    match kind_of(descriptor) {
        Some(Kind::Reference) => load(context, from, class_name_of(descriptor)),
        kind => Ok(linker().primitive(kind)),
    }
}

fn constant(mirror: Ref, index: i32) -> &'static Constant {
    &Class::of_mirror(mirror).file.pool[PoolIndex(u16::try_from(index).unwrap_or(0))]
}

fn number(constant: &Constant) -> Option<(Kind, u64)> {
    match *constant {
        Constant::Int(value) => Some((Kind::Int, value.to_word())),
        Constant::Long(value) => Some((Kind::Long, value.to_word())),
        Constant::Float(value) => Some((Kind::Float, value.to_word())),
        Constant::Double(value) => Some((Kind::Double, value.to_word())),
        _ => None,
    }
}

natives! {
    pub const NATIVES for Members;

    #[Linker]
    fn count(_, mirror: Ref, table: i32) -> i32 {
        let file = Class::of_mirror(mirror).file;
        Ok(match table {
            FIELD => file.fields.len() as i32,
            METHOD => file.methods.len() as i32,
            _ => file.record_components.as_ref().map_or(-1, |components| components.len() as i32),
        })
    }

    #[Linker]
    fn name(_, mirror: Ref, table: i32, slot: i32) -> Ref {
        Ok(strings::intern_constant(&to_utf16(declaration(mirror, table, slot).name)))
    }

    #[Linker]
    fn descriptor(context, mirror: Ref, table: i32, slot: i32) -> Ref {
        string(context, declaration(mirror, table, slot).descriptor)
    }

    #[Linker]
    fn access(_, mirror: Ref, table: i32, slot: i32) -> i32 {
        Ok(declaration(mirror, table, slot).access.bits().into())
    }

    #[Linker]
    fn traits(_, mirror: Ref, table: i32, slot: i32) -> i32 {
        let class = Class::of_mirror(mirror);
        if table == FIELD {
            let field = &class.fields()[slot as usize];
            let is_trusted = field.is_final() && (field.is_static() || field.is_trusted());
            return Ok(i32::from(is_trusted) * TRUSTED_FINAL);
        }
        let is_sensitive = class.methods()[slot as usize].is_caller_sensitive();
        Ok(i32::from(is_sensitive) * CALLER_SENSITIVE + i32::from(class.is_hidden()) * HIDDEN)
    }

    #[Linker]
    fn attribute(context, mirror: Ref, table: i32, slot: i32, which: i32) -> Option<Ref> {
        let body = declaration(mirror, table, slot).metadata.get(ATTRIBUTES[which as usize]);
        body.map(|bytes| heap::new_bytes(context, bytes)).transpose()
    }

    #[Linker]
    fn parameterTypes(context, mirror: Ref, slot: i32) -> Ref {
        let (class, listed) = (Class::of_mirror(mirror), parameters(declaration(mirror, METHOD, slot).descriptor));
        let types = listed.map(|parameter| load_descriptor(context, class, parameter)).collect::<Linked<Vec<_>>>();
        class_array(context, &raised(context, types)?)
    }

    #[Linker]
    fn valueType(context, mirror: Ref, table: i32, slot: i32) -> Ref {
        let declared = declaration(mirror, table, slot).descriptor;
        let declared = if table == METHOD { result(declared) } else { declared };
        raised(context, load_descriptor(context, Class::of_mirror(mirror), declared)).map(Class::mirror)
    }

    #[Linker]
    fn relatives(context, mirror: Ref, relation: i32) -> Option<Ref> {
        let classes = raised(context, related(context, Class::of_mirror(mirror), relation))?;
        classes.map(|classes| class_array(context, &classes)).transpose()
    }

    #[Linker]
    fn sourceName(context, mirror: Ref, which: i32) -> Option<Ref> {
        let class = Class::of_mirror(mirror);
        let enclosing = || class.file.enclosing_method.as_ref()?.method.as_ref();
        let found = match which {
            0 => class.nesting().and_then(|nested| nested.simple_name.as_ref()),
            1 => enclosing().map(|method| &method.0),
            2 => enclosing().map(|method| &method.1),
            _ => class.file.source_file.as_ref(),
        };
        found.map(|text| string(context, text)).transpose()
    }

    #[Linker]
    fn version(_, mirror: Ref) -> i32 {
        let found = Class::of_mirror(mirror).element().file.version;
        let major = if found.major == 0 { cezve_classfile::Version::NEWEST } else { found.major };
        Ok(i32::from(found.minor) << 16 | i32::from(major))
    }

    #[Linker]
    fn textAt(context, mirror: Ref, index: i32) -> Option<Ref> {
        let Constant::Utf8(text) = constant(mirror, index) else { return Ok(None) };
        string(context, text).map(Some)
    }

    #[Linker]
    fn classAt(context, mirror: Ref, index: i32) -> Option<Ref> {
        let Constant::Class(named) = constant(mirror, index) else { return Ok(None) };
        raised(context, load(context, Class::of_mirror(mirror), named)).map(|class| Some(class.mirror()))
    }

    #[Linker]
    fn kindAt(_, mirror: Ref, index: i32) -> u16 {
        Ok(number(constant(mirror, index)).map_or(0, |(kind, _)| kind.letter() as u16))
    }

    #[Linker]
    fn bitsAt(_, mirror: Ref, index: i32) -> u64 {
        Ok(number(constant(mirror, index)).map_or(0, |(_, bits)| bits))
    }

    #[Linker]
    fn declarer(_, mirror: Ref, member: Ref, signature: Ref) -> Option<Ref> {
        let (class, member, signature) = (Class::of_mirror(mirror), text_of(member), text_of(signature));
        let found = match signature.starts_with('(') {
            true => class.find_method(&member, &signature).map(|method| method.class),
            false => class.find_field(&member, &signature).map(|field| field.class),
        };
        Ok(found.map(Class::mirror))
    }

    #[Linker]
    fn findSlot(_, mirror: Ref, member: Ref, signature: Ref) -> i32 {
        let (class, member, signature) = (Class::of_mirror(mirror), text_of(member), text_of(signature));
        let field = || class.fields().iter().find(|field| field.name == member && field.descriptor == signature);
        let index = class.declared_method(&member, &signature).map(|method| method.index);
        Ok(index.or_else(|| Some(field()?.index)).map_or(-1, i32::from))
    }

    #[Linker]
    fn polymorphicSlot(_, mirror: Ref, member: Ref) -> i32 {
        Ok(Class::of_mirror(mirror).polymorphic_method(&text_of(member)).map_or(-1, |method| method.index.into()))
    }

    #[Linker]
    fn fieldOffset(_, mirror: Ref, slot: i32) -> i64 {
        Ok(Class::of_mirror(mirror).fields()[slot as usize].expose().into())
    }

    #[Linker]
    fn fieldHolder(_, mirror: Ref, slot: i32) -> Option<Ref> {
        Ok(Class::of_mirror(mirror).fields()[slot as usize].holder())
    }
}
