//! Class initialisation, as section 5.5 of the JVM specification has it.

use std::sync::atomic::Ordering;
use std::sync::{Condvar, Mutex, OnceLock, RwLock};

use cezve_layout::{Fault, InitState, Shape, Type, TypeFlags, TypeId};

use crate::{Completion, Context, lock, types};

pub type Initialiser = fn(&Context, &'static Type) -> Completion;

static HOOK: RwLock<Option<Initialiser>> = RwLock::new(None);
static LINKED: OnceLock<Initialiser> = OnceLock::new();
/// The classes that are being initialised, each with the address of the context that does it.
static RUNNING: Mutex<Vec<(TypeId, usize)>> = Mutex::new(Vec::new());
static FINISHED: Condvar = Condvar::new();

/// Replaces the whole protocol, as the compiler does with its transactions.
pub fn set_initialise_hook(hook: Option<Initialiser>) {
    *HOOK.write().expect("the lock is not poisoned") = hook;
}

/// Says what runs a static initialiser that is not compiled.
pub fn set_linked_initialiser(run: Initialiser) {
    LINKED.get_or_init(|| run);
}

fn is_in(ty: &Type, state: InitState) -> bool {
    ty.state.load(Ordering::Acquire) == state as u8
}

#[inline]
pub fn initialise(context: &Context, ty: &'static Type) -> Completion {
    if is_in(ty, InitState::Initialised) { Ok(()) } else { initialise_slowly(context, ty) }
}

#[cold]
fn initialise_slowly(context: &Context, ty: &'static Type) -> Completion {
    let hook = *HOOK.read().expect("the lock is not poisoned");
    if let Some(hook) = hook {
        return hook(context, ty);
    }
    let claim = (ty.id, std::ptr::from_ref(context).addr());
    loop {
        let mut running = lock(&RUNNING);
        if is_in(ty, InitState::Uninitialised) {
            ty.state.store(InitState::Running as u8, Ordering::Release);
            running.push(claim);
            break;
        } else if is_in(ty, InitState::Initialised) || running.contains(&claim) {
            return Ok(());
        }
        drop(running);
        if is_in(ty, InitState::Failed) {
            return Err(context.fault(Fault::Erroneous, [Some(types::mirror(ty)), None], [0, 0]));
        }
        context.blocking(|| drop(FINISHED.wait_while(lock(&RUNNING), |_| is_in(ty, InitState::Running))));
    }

    let failed = |thrown| context.fault(Fault::InitialiserFailed, [Some(types::mirror(ty)), Some(thrown)], [0, 0]);
    let outcome = context.pinned(|| run_initialisers(context, ty)).map_err(failed);
    let mut running = lock(&RUNNING);
    running.retain(|other| *other != claim);
    ty.state.store(if outcome.is_ok() { InitState::Initialised } else { InitState::Failed } as u8, Ordering::Release);
    if !context.is_alone() {
        FINISHED.notify_all();
    }
    outcome
}

fn run_initialisers(context: &Context, ty: &'static Type) -> Completion {
    if ty.shape != Shape::Interface {
        let interfaces = ty.interfaces.get().iter().map(|id| types::get(*id));
        let with_defaults = interfaces.filter(|interface| interface.flags.contains(TypeFlags::HAS_DEFAULTS));
        types::superclass(ty).into_iter().chain(with_defaults).try_for_each(|parent| initialise(context, parent))?;
    }
    match (ty.initialiser.load(Ordering::Relaxed), LINKED.get()) {
        (0, Some(run)) if ty.flags.contains(TypeFlags::LINKED_INITIALISER) => run(context, ty),
        (0, _) => Ok(()),
        (code, _) => crate::call(context, code, &[]).map(drop),
    }
}
