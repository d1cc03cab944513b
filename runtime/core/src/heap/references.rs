//! `java.lang.ref` and finalizers: what a trace has not reached is handed to a Java thread, which starts on first need.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use cezve_layout::{Shape, Upcall};

use super::handles::{self, Strength};
use super::trace::Tracer;
use super::walk::{self, object_at};
use crate::thread::Service;
use crate::{Ref, lock, program};

/// Objects that wait for a thread of the runtime. They have been through a collection, and so are old.
pub(crate) struct Backlog {
    objects: Mutex<Vec<usize>>,
    pub service: Service,
}

pub(crate) static CLEARED: Backlog = Backlog::new(Upcall::HandleReferences);
pub(crate) static UNFINALIZED: Backlog = Backlog::new(Upcall::RunFinalizers);

/// The finalizable objects that have not been found dead, and how many of the first are old.
static FINALIZABLE: Mutex<(Vec<usize>, usize)> = Mutex::new((Vec::new(), 0));

impl Backlog {
    const fn new(upcall: Upcall) -> Backlog {
        Backlog { objects: Mutex::new(Vec::new()), service: Service::new(upcall) }
    }

    fn add(&self, address: usize) {
        if is_served(self.service.upcall) {
            lock(&self.objects).push(address);
        }
    }

    pub fn take(&self) -> Option<Ref> {
        lock(&self.objects).pop().map(object_at)
    }

    pub fn len(&self) -> usize {
        lock(&self.objects).len()
    }
}

/// A program that could not notice a service does not have it.
fn is_served(upcall: Upcall) -> bool {
    program::get().upcalls[upcall as usize].load(Relaxed) != 0
}

/// Hands the object to the finalizer thread when it is found dead.
pub fn watch(object: Ref) {
    if is_served(Upcall::RunFinalizers) {
        lock(&FINALIZABLE).0.push(object.address());
    }
}

/// Nothing is young any more.
pub(super) fn age() {
    let (watched, old) = &mut *lock(&FINALIZABLE);
    *old = watched.len();
}

/// Completes a trace, and settles the fate of all that it leaves only weakly reachable.
pub(super) fn complete(tracer: &mut Tracer, only_young: bool) {
    handles::update(Strength::Strong, only_young, &mut |root| tracer.root(root));
    if !only_young {
        for backlog in [&CLEARED, &UNFINALIZED] {
            lock(&backlog.objects).iter_mut().for_each(|root| tracer.root(root));
        }
    }
    tracer.complete();
    settle(tracer, |shape| shape != Shape::PhantomReference);
    revive_finalizable(tracer, only_young);
    tracer.complete();
    settle(tracer, |_| true);
    handles::update(Strength::Weak, only_young, &mut |root| *root = tracer.survivor(*root).unwrap_or(0));
}

fn settle(tracer: &mut Tracer, is_due: fn(Shape) -> bool) {
    let mut discovered = std::mem::take(&mut tracer.discovered);
    discovered.retain(|reference| {
        let (slot, is_due) = (walk::referent(*reference), is_due(reference.ty().shape));
        if is_due {
            match tracer.survivor(slot.get()) {
                Some(address) => slot.set(address),
                None => {
                    slot.set(0);
                    CLEARED.add(reference.address());
                }
            }
        }
        !is_due
    });
    tracer.discovered = discovered;
}

fn revive_finalizable(tracer: &mut Tracer, only_young: bool) {
    let (watched, old) = &mut *lock(&FINALIZABLE);
    let mut dead = Vec::new();
    for address in watched.split_off(if only_young { *old } else { 0 }) {
        match tracer.survivor(address) {
            Some(address) => watched.push(address),
            None => dead.push(address),
        }
    }
    *old = watched.len();
    for mut address in dead {
        tracer.root(&mut address);
        UNFINALIZED.add(address);
    }
}

/// Follows a collection, once Java runs again.
pub(super) fn hand_over() {
    [&CLEARED, &UNFINALIZED].into_iter().filter(|backlog| backlog.len() > 0).for_each(|backlog| backlog.service.wake());
}
