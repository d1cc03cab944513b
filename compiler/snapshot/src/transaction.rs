//! Static initialisers as transactions: each either leaves a state that every run would reach, or leaves nothing.
//!
//! An initialiser that another one triggers is nested in it, and is undone with it. Allocation is never undone, since
//! what nothing refers to stays out of the image.

use std::cell::RefCell;
use std::sync::atomic::Ordering;

use cezve_core::{Completion, Context, Ref, heap, types};
use cezve_layout::{InitState, Type, TypeFlags};
use cezve_linker::{Class, Method, linker};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Deferral;

/// Compiled code does in a millisecond what takes the interpreter these many steps, so more would not pay.
const APPLICATION_STEPS: u64 = 500_000;
/// The JDK's initialisers are trusted to end, and its call sites need them done.
const SYSTEM_STEPS: u64 = 30_000_000;
/// How much of the image one initialiser of the application may fill.
pub(crate) const APPLICATION_BYTES: usize = 4 << 20;

/// Who allocated a stretch of the build's heap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    System,
    /// The transaction with this number.
    Application(u32),
}

struct Frame {
    class: Option<&'static Class>,
    owner: Owner,
    steps_left: u64,
    allocated: usize,
}

pub(crate) struct Transactions {
    /// The exception that unwinds a transaction, and that no handler sees.
    pub abort: Ref,
    pub is_booting: bool,
    frames: Vec<Frame>,
    /// Where each stretch of the heap starts, in order.
    stretches: Vec<(usize, Owner)>,
    /// Objects below this address are older than the outermost transaction.
    start: usize,
    undo: Vec<(Ref, u64, u64)>,
    /// The classes that the outermost transaction has initialised so far.
    completed: Vec<&'static Class>,
    cause: Option<String>,
    pub deferred: FxHashMap<&'static Class, Deferral>,
    /// Arrays of the application that never change.
    pub constant_arrays: FxHashSet<Ref>,
}

thread_local! {
    static TRANSACTIONS: RefCell<Option<Transactions>> = const { RefCell::new(None) };
}

#[inline]
pub(crate) fn with<T>(act: impl FnOnce(&mut Transactions) -> T) -> T {
    TRANSACTIONS.with_borrow_mut(|state| act(state.as_mut().expect("only the thread that booted runs Java code")))
}

/// A new object, whose address is above all earlier ones.
fn marker() -> Ref {
    heap::new_immortal_object(types::get(cezve_core::program::known().object), cezve_layout::TenantId::NONE)
}

pub(crate) fn start() {
    TRANSACTIONS.set(Some(Transactions {
        abort: marker(),
        is_booting: true,
        frames: Vec::new(),
        stretches: vec![(0, Owner::System)],
        start: 0,
        undo: Vec::new(),
        completed: Vec::new(),
        cause: None,
        deferred: FxHashMap::default(),
        constant_arrays: FxHashSet::default(),
    }));
}

impl Transactions {
    /// Gives up the outermost transaction.
    #[cold]
    pub fn refuse(&mut self, cause: impl Into<String>) -> Ref {
        self.cause.get_or_insert_with(|| cause.into());
        self.abort
    }

    pub fn take_cause(&mut self) -> Option<String> {
        self.cause.take()
    }

    #[inline]
    pub fn owner(&self) -> Owner {
        self.frames.last().map_or(Owner::System, |frame| frame.owner)
    }

    pub fn running_class(&self) -> Option<&'static Class> {
        self.frames.last()?.class
    }

    #[inline]
    pub fn owner_of(&self, object: Ref) -> Owner {
        match self.stretches.last() {
            Some((start, owner)) if object.address() >= *start => *owner,
            _ => self.stretches[self.stretches.partition_point(|(start, _)| *start <= object.address()) - 1].1,
        }
    }

    #[inline]
    pub fn step(&mut self) -> Completion {
        match self.frames.last_mut() {
            Some(Frame { steps_left: 0, .. }) => Err(self.refuse("it runs for too long")),
            Some(frame) if !self.is_booting => {
                frame.steps_left -= 1;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Whether a write to this object would outlive a rollback. The class linker's objects always do.
    #[inline]
    pub fn must_log(&self, object: Ref) -> bool {
        !self.is_booting && (object.address() < self.start || object.type_id() == cezve_core::program::known().class)
    }

    /// Remembers the word that has this byte in it.
    pub fn log(&mut self, object: Ref, offset: u64) {
        let offset = offset & !7;
        self.undo.push((object, offset, object.get::<i64>(offset) as u64));
    }

    fn switch_to(&mut self, owner: Owner) -> usize {
        let now = marker().address();
        if let (Some(frame), Some((start, _))) = (self.frames.last_mut(), self.stretches.last()) {
            frame.allocated += now - start;
        }
        self.stretches.push((now, owner));
        now
    }

    fn begin(&mut self, class: Option<&'static Class>, is_system: bool) {
        let owner = if is_system { Owner::System } else { Owner::Application(self.stretches.len() as u32) };
        let now = self.switch_to(owner);
        if self.frames.is_empty() && !self.is_booting {
            self.start = now;
        }
        let steps_left = if is_system { SYSTEM_STEPS } else { APPLICATION_STEPS };
        self.frames.push(Frame { class, owner, steps_left, allocated: 0 });
    }

    fn end<T>(&mut self, outcome: Completion<T>) -> Completion<T> {
        let outer = self.frames.iter().nth_back(1).map_or(Owner::System, |frame| frame.owner);
        self.switch_to(outer);
        let frame = self.frames.pop().expect("a transaction is open");
        match outcome {
            Err(exception) if exception != self.abort && !self.is_booting => {
                Err(self.refuse(format!("it throws {}", Class::of_object(exception))))
            }
            Ok(_) if self.cause.is_some() => Err(self.abort),
            Ok(_) if frame.owner != Owner::System && frame.allocated > APPLICATION_BYTES => {
                Err(self.refuse("it allocates too much"))
            }
            outcome => outcome,
        }
    }

    /// A class that is being initialised is asked for again. Where two initialisers need each other, what they compute
    /// can depend on which of them a run starts with.
    fn check_cycle(&mut self, class: &'static Class) -> Completion {
        let first = self.frames.iter().position(|frame| frame.class == Some(class)).unwrap_or(self.frames.len());
        let cycle = self.frames[first..].iter().filter_map(|frame| frame.class);
        let own = cycle.filter(|class| !class.is_system() && class.initialiser().is_some());
        if own.count() > 1 {
            Err(self.refuse(format!("it is in a cycle with the initialiser of {class}")))
        } else {
            Ok(())
        }
    }

    /// Settles the outermost transaction, and gives the classes that it had initialised if it is undone.
    fn conclude(&mut self, succeeded: bool) -> Vec<&'static Class> {
        let (undo, completed) = (std::mem::take(&mut self.undo), std::mem::take(&mut self.completed));
        self.cause = None;
        if succeeded {
            return Vec::new();
        }
        for (object, offset, word) in undo.into_iter().rev() {
            object.set(offset, word as i64);
        }
        completed.iter().for_each(|class| set_state(class, InitState::Uninitialised));
        completed
    }
}

fn set_state(class: &Class, state: InitState) {
    class.ty.state.store(state as u8, Ordering::Release);
}

/// The initialisation protocol of the build, which has one thread.
pub(crate) fn initialise(context: &Context, ty: &'static Type) -> Completion {
    let class = Class::of(ty);
    if class.is_initialised() {
        return Ok(());
    }
    if ty.state.load(Ordering::Acquire) == InitState::Running as u8 {
        return with(|state| state.check_cycle(class));
    }
    if with(|state| state.deferred.contains_key(class)) {
        return Err(with(|state| state.refuse(format!("it needs {class}, which is initialised at run time"))));
    }
    with(|state| state.begin(Some(class), class.is_system()));
    set_state(class, InitState::Running);
    let outcome = run_initialisers(context, class);
    with(|state| {
        let outcome = state.end(outcome);
        if outcome.is_ok() {
            set_state(class, InitState::Initialised);
            state.completed.push(class);
        } else {
            set_state(class, InitState::Uninitialised);
            let cause = state.cause.clone().unwrap_or_default();
            state.deferred.insert(class, Deferral { cause });
            if !state.is_booting {
                state.cause = Some(format!("it needs {class}, which is initialised at run time"));
            }
        }
        outcome
    })
}

fn run_initialisers(context: &Context, class: &'static Class) -> Completion {
    if !class.is_interface() {
        let with_defaults =
            class.all_interfaces().filter(|interface| interface.ty.flags.contains(TypeFlags::HAS_DEFAULTS));
        class.superclass.into_iter().chain(with_defaults).try_for_each(|parent| parent.initialise(context))?;
    }
    linker().run_initialiser(context, class)
}

/// Runs `body` as the outermost transaction.
pub(crate) fn outermost<T>(context: &Context, body: impl FnOnce() -> Completion<T>) -> Option<T> {
    let outcome = body().ok();
    conclude(context, outcome.is_some());
    outcome
}

fn conclude(context: &Context, succeeded: bool) {
    // The run will need these too. On their own they may well succeed, and then no later failure undoes them again.
    // The last to end was the first to start, so each cycle is entered where it was before.
    for class in with(|state| state.conclude(succeeded)).into_iter().rev() {
        conclude(context, class.initialise(context).is_ok());
    }
}

/// Runs a call as a transaction of its own.
pub(crate) fn call(context: &Context, method: &'static Method, arguments: &[u64]) -> Completion<u64> {
    with(|state| state.begin(None, method.class.is_system()));
    let outcome = method.call(context, arguments);
    with(|state| state.end(outcome))
}

pub(crate) fn finish_boot() {
    with(|state| {
        state.conclude(true);
        state.is_booting = false;
    });
}
