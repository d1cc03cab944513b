//! Instantiated types, and the virtual calls that they receive.

use std::mem::take;

use cezve_ir::{ClassId, MethodId};
use cezve_linker::{Class, LinkError};
use cranelift_entity::EntityRef;

use super::Solver;
use super::assumptions::Assumption;
use crate::cause::Cause;

impl Solver<'_> {
    /// Adds what the type of the next new class refers to.
    pub(super) fn complete_next_class(&mut self) -> bool {
        let Some(class) = self.next_class() else { return false };
        self.reach_object(class.mirror(), Cause::Mirror);
        true
    }

    pub(super) fn next_class(&mut self) -> Option<&'static Class> {
        if self.completed_classes == self.entities.classes.len() {
            return None;
        }
        let class = self.entities.classes[ClassId::new(self.completed_classes)];
        self.completed_classes += 1;
        for related in class.superclass.into_iter().chain(class.all_interfaces()).chain(class.component()) {
            self.entities.classes.insert(related);
        }
        Some(class)
    }

    pub(super) fn instantiate(&mut self, class: &'static Class, cause: Cause) {
        let id = self.entities.classes.insert(class);
        let distance = self.distance(cause);
        let is_nearer = self.reached.classes[id].distance.shorten(distance);
        if self.reached.classes[id].instantiated.is_some() {
            if is_nearer && class.is_system() {
                self.dispatch_again(id);
            }
            return;
        }
        self.reached.classes[id].instantiated = self.reason(cause);
        if class.ty.flags.contains(cezve_layout::TypeFlags::FINALIZABLE) {
            self.add_upcalls(|needed_by| needed_by == cezve_layout::Upcall::RunFinalizers.needed_by());
        }
        for supertype in class.ancestry().chain(class.all_interfaces()) {
            let supertype_id = self.entities.classes.insert(supertype);
            let state = &mut self.reached.classes[supertype_id];
            state.subtypes.push(id);
            let (is_first, waiting) = (state.subtypes.len() == 1, take(&mut state.waiting));
            for method in state.virtual_calls.clone() {
                self.dispatch(method, id);
            }
            self.refute(Assumption::NoMoreSubtypes(supertype));
            if is_first {
                self.note_if_enum(supertype);
                waiting.into_iter().for_each(|(method, cause)| self.reach_method(method, cause));
                self.refute(Assumption::NoInstances(supertype));
            }
        }
    }

    pub(super) fn call_virtually(&mut self, method: MethodId, cause: Cause) {
        let distance = self.distance(cause);
        if !self.reached.methods[method].call_distance.shorten(distance) {
            return;
        }
        let class = self.entities.classes.insert(self.entities.methods[method].class);
        if self.reached.methods[method].called_virtually.is_none() {
            self.reached.methods[method].called_virtually = self.reason(cause);
            self.reached.classes[class].virtual_calls.push(method);
        }
        for receiver in self.reached.classes[class].subtypes.clone() {
            self.dispatch(method, receiver);
        }
    }

    fn dispatch_again(&mut self, receiver: ClassId) {
        let class = self.entities.classes[receiver];
        for supertype in class.ancestry().chain(class.all_interfaces()) {
            let supertype = self.entities.classes.insert(supertype);
            self.reached.classes[supertype]
                .virtual_calls
                .clone()
                .into_iter()
                .for_each(|method| self.dispatch(method, receiver));
        }
    }

    fn dispatch(&mut self, method: MethodId, receiver: ClassId) {
        if let Some(&target) = self.reached.selections.get(&(receiver, method)) {
            return self.reach_method(target, Cause::Dispatch(method, receiver));
        }
        let resolved = self.entities.methods[method];
        let selected = self.entities.classes[receiver].select(resolved);
        let selected = selected.unwrap_or_else(|error| match error {
            LinkError::Failed(kind, message) => kind.thrower(&message, resolved),
            LinkError::Thrown(_) => unreachable!("selection runs no class loader"),
        });
        let target = self.entities.methods.insert(selected);
        self.reached.selections.insert((receiver, method), target);
        let implementations = &mut self.reached.methods[method].implementations;
        if let Err(place) = implementations.binary_search(&target) {
            implementations.insert(place, target);
        }
        self.reach_method(target, Cause::Dispatch(method, receiver));
    }
}
