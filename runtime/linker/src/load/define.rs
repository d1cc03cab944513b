//! From a class file to a class: its supertypes, its type and its members.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, RwLock};

use cezve_classfile::ClassFile;
use cezve_core::types;
use cezve_layout::Type;
use cezve_layout::object::HEADER_SIZE;

use super::descriptor::describe;
use super::layout::{kind_of_field, lay_out};
use super::patch;
use super::supertypes::check_supertypes;
use crate::class::Members;
use crate::generate::{Generated, Site};
use crate::method::Provenance;
use crate::pool::Role;
use crate::{Class, ErrorKind, Field, Linked, Linker, Loader, Method, Origin, Pool, leak};

pub(super) struct Blueprint {
    pub file: &'static ClassFile,
    pub name: &'static str,
    pub loader: Loader,
    pub origin: Origin,
    pub is_hidden: bool,
    pub patches: Vec<ClassFile>,
    pub generated: Option<(Site, Vec<Generated>)>,
}

impl Blueprint {
    pub fn new(file: ClassFile, loader: Loader, origin: Origin) -> Blueprint {
        let file = leak(file);
        Blueprint { file, name: &file.name, loader, origin, is_hidden: false, patches: Vec::new(), generated: None }
    }
}

/// Loads a supertype by name.
pub(super) type Parents<'a> = &'a dyn Fn(&str) -> Linked<&'static Class>;

impl Linker {
    /// Makes a class that no loader lists yet, and gives it its mirror unless the build has.
    pub(super) fn define(&self, blueprint: Blueprint, parents: Parents) -> Linked<&'static Class> {
        let (class, is_new) = self.define_without_mirror(blueprint, parents)?;
        if is_new {
            self.prepare(class, None);
        }
        Ok(class)
    }

    pub(super) fn define_without_mirror(
        &self,
        blueprint: Blueprint,
        parents: Parents,
    ) -> Linked<(&'static Class, bool)> {
        let Blueprint { file, name, loader, origin, is_hidden, patches, generated } = blueprint;
        let parent = |name: &str| parents(name).map_err(crate::LinkError::of_supertype);
        let superclass = file.superclass.as_deref().map(parent).transpose()?;
        let interfaces = file.interfaces.iter().map(|name| parent(name)).collect::<Linked<Vec<_>>>()?;
        if superclass.is_none() && name != "java/lang/Object" {
            return Err(ErrorKind::ClassFormat.with(format_args!("Invalid superclass index 0 in class file {name}")));
        }

        let patches: &'static [ClassFile] = patches.leak();
        let mut declarations: Vec<_> = file.fields.iter().map(|field| (field, 0)).collect();
        for (patch, pool) in patches.iter().zip(1..) {
            declarations.extend(
                patch.fields.iter().filter(|field| patch::is_added(patch, &field.metadata)).map(|field| (field, pool)),
            );
        }
        let fields: Vec<_> = declarations.iter().map(|(field, _)| *field).collect();
        let layout = lay_out(&fields, superclass.map_or(HEADER_SIZE, |parent| parent.members().fields_end));

        let prebuilt = self.prebuilt(name, origin);
        let ty = match prebuilt {
            Some(prebuilt) => types::get(prebuilt.id),
            None => {
                let ty = describe(name, is_hidden, file, superclass, &interfaces, &fields, &layout);
                types::define(Type {
                    tenant: if let Loader::Custom(custom) = loader { custom.tenant } else { ty.tenant },
                    ..ty
                })
            }
        };
        let class = leak(Class::new(name, loader, origin, file, ty, superclass, interfaces));

        let role = if origin == Origin::Library { Role::Library } else { Role::Ordinary };
        let mut pools = vec![Pool::new(class, &file.pool, role)];
        pools.extend(patches.iter().map(|patch| Pool::new(class, &patch.pool, Role::Library)));
        let fields =
            (0..).zip(&declarations).zip(&layout.offsets).map(|((index, (declaration, pool)), offset)| Field {
                class,
                index,
                name: &declaration.name,
                descriptor: &declaration.descriptor,
                access: declaration.access,
                kind: kind_of_field(declaration),
                offset: *offset,
                declaration,
                pool: pools[*pool],
                exposed: AtomicBool::new(false),
            });
        let fields = fields.collect();
        let (site, mut methods): (_, Vec<_>) = match generated {
            Some((site, code)) => (
                Some(site),
                (0..)
                    .zip(code)
                    .map(|(index, code)| Method::generated(class, index, code, Provenance::Member))
                    .collect(),
            ),
            None => {
                (None, (0..).zip(&file.methods).map(|(index, method)| Method::new(pools[0], index, method)).collect())
            }
        };
        for (patch, pool) in patches.iter().zip(&pools[1..]) {
            patch::merge_methods(&mut methods, patch, pool)?;
        }
        for compiled in prebuilt.iter().flat_map(|prebuilt| prebuilt.compiled.get()) {
            methods[usize::from(compiled.index)].set_compiled(compiled.code);
        }
        class.complete(pools, fields, methods, layout.end, site);

        if prebuilt.is_none() {
            patches.iter().try_for_each(|patch| patch::check_declarations(class, patch))?;
            check_supertypes(class)?;
        }
        let winner = class.claim_type();
        Ok((winner, prebuilt.is_none()))
    }
}

impl Class {
    pub(super) fn new(
        name: &'static str,
        loader: Loader,
        origin: Origin,
        file: &'static ClassFile,
        ty: &'static Type,
        superclass: Option<&'static Class>,
        interfaces: Vec<&'static Class>,
    ) -> Class {
        let (members, nest_host, verified) = (OnceLock::new(), OnceLock::new(), OnceLock::new());
        Class {
            name,
            loader,
            origin,
            file,
            ty,
            superclass,
            interfaces,
            members,
            nest_host,
            selections: RwLock::default(),
            verified,
        }
    }

    pub(super) fn complete(
        &self,
        pools: Vec<&'static Pool>,
        fields: Vec<Field>,
        methods: Vec<Method>,
        fields_end: u32,
        site: Option<Site>,
    ) {
        let mut method_order: Vec<_> = (0..methods.len() as u16).collect();
        method_order.sort_unstable_by_key(|index| methods[usize::from(*index)].signature());
        self.members.get_or_init(|| Members { pools, fields, methods, method_order, fields_end, site });
    }

    /// Ties the type to this class. Where two threads read a prebuilt class at once, both go on with the first one's.
    pub(super) fn claim_type(&'static self) -> &'static Class {
        let address = std::ptr::from_ref(self).expose_provenance();
        match self.ty.linked.compare_exchange(0, address, Ordering::AcqRel, Ordering::Acquire) {
            Ok(_) => self,
            Err(_) => Class::of(self.ty),
        }
    }
}
