//! Members as the JVM's error messages show them.

use std::fmt;

use cezve_classfile::{class_name_of, kind_of, parameters, result};
use cezve_layout::Kind;

use crate::Class;

/// As in `char java.lang.String.charAt(int)`.
pub(crate) struct JavaSignature<'a> {
    pub class: &'a Class,
    pub name: &'a str,
    pub descriptor: &'a str,
}

impl JavaSignature<'_> {
    pub fn type_name(descriptor: &str) -> String {
        match (descriptor.strip_prefix('['), kind_of(descriptor)) {
            (Some(component), _) => Self::type_name(component) + "[]",
            (_, Some(Kind::Reference)) => class_name_of(descriptor).replace('/', "."),
            (_, kind) => kind.map_or("void", Kind::name).to_owned(),
        }
    }
}

impl fmt::Display for JavaSignature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> = parameters(self.descriptor).map(Self::type_name).collect();
        write!(
            f,
            "{} {}.{}({})",
            Self::type_name(result(self.descriptor)),
            self.class,
            self.name,
            parameters.join(", ")
        )
    }
}
