//! The natives of `cezve.runtime.Definitions`.

use cezve_core::{Ref, natives};
use cezve_linker::{Class, Definition, linker, text_of};

use crate::raised;

fn internal_name(name: Ref) -> String {
    text_of(name).replace('.', "/")
}

natives! {
    pub const NATIVES for Definitions;

    // An executable could not find such a class again, so none is defined at build time.
    #[LinkerAndEnvironment]
    fn define(context, loader: Option<Ref>, name: Option<Ref>, bytes: Ref, module: Ref, is_hidden: bool, nestmate: Option<Ref>) -> Ref {
        let (name, bytes) = (name.map(internal_name), bytes.to_vec::<u8>());
        let definition = Definition {
            loader: linker().loader_of_object(loader),
            bytes: &bytes,
            name: name.as_deref(),
            module,
            is_hidden,
            nestmate: nestmate.map(Class::of_mirror),
        };
        raised(context, linker().define_from_bytes(context, &definition)).map(Class::mirror)
    }

    #[LinkerAndEnvironment]
    fn findLoaded(_, loader: Ref, name: Ref) -> Option<Ref> {
        Ok(linker().find_loaded(linker().loader_of_object(Some(loader)), &internal_name(name)).map(Class::mirror))
    }
}
