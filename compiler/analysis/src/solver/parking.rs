//! Holds back the methods of the areas that the program has shown no use for, and those that lie far from it.

use std::mem::take;

use cezve_ir::{Function, MethodId};
use cezve_linker::{Class, Method};
use rustc_hash::FxHashSet;

use super::Solver;
use crate::areas::{Area, module_of};
use crate::cause::Cause;

/// How many calls within the JDK's core lead to something from the program, at least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance(u8);

impl Default for Distance {
    fn default() -> Self {
        Distance(u8::MAX)
    }
}

impl Distance {
    /// Hardly anything that lies further away runs often.
    const FAR: Distance = Distance(7);
    const FAR_IN_RELEASE: Distance = Distance(12);
    /// What counts for an object of the image, and for a guess.
    const UNTRACED: Distance = Distance(3);
    const COLD_CALL: u8 = 4;

    /// Keeps the shorter one, and says whether that is the new one.
    pub fn shorten(&mut self, new: Distance) -> bool {
        let is_shorter = new < *self;
        *self = new.min(*self);
        is_shorter
    }

    fn plus(self, calls: u8) -> Distance {
        Distance(self.0.saturating_add(calls).min(Distance::FAR_IN_RELEASE.0 + 1))
    }
}

/// An initialiser with more operations takes far longer to compile than to interpret its one time.
const LONG_INITIALISER: usize = 1000;
/// A table has few branches for its length.
const TABLE_BLOCK_LENGTH: usize = 50;

#[derive(Default)]
pub struct Parking {
    used: FxHashSet<Area>,
    exempt: FxHashSet<&'static Method>,
    parked: Vec<(MethodId, Cause)>,
    /// Everything else has been followed and the program is still closed, so it may well need all that it calls.
    is_suspended: bool,
}

/// Whether a method is so short or so basic that it runs as often as whatever calls it.
fn is_part_of_caller(method: &Method) -> bool {
    const SHORT: usize = 10;
    const BASIC: [&str; 9] = [
        "cezve/runtime/",
        "jdk/internal/reflect/",
        "java/lang/invoke/VarHandle",
        "jdk/internal/misc/Unsafe",
        "jdk/internal/misc/ScopedMemoryAccess",
        "jdk/internal/util/ArraysSupport",
        "java/lang/Math",
        "sun/nio/ch/IOUtil",
        "sun/nio/ch/Util",
    ];
    BASIC.iter().any(|start| method.class.name.starts_with(start))
        || method.body().is_ok_and(|body| body.instructions.len() <= SHORT)
}

fn is_in_core(class: &Class) -> bool {
    class.is_system() && module_of(class).is_none() && Area::of(class) == Area::Core
}

impl Solver<'_> {
    pub(super) fn is_in_use(&self, class: &Class) -> bool {
        let area = Area::of(class);
        area == Area::Core || self.parking.used.contains(&area)
    }

    pub(super) fn exempt(&mut self, method: &'static Method) {
        self.parking.exempt.insert(method);
    }

    pub(super) fn distance(&self, cause: Cause) -> Distance {
        let methods = &self.reached.methods;
        match cause {
            Cause::Root(_) => Distance(0),
            Cause::Code(method) => methods[method].distance.plus(1),
            Cause::ColdCode(method) => methods[method].distance.plus(Distance::COLD_CALL),
            Cause::Dispatch(method, class) => methods[method].call_distance.max(self.reached.classes[class].distance),
            Cause::Object(_) | Cause::Field(..) | Cause::Clue(_) | Cause::Mirror => Distance::UNTRACED,
        }
    }

    /// Notes another way to a method, and says whether it is the shortest so far.
    pub(super) fn approach(&mut self, id: MethodId, cause: Cause) -> bool {
        let (method, known) = (self.entities.methods[id], self.reached.methods[id].distance);
        let distance = match cause {
            _ if known == Distance::default() && !is_in_core(method.class) => Distance(0),
            Cause::Code(caller) if self.reached.methods[caller].distance < known && is_part_of_caller(method) => {
                self.reached.methods[caller].distance
            }
            _ => self.distance(cause),
        };
        self.reached.methods[id].distance.shorten(distance)
    }

    /// Leaves to the interpreter the long tables that classes fill in at run time. What they call stays compiled.
    pub(super) fn drop_long_initialisers(&mut self) {
        for (id, method) in self.entities.methods.iter() {
            let runs_once = || method.is_static() && method.descriptor.starts_with("()") && !method.is_generated();
            let is_table = |function: &Function| {
                function.values.len() > LONG_INITIALISER.max(function.blocks.len() * TABLE_BLOCK_LENGTH) && runs_once()
            };
            if self.functions[id].take_if(|function| is_table(function)).is_some() {
                self.reached.methods[id].is_dropped = true;
            }
        }
    }

    /// Holds the method back if it should be, and says so.
    pub(super) fn park(&mut self, id: MethodId, cause: Cause) -> bool {
        let method = self.entities.methods[id];
        let is_needed = self.parking.is_suspended && !self.reached.is_open();
        let far = if self.options.release { Distance::FAR_IN_RELEASE } else { Distance::FAR };
        let is_likely = || self.reached.methods[id].distance <= far && self.is_in_use(method.class);
        if is_needed || method.is_generated() || is_likely() || self.parking.exempt.contains(method) {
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
