//! Reads the constant pool, checks it, and follows the references between its entries.

use classfile_parser::constant_info::{ConstantInfo, InvokeDynamicConstant, constant_parser};

use super::syntax::*;
use crate::error::{Result, malformed, require};
use crate::{Constant, DynamicRef, HandleKind, MemberRef, Name, Pool, PoolIndex, Reader, from_modified_utf8, result};

/// `classfile-parser` loses lone surrogates and does not know the newest tags, so those entries are read here.
enum Entry {
    Utf8(Name),
    Dynamic(InvokeDynamicConstant),
    /// A module or a package, which only a `module-info` has. It stands for its name.
    Named(u16),
    Parsed(ConstantInfo),
}

pub struct Entries(Vec<Entry>);

impl Entries {
    pub fn read(reader: &mut Reader) -> Result<Entries> {
        let count = usize::from(reader.u16()?);
        let mut entries = Vec::with_capacity(count);
        entries.push(Entry::Parsed(ConstantInfo::Unusable));
        while entries.len() < count {
            let start = *reader;
            match reader.u8()? {
                1 => {
                    let length = reader.u16()?.into();
                    let text = from_modified_utf8(reader.take(length)?);
                    entries
                        .push(Entry::Utf8(text.ok_or_else(|| malformed!("constant {} is not UTF-8", entries.len()))?));
                }
                17 => entries.push(Entry::Dynamic(InvokeDynamicConstant {
                    bootstrap_method_attr_index: reader.u16()?,
                    name_and_type_index: reader.u16()?,
                })),
                19 | 20 => entries.push(Entry::Named(reader.u16()?)),
                3..=12 | 15 | 16 | 18 => {
                    *reader = start;
                    entries.extend(reader.parse(|input| constant_parser(input, 1))?.into_iter().map(Entry::Parsed));
                }
                tag => return Err(malformed!("unknown constant tag {tag}")),
            }
        }
        require!(entries.len() == count, "the constant pool has the wrong size");
        Ok(Entries(entries))
    }

    /// The pool, as yet without its bootstrap methods.
    pub fn resolve(&self) -> Result<Pool> {
        let mut constants = Vec::with_capacity(self.0.len());
        for entry in &self.0 {
            constants.push(self.constant(entry)?);
        }
        Ok(Pool { constants, bootstraps: Vec::new() })
    }

    fn constant(&self, entry: &Entry) -> Result<Constant> {
        let info = match entry {
            Entry::Utf8(text) => return Ok(Constant::Utf8(text.clone())),
            Entry::Dynamic(info) => return Ok(Constant::Dynamic(self.dynamic(info, false)?)),
            Entry::Named(name) => return Ok(Constant::Utf8(self.text(*name)?)),
            Entry::Parsed(info) => info,
        };
        Ok(match info {
            ConstantInfo::Integer(info) => Constant::Int(info.value),
            ConstantInfo::Long(info) => Constant::Long(info.value),
            ConstantInfo::Float(info) => Constant::Float(info.value),
            ConstantInfo::Double(info) => Constant::Double(info.value),
            ConstantInfo::String(info) => Constant::String(self.text(info.string_index)?),
            ConstantInfo::Class(info) => Constant::Class(self.checked(info.name_index, is_class_or_array)?),
            ConstantInfo::MethodType(info) => {
                Constant::MethodType(self.checked(info.descriptor_index, is_method_descriptor)?)
            }
            ConstantInfo::FieldRef(info) => {
                Constant::Field(self.member(info.class_index, info.name_and_type_index, false)?)
            }
            ConstantInfo::MethodRef(info) => {
                Constant::Method(self.member(info.class_index, info.name_and_type_index, true)?)
            }
            ConstantInfo::InterfaceMethodRef(info) => {
                Constant::InterfaceMethod(self.member(info.class_index, info.name_and_type_index, true)?)
            }
            ConstantInfo::MethodHandle(info) => self.handle(info.reference_kind, info.reference_index)?,
            ConstantInfo::InvokeDynamic(info) => Constant::InvokeDynamic(self.dynamic(info, true)?),
            ConstantInfo::NameAndType(info) => {
                self.checked(info.name_index, is_field_name)?;
                self.checked(info.descriptor_index, |text| is_method_descriptor(text) || is_field_descriptor(text))?;
                Constant::Unusable
            }
            ConstantInfo::Utf8(_) | ConstantInfo::Unusable => Constant::Unusable,
        })
    }

    fn parsed(&self, index: u16) -> &ConstantInfo {
        match self.0.get(usize::from(index)) {
            Some(Entry::Parsed(info)) => info,
            _ => &ConstantInfo::Unusable,
        }
    }

    fn text(&self, index: u16) -> Result<Name> {
        match self.0.get(usize::from(index)) {
            Some(Entry::Utf8(text)) => Ok(text.clone()),
            _ => Err(malformed!("constant {index} is not text")),
        }
    }

    fn checked(&self, index: u16, is_legal: fn(&str) -> bool) -> Result<Name> {
        let text = self.text(index)?;
        require!(is_legal(&text), "illegal name or descriptor {text:?}");
        Ok(text)
    }

    pub fn name_and_type(&self, index: u16, of_method: bool) -> Result<(Name, Name)> {
        let ConstantInfo::NameAndType(info) = self.parsed(index) else {
            return Err(malformed!("constant {index} is not a name and type"));
        };
        let (name, descriptor) = (self.text(info.name_index)?, self.text(info.descriptor_index)?);
        let is_legal = match &*name {
            _ if descriptor.starts_with('(') != of_method => false,
            _ if !of_method => true,
            "<init>" => is_method_descriptor(&descriptor) && result(&descriptor) == "V",
            name => name != "<clinit>" && is_method_name(name),
        };
        require!(is_legal, "illegal member {name:?} of type {descriptor:?}");
        Ok((name, descriptor))
    }

    fn member(&self, class: u16, name_and_type: u16, is_method: bool) -> Result<MemberRef> {
        let ConstantInfo::Class(info) = self.parsed(class) else {
            return Err(malformed!("constant {class} is not a class"));
        };
        let (name, descriptor) = self.name_and_type(name_and_type, is_method)?;
        Ok(MemberRef { class: self.text(info.name_index)?, name, descriptor })
    }

    fn dynamic(&self, info: &InvokeDynamicConstant, is_call: bool) -> Result<DynamicRef> {
        let (name, descriptor) = self.name_and_type(info.name_and_type_index, is_call)?;
        Ok(DynamicRef { bootstrap: info.bootstrap_method_attr_index, name, descriptor })
    }

    fn handle(&self, kind: u8, index: u16) -> Result<Constant> {
        use HandleKind::*;
        let is_constructor =
            |name_and_type| self.name_and_type(name_and_type, true).map(|(name, _)| &*name == "<init>");
        let allowed: &[HandleKind] = match self.parsed(index) {
            ConstantInfo::FieldRef(_) => &[GetField, GetStatic, PutField, PutStatic],
            ConstantInfo::MethodRef(info) if is_constructor(info.name_and_type_index)? => &[NewInvokeSpecial],
            ConstantInfo::MethodRef(_) => &[InvokeVirtual, InvokeStatic, InvokeSpecial],
            ConstantInfo::InterfaceMethodRef(_) => &[InvokeInterface, InvokeStatic, InvokeSpecial],
            _ => &[],
        };
        let found = allowed.iter().find(|&&allowed| allowed as u8 == kind);
        let kind =
            found.ok_or_else(|| malformed!("a method handle of kind {kind} cannot refer to constant {index}"))?;
        Ok(Constant::MethodHandle(*kind, PoolIndex(index)))
    }
}

/// Checks what dynamic constants and call sites refer to.
pub fn check_bootstraps(pool: &Pool) -> Result<()> {
    use Constant::*;
    for constant in &pool.constants {
        if let Dynamic(site) | InvokeDynamic(site) = constant {
            require!(usize::from(site.bootstrap) < pool.bootstraps.len(), "no bootstrap method {}", site.bootstrap);
        }
    }
    for bootstrap in &pool.bootstraps {
        require!(matches!(pool[bootstrap.handle], MethodHandle(..)), "a bootstrap method is not a method handle");
        for &argument in &bootstrap.arguments {
            require!(
                !matches!(
                    pool[argument],
                    Unusable | Utf8(_) | Field(_) | Method(_) | InterfaceMethod(_) | InvokeDynamic(_)
                ),
                "constant {} cannot be an argument of a bootstrap method",
                argument.0
            );
        }
    }
    Ok(())
}
