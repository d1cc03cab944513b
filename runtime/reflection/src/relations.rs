//! The classes that a class file names as its neighbours.

use cezve_classfile::Name;
use cezve_core::Context;
use cezve_linker::{Class, ErrorKind, Linked};

use crate::members::load;

const DECLARING: i32 = 0;
const DECLARED: i32 = 1;
const ENCLOSING: i32 = 2;
const NEST_HOST: i32 = 3;
const NEST_MEMBERS: i32 = 4;

/// The relations are numbered as in `cezve.runtime.Members`.
pub(crate) fn related(context: &Context, class: &'static Class, relation: i32) -> Linked<Option<Vec<&'static Class>>> {
    let (file, load) = (class.file, |name: &Name| load(context, class, name));
    let found = match relation {
        DECLARING => {
            let Some(outer) = class.nesting().and_then(|nested| nested.outer.as_ref()) else { return Ok(None) };
            vec![check_nesting(load(outer)?, class)?]
        }
        DECLARED => {
            let nested = file.inner_classes.iter().filter(|entry| entry.outer.as_ref() == Some(&file.name));
            nested.map(|entry| load(&entry.inner)).collect::<Linked<_>>()?
        }
        ENCLOSING => {
            let Some(enclosing) = &file.enclosing_method else { return Ok(None) };
            vec![load(&enclosing.class)?]
        }
        NEST_HOST => vec![class.nest_host(context)],
        NEST_MEMBERS => {
            let host = class.nest_host(context);
            let listed =
                host.file.nest_members.iter().filter_map(|name| crate::members::load(context, host, name).ok());
            [host].into_iter().chain(listed.filter(|member| member.nest_host(context) == host)).collect()
        }
        _ => {
            let Some(permitted) = &file.permitted_subclasses else { return Ok(None) };
            permitted.iter().filter_map(|name| load(name).ok()).collect()
        }
    };
    Ok(Some(found))
}

/// A class cannot claim an outer class that does not list it.
fn check_nesting(outer: &'static Class, inner: &Class) -> Linked<&'static Class> {
    if outer.file.inner_classes.iter().any(|entry| *entry.inner == *inner.name) {
        return Ok(outer);
    }
    Err(ErrorKind::IncompatibleClassChange.with(format_args!("{outer} and {inner} disagree on InnerClasses attribute")))
}
