//! A thread's `JNIEnv`, and the way from C into Java through it.

use std::cell::{Cell, UnsafeCell};
use std::collections::BTreeMap;
use std::sync::{Mutex, Once};

use cezve_core::{Completion, Context, Ref, heap, lock, options, types};
use cezve_layout::{TenantId, Type};

use crate::frame::NativeFrame;
use crate::functions::{Function, TABLE, Table};
use crate::handle::{Handle, Strength};
use crate::locals::Strays;
use crate::stacks::{Idle, Stack};
use crate::{arch, check};

/// What one thread changes while it is in Java, and the collector reads while it is not.
#[derive(Default)]
pub struct Owned<T>(UnsafeCell<T>);

impl<T> Owned<T> {
    /// `change` neither reaches a safepoint nor uses this value in another way.
    #[inline(always)]
    pub fn with<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: see above.
        change(unsafe { &mut *self.0.get() })
    }

    /// The reference is dropped before the next change.
    #[inline(always)]
    pub fn get(&self) -> &T {
        // SAFETY: see above.
        unsafe { &*self.0.get() }
    }
}

/// One for each system thread that uses JNI. They are reused and never freed.
#[repr(C)]
pub struct Env {
    functions: &'static Table,
    /// That of the Java thread that is running here, which is a virtual one for as long as that is in a native method.
    context: Cell<*const Context>,
    pub current: Cell<*const Stack>,
    pub pending: Cell<Option<Ref>>,
    /// The thread's own stack is its only one, and there is neither a local reference nor an exception. Whatever may
    /// change that clears this, so most native methods have nothing to check when they return.
    pub is_clean: Cell<bool>,
    pub is_checked: bool,
    pub is_attached_by_c: Cell<bool>,
    pub home: Cell<*const Stack>,
    /// Those that are in use, by their bases.
    pub stacks: Owned<BTreeMap<usize, *const Stack>>,
    pub idle: Owned<Idle>,
    pub strays: Owned<Strays>,
    /// The arrays whose elements C code has been given.
    pub critical: Owned<Vec<usize>>,
}

// SAFETY: only the collector looks at another thread's, while that thread is stopped or in C.
unsafe impl Sync for Env {}

static ALL: Mutex<Vec<&'static Env>> = Mutex::new(Vec::new());
static UNUSED: Mutex<Vec<&'static Env>> = Mutex::new(Vec::new());

thread_local! {
    static OWN: Cell<Option<&'static Env>> = const { Cell::new(None) };
}

impl Env {
    fn new() -> &'static Env {
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            heap::add_conservative_roots(|visit| lock(&ALL).iter().for_each(|env| env.scan(visit)));
            cezve_core::thread::on_exit(Env::release);
            if options::get().checks_jni {
                check::report_at_exit();
            }
        });
        let env = Box::leak(Box::new(Env {
            functions: &TABLE,
            context: Cell::new(std::ptr::null()),
            current: Cell::new(std::ptr::null()),
            pending: Cell::new(None),
            is_clean: Cell::new(false),
            is_checked: options::get().checks_jni,
            is_attached_by_c: Cell::new(false),
            home: Cell::new(std::ptr::null()),
            stacks: Owned::default(),
            idle: Owned::default(),
            strays: Owned::default(),
            critical: Owned::default(),
        }));
        lock(&ALL).push(env);
        env
    }

    /// That of this system thread, if it has one.
    pub fn own() -> Option<&'static Env> {
        OWN.get()
    }

    pub fn own_or_new() -> &'static Env {
        OWN.get().unwrap_or_else(|| {
            let unused = lock(&UNUSED).pop();
            let env = unused.unwrap_or_else(Env::new);
            OWN.set(Some(env));
            env
        })
    }

    /// That of the current thread, which is a platform thread and is in Java.
    pub fn of_platform_thread(context: &Context) -> &'static Env {
        let env = Env::own_or_new();
        if context.jni.replace(std::ptr::from_ref(env).cast()).is_null() {
            env.move_in(context, Box::leak(Box::new(Stack::of(context))));
        }
        env
    }

    /// The thread is about to end or to be detached.
    fn release(context: &Context) {
        let Some(env) = OWN.take() else { return };
        if !context.jni.replace(std::ptr::null()).is_null() {
            env.leave_home();
            // SAFETY: `of_platform_thread` has leaked it.
            drop(unsafe { Box::from_raw(env.home.replace(std::ptr::null()).cast_mut()) });
        }
        env.drop_strays();
        env.stacks.with(BTreeMap::clear);
        env.critical.with(Vec::clear);
        env.pending.set(None);
        env.is_attached_by_c.set(false);
        env.context.set(std::ptr::null());
        lock(&UNUSED).push(env);
    }

    fn scan(&self, visit: &mut dyn FnMut(&[usize])) {
        visit(&[Handle::direct(self.pending.get()).0]);
        visit(self.critical.get());
        visit(self.strays.get().entries());
        // SAFETY: a stack is listed for as long as it exists.
        self.stacks.get().values().for_each(|stack| unsafe { &**stack }.scan(visit));
    }

    pub fn context_pointer(&self) -> *const Context {
        self.context.get()
    }

    pub fn set_context(&self, context: *const Context) {
        self.context.set(context);
    }

    #[inline(always)]
    pub fn context(&self) -> &'static Context {
        // SAFETY: C code uses an environment only while its thread is attached.
        unsafe { &*self.context.get() }
    }

    #[inline(always)]
    pub fn current(&self) -> &Stack {
        // SAFETY: a stack exists while it is the current one.
        unsafe { &*self.current.get() }
    }

    pub fn home(&self) -> &Stack {
        // SAFETY: it exists while the thread is attached.
        unsafe { &*self.home.get() }
    }

    /// Serves a JNI function that runs no Java code, makes no local reference and cannot fail.
    #[inline(always)]
    pub fn leaf<T>(&self, function: Function, body: impl FnOnce(&Context) -> T) -> T
    where
        T: Default,
    {
        if self.is_checked {
            return self.enter_slowly(function, |context| Ok(body(context)));
        }
        let context = self.context();
        let left_at = context.enter_java();
        let result = body(context);
        // SAFETY: the stack is as it was when Java code left it.
        unsafe { context.leave_java(left_at) };
        result
    }

    /// Serves a JNI function. If it throws, the exception is left pending and the result is zero.
    #[inline(always)]
    pub fn enter<T: Default>(&self, function: Function, body: impl FnOnce(&Context) -> Completion<T>) -> T {
        if self.is_checked || !self.current().contains(arch::stack_pointer()) {
            return self.enter_slowly(function, body);
        }
        let context = self.context();
        let left_at = context.enter_java();
        let result = self.keep_exception(self.soiling(
            #[inline(always)]
            || {
                run_above_native_frame(
                    context,
                    #[inline(always)]
                    || body(context),
                )
            },
        ));
        // SAFETY: the stack is as it was when Java code left it.
        unsafe { context.leave_java(left_at) };
        result
    }

    /// Runs code that may make local references, before and after the native methods that it calls.
    #[inline(always)]
    pub fn soiling<T>(&self, body: impl FnOnce() -> T) -> T {
        self.is_clean.set(false);
        let result = body();
        self.is_clean.set(false);
        result
    }

    #[inline(always)]
    fn keep_exception<T: Default>(&self, outcome: Completion<T>) -> T {
        outcome.unwrap_or_else(|exception| {
            std::hint::cold_path();
            self.pending.set(Some(exception));
            T::default()
        })
    }

    #[cold]
    #[inline(never)]
    fn enter_slowly<T: Default>(&self, function: Function, body: impl FnOnce(&Context) -> Completion<T>) -> T {
        let (mut body, mut result) = (Some(body), None);
        self.serve(function, &mut |context| result = body.take().map(|body| self.keep_exception(body(context))));
        result.unwrap_or_default()
    }

    fn serve(&self, function: Function, body: &mut dyn FnMut(&Context)) {
        if self.is_checked {
            check::thread(self, function);
        }
        let context = self.context();
        let left_at = self.arrive(context.enter_java(), &mut || {
            let outer = self.is_checked.then(|| check::begin(self, function));
            body(context);
            outer.into_iter().for_each(check::end);
        });
        // SAFETY: the current stack is as it was when Java code left it.
        unsafe { context.leave_java(left_at) };
    }

    /// The stack pointer of the C code that is being served, if it is on a stack of its own.
    #[inline(always)]
    fn stray_place(&self) -> Option<usize> {
        let serves = self.current().serves.get();
        (serves != 0 && NativeFrame::innermost(self.context()).is_none()).then_some(serves)
    }

    /// Where the local references of the native method in progress start.
    #[inline(always)]
    fn mark(&self) -> usize {
        NativeFrame::innermost(self.context()).map_or(0, |frame| frame.mark)
    }

    #[inline]
    pub fn local(&self, object: impl Into<Option<Ref>>) -> Handle {
        let Some(object) = object.into() else { return Handle::NULL };
        let handle =
            if self.is_checked { check::register(object, Strength::Local) } else { Handle::direct(Some(object)) };
        match self.stray_place() {
            None => self.current().locals.with(|locals| locals.add(handle)),
            Some(place) => self.strays.with(|strays| strays.add(handle, place)),
        }
        handle
    }

    /// A `Class` object never moves, and needs a local reference only if its class could be unloaded.
    #[inline]
    pub fn class(&self, ty: &'static Type) -> Handle {
        let mirror = types::mirror(ty);
        if self.is_checked || ty.tenant != TenantId::NONE { self.local(mirror) } else { Handle::direct(Some(mirror)) }
    }

    #[inline]
    pub fn delete_local(&self, handle: Handle) {
        match self.stray_place() {
            None => self.current().locals.with(|locals| locals.delete(handle, self.mark())),
            Some(place) => self.strays.with(|strays| strays.delete(handle, place)),
        }
    }

    pub fn push_frame(&self) {
        match self.stray_place() {
            None => self.current().locals.with(|locals| locals.push_frame()),
            Some(place) => self.strays.with(|strays| strays.push_frame(place)),
        }
    }

    pub fn pop_frame(&self) {
        if let Some(place) = self.stray_place() {
            self.forget(&self.strays.with(|strays| strays.pop_frame(place)));
        } else if let Some(start) = self.current().locals.get().frame_start(self.mark()) {
            self.drop_locals(self.current(), start);
        } else if self.is_checked {
            check::fail("no frame has been pushed");
        }
    }

    #[inline]
    pub fn drop_locals(&self, stack: &Stack, mark: usize) {
        self.forget(&stack.locals.get().entries()[mark..]);
        stack.locals.with(|locals| locals.truncate(mark));
    }

    pub fn drop_strays(&self) {
        self.forget(self.strays.with(std::mem::take).entries());
    }

    #[inline]
    fn forget(&self, entries: &[usize]) {
        if self.is_checked {
            check::forget(entries);
        }
    }
}

/// Runs `body` as if the innermost native method had called it.
#[inline(always)]
pub fn run_above_native_frame<T>(context: &Context, body: impl FnOnce() -> T) -> T {
    let frame_pointer = NativeFrame::innermost(context).map_or(0, |frame| frame.registers.frame_pointer);
    // SAFETY: it is put back below.
    let caller = unsafe { arch::replace_caller(frame_pointer) };
    let result = body();
    // SAFETY: this is the function's own caller.
    unsafe { arch::replace_caller(caller) };
    result
}
