//! Loader constraints, as section 5.3.4 of the JVM specification has them: where code in two loaders shares a member,
//! both must mean the same class by each name in its descriptor.

use std::sync::Mutex;

use cezve_classfile::{class_name_of, kind_of, parameters, result};
use cezve_core::lock;
use cezve_layout::Kind;
use rustc_hash::FxHashMap;

use crate::{Class, ErrorKind, Linked, Loader, linker};

/// Loaders that must agree on a name.
type Parties = Vec<Loader>;

/// For each name, no loader is in two of the sets.
static AGREEMENTS: Mutex<Option<FxHashMap<&'static str, Vec<Parties>>>> = Mutex::new(None);

/// The loaders that must agree with any of these on a name, and these themselves.
fn parties(name: &str, loaders: &[Loader]) -> Vec<Loader> {
    let agreements = lock(&AGREEMENTS);
    let sets = agreements.iter().filter_map(|all| all.get(name)).flatten();
    let mut parties =
        sets.filter(|set| loaders.iter().any(|loader| set.contains(loader))).flatten().copied().collect::<Vec<_>>();
    for loader in loaders {
        if !parties.contains(loader) {
            parties.push(*loader);
        }
    }
    parties
}

/// Whether these loaders can all mean one class by a name, which is `proposed` if that is given.
fn can_agree(name: &str, parties: &[Loader], proposed: Option<&'static Class>) -> bool {
    let is_custom = |loader: &&Loader| matches!(loader, Loader::Custom(_));
    let found = parties.iter().filter(is_custom).filter_map(|loader| linker().find_loaded(*loader, name));
    let mut known = proposed.into_iter().chain(found);
    let Some(first) = known.next() else { return true };
    // Compiled code uses the classes of the built-in loaders without asking, so those count as loaded.
    let built_in = parties.iter().filter(|loader| !is_custom(loader));
    known.chain(built_in.filter_map(|loader| linker().load_built_in(*loader, name).ok())).all(|class| class == first)
}

/// Checks a class that a loader is about to answer with.
pub(super) fn check_answer(loader: Loader, class: &'static Class) -> Linked<()> {
    let parties = parties(class.name, &[loader]);
    if parties.len() == 1 || can_agree(class.name, &parties, Some(class)) {
        return Ok(());
    }
    Err(ErrorKind::Linkage.with(format_args!(
        "loader constraint violation: a loader wants to load class {class}, but a loader that it shares the type with \
         has a different class with the same name"
    )))
}

/// Imposes the constraints for code in `from` that uses or overrides a member of `declaring`.
pub(crate) fn share(from: &Class, declaring: &Class, member: &str, descriptor: &'static str) -> Linked<()> {
    let loaders = [from.loader, declaring.loader];
    if from.loader == declaring.loader || !loaders.iter().any(|loader| matches!(loader, Loader::Custom(_))) {
        return Ok(());
    }
    let types: Vec<_> = match descriptor.starts_with('(') {
        true => parameters(descriptor).chain([result(descriptor)]).collect(),
        false => vec![descriptor],
    };
    let elements = types.into_iter().map(|ty| ty.trim_start_matches('['));
    let names = elements.filter(|ty| kind_of(ty) == Some(Kind::Reference)).map(class_name_of);
    // Only the JDK can define the classes of these packages.
    for name in names.filter(|name| !name.starts_with("java/")) {
        let parties = parties(name, &loaders);
        if !can_agree(name, &parties, None) {
            return Err(ErrorKind::Linkage.with(format_args!(
                "loader constraint violation: when {from} links to {declaring}.{member}, their class loaders have \
                 different Class objects for the type {name} used in the signature"
            )));
        }
        let mut agreements = lock(&AGREEMENTS);
        let sets = agreements.get_or_insert_default().entry(name).or_default();
        sets.retain(|set| !set.iter().all(|loader| parties.contains(loader)));
        sets.push(parties);
    }
    Ok(())
}

/// Imposes the constraints for the methods that a new class overrides.
pub(super) fn share_overridden(class: &'static Class) -> Linked<()> {
    let supertypes = class.ancestry().skip(1).chain(class.all_interfaces());
    for parent in supertypes.filter(|parent| parent.loader != class.loader) {
        for method in class.methods().iter().filter(|method| method.is_virtual()) {
            if parent
                .declared_method(method.name, method.descriptor)
                .is_some_and(|other| other.is_virtual() && !other.is_package_private())
            {
                share(class, parent, method.name, method.descriptor)?;
            }
        }
    }
    Ok(())
}
