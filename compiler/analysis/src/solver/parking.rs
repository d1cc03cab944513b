//! Holds back the methods of the areas that the program has shown no use for.

use std::mem::take;

use cezve_ir::MethodId;
use cezve_linker::{Class, Method};
use rustc_hash::FxHashSet;

use super::Solver;
use crate::areas::{Area, module_of};
use crate::cause::Cause;

#[derive(Default)]
pub struct Parking {
    used: FxHashSet<Area>,
    exempt: FxHashSet<&'static Method>,
    parked: Vec<(MethodId, Cause)>,
    /// Everything else has been followed and the program is still closed, so it may well need all that it calls.
    is_suspended: bool,
}

impl Solver<'_> {
    pub(super) fn is_in_use(&self, class: &Class) -> bool {
        let area = Area::of(class);
        area == Area::Core || self.parking.used.contains(&area)
    }

    pub(super) fn exempt(&mut self, method: &'static Method) {
        self.parking.exempt.insert(method);
    }

    /// Holds the method back if it should be, and says so.
    pub(super) fn park(&mut self, id: MethodId, cause: Cause) -> bool {
        let method = self.entities.methods[id];
        let is_needed = self.parking.is_suspended && !self.reached.is_open();
        if is_needed || method.is_generated() || self.is_in_use(method.class) || self.parking.exempt.contains(method) {
            return false;
        }
        if !std::mem::replace(&mut self.reached.methods[id].is_parked, true) {
            self.parking.parked.push((id, cause));
        }
        true
    }

    /// What `java.base` calls is no sign of what the program does, nor is what any module calls within itself.
    pub(super) fn note_call(&mut self, caller: &'static Method, method: &Method) {
        let leaves_module = || module_of(caller.class).is_some_and(|module| module_of(method.class) != Some(module));
        if !caller.class.is_system() || leaves_module() || self.options.main == Some(caller) {
            self.note_use(Area::used_by_calling(method));
        }
    }

    pub(super) fn note_use(&mut self, area: Area) {
        if matches!(area, Area::OnDemand(_)) && self.parking.used.insert(area) {
            area.needs().iter().for_each(|&needed| self.note_use(needed));
            self.retry_parked();
            self.evidence.reconsider();
        }
    }

    /// A closed program has no interpreter. Says whether that leaves anything to do.
    pub(super) fn release_if_closed(&mut self) -> bool {
        let releases = !self.reached.is_open() && !self.parking.is_suspended;
        if releases {
            self.parking.is_suspended = true;
            self.retry_parked();
        }
        releases
    }

    fn retry_parked(&mut self) {
        for (id, cause) in take(&mut self.parking.parked) {
            self.reached.methods[id].is_parked = false;
            self.reach_method(id, cause);
        }
    }
}
