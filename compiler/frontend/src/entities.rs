//! The ids by which the IR names the linker's classes, members and objects.

use std::hash::Hash;
use std::ops::Index;

use cezve_core::Ref;
use cezve_ir::{ClassId, FieldId, MethodId, NativeId, ObjectId};
use cezve_linker::{Class, Field, Method};
use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Entities {
    pub classes: Table<ClassId, &'static Class>,
    pub methods: Table<MethodId, &'static Method>,
    pub fields: Table<FieldId, &'static Field>,
    pub natives: Table<NativeId, &'static Method>,
    pub objects: Table<ObjectId, Ref>,
}

/// Numbers items in the order in which they are first seen, so ids do not depend on addresses.
pub struct Table<Id: EntityRef, T> {
    items: PrimaryMap<Id, T>,
    ids: FxHashMap<T, Id>,
}

impl<Id: EntityRef, T: Copy + Eq + Hash> Table<Id, T> {
    pub fn insert(&mut self, item: T) -> Id {
        *self.ids.entry(item).or_insert_with(|| self.items.push(item))
    }

    pub fn get(&self, item: T) -> Option<Id> {
        self.ids.get(&item).copied()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id, T)> + ExactSizeIterator {
        self.items.iter().map(|(id, item)| (id, *item))
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

impl<Id: EntityRef, T> Default for Table<Id, T> {
    fn default() -> Self {
        Table { items: PrimaryMap::new(), ids: FxHashMap::default() }
    }
}

impl<Id: EntityRef, T> Index<Id> for Table<Id, T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.items[id]
    }
}
