//! The Java methods that the runtime calls.

macro_rules! upcalls {
    ($($(#[$doc:meta])* $upcall:ident = $class:literal . $name:literal $descriptor:literal $(after $native:literal)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Upcall {
            $($(#[$doc])* $upcall,)*
        }

        impl Upcall {
            pub const ALL: &[Upcall] = &[$(Upcall::$upcall),*];

            /// The class, name and descriptor of the static method.
            pub const fn method(self) -> (&'static str, &'static str, &'static str) {
                match self {
                    $(Upcall::$upcall => ($class, $name, $descriptor),)*
                }
            }

            /// The symbol of the native without which it is never called, if there is one.
            pub fn needed_by(self) -> Option<&'static str> {
                match self {
                    $(Upcall::$upcall => [$($native)?].first().copied(),)*
                }
            }
        }
    };
}

upcalls! {
    /// Runs the program on the main thread.
    Launch = "cezve/runtime/Launcher"."launch" "()V",
    /// Makes the exception for a [`Fault`], from the fault and its details.
    Fault = "cezve/runtime/Faults"."create" "(ILjava/lang/Object;Ljava/lang/Object;II)Ljava/lang/Throwable;",
    /// Runs the current thread, which has just been started.
    RunThread = "cezve/runtime/Threads"."run" "()V" after "cezve_Scheduler_start",
    /// Runs the current thread, which the runtime has started for the `Thread` that one of the next four has made.
    Serve = "cezve/runtime/Threads"."serve" "()V",
    HandleReferences = "cezve/runtime/References"."handler" "()Ljava/lang/Thread;" after "cezve_References_expect",
    /// An instance of a finalizable class calls for it too.
    RunFinalizers = "cezve/runtime/References"."finalizer" "()Ljava/lang/Thread;" after "cezve_Injected_addFinalizer",
    DispatchSignals = "cezve/runtime/Signals"."dispatcher" "()Ljava/lang/Thread;" after "cezve_Signals_handle",
    DumpThreads = "cezve/runtime/Signals"."dumper" "()Ljava/lang/Thread;",
    /// Runs the virtual thread that has just been mounted for the first time.
    RunContinuation = "cezve/runtime/Continuations"."run" "()V" after "cezve_Continuations_create",
}

/// The exceptions that the runtime and compiled code raise. `Faults.java` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Fault {
    NullPointer,
    /// With the index and the length.
    Index,
    DivideByZero,
    /// With the class that was found and the one that was wanted.
    ClassCast,
    /// With the class of the element.
    ArrayStore,
    /// With the length.
    NegativeArraySize,
    OutOfMemory,
    ArrayTooLarge,
    StackOverflow,
    NotOwner,
    /// With the class, and what its initialiser threw.
    InitialiserFailed,
    /// With the class whose initialiser failed earlier.
    Erroneous,
}
