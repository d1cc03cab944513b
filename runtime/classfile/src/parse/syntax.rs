//! Which names, descriptors and modifiers a class file may have (JVMS 4.1 to 4.6).

use crate::{Access, Kind, Version};

pub fn is_field_name(name: &str) -> bool {
    !name.is_empty() && !name.bytes().any(|byte| matches!(byte, b'.' | b';' | b'[' | b'/'))
}

pub fn is_method_name(name: &str) -> bool {
    matches!(name, "<init>" | "<clinit>")
        || is_field_name(name) && !name.bytes().any(|byte| matches!(byte, b'<' | b'>'))
}

pub fn is_class_name(name: &str) -> bool {
    let mut previous = b'/';
    name.bytes().all(|byte| {
        let starts_part = std::mem::replace(&mut previous, byte) == b'/';
        !(matches!(byte, b'.' | b';' | b'[') || byte == b'/' && starts_part)
    }) && previous != b'/'
}

pub fn is_class_or_array(name: &str) -> bool {
    if name.starts_with('[') { is_field_descriptor(name) } else { is_class_name(name) }
}

pub fn is_field_descriptor(descriptor: &str) -> bool {
    after_type(descriptor) == Some("")
}

pub fn is_method_descriptor(descriptor: &str) -> bool {
    let mut rest = descriptor.strip_prefix('(');
    while let Some(text) = rest {
        if let Some(result) = text.strip_prefix(')') {
            return result == "V" || is_field_descriptor(result);
        }
        rest = after_type(text);
    }
    false
}

/// What follows the field descriptor that `text` starts with.
fn after_type(text: &str) -> Option<&str> {
    let element = text.trim_start_matches('[');
    match Kind::from_descriptor(*element.as_bytes().first()?)? {
        _ if text.len() - element.len() > 255 => None,
        Kind::Reference => element[1..].split_once(';').filter(|(name, _)| is_class_name(name)).map(|(_, rest)| rest),
        _ => Some(&element[1..]),
    }
}

const JAVA_5: u16 = 49;
const JAVA_8: u16 = 52;

fn has_one_visibility(access: Access) -> bool {
    (access & (Access::PUBLIC | Access::PROTECTED | Access::PRIVATE)).bits().count_ones() <= 1
}

pub fn is_class_access(access: Access, version: Version) -> bool {
    let strict = version.major >= JAVA_5;
    if access.contains(Access::INTERFACE) {
        access.contains(Access::ABSTRACT)
            && !access.contains(Access::FINAL)
            && !(strict && access.intersects(Access::SUPER | Access::ENUM))
    } else {
        !(access.contains(Access::ABSTRACT | Access::FINAL) || strict && access.contains(Access::ANNOTATION))
    }
}

pub fn is_field_access(access: Access, class: Access) -> bool {
    has_one_visibility(access)
        && !access.contains(Access::FINAL | Access::VOLATILE)
        && (!class.contains(Access::INTERFACE) || access.contains(Access::PUBLIC | Access::STATIC | Access::FINAL))
}

pub fn is_method_access(access: Access, name: &str, class: Access, version: Version) -> bool {
    let needs_body = Access::STATIC | Access::FINAL | Access::NATIVE;
    let fits_role = match (class.contains(Access::INTERFACE), name) {
        (true, "<init>") => false,
        (false, "<init>") => !access.intersects(needs_body | Access::SYNCHRONIZED | Access::ABSTRACT),
        (true, _) if version.major < JAVA_8 => access.contains(Access::PUBLIC | Access::ABSTRACT),
        (true, _) => {
            access.intersects(Access::PUBLIC | Access::PRIVATE)
                && !access.intersects(Access::FINAL | Access::NATIVE | Access::SYNCHRONIZED)
        }
        (false, _) => true,
    };
    fits_role
        && has_one_visibility(access)
        && !(access.contains(Access::ABSTRACT) && access.intersects(needs_body | Access::PRIVATE))
}
