//! The runtime functions that lowered code calls. All follow Java's calling convention.

macro_rules! helpers {
    ($($(#[$doc:meta])* $helper:ident = $symbol:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Helper {
            $($(#[$doc])* $helper,)*
        }

        impl Helper {
            pub const ALL: &[Helper] = &[$(Helper::$helper),*];

            pub const fn symbol(self) -> &'static str {
                match self {
                    $(Helper::$helper => $symbol,)*
                }
            }
        }
    };
}

helpers! {
    /// `()`: the check at a function's entry failed. Takes a safepoint, or throws `StackOverflowError`.
    CheckStack = "cezve_check_stack",
    /// `()`: the check in a loop failed. Never throws.
    Safepoint = "cezve_safepoint",
    /// `(type) -> object`. Also registers a finalizable object.
    NewObject = "cezve_new_object",
    /// `(array type, length) -> array`. Checks the length.
    NewArray = "cezve_new_array",
    /// `(object, address of the slot)`. Never throws and is no safepoint.
    WriteBarrier = "cezve_write_barrier",
    /// `(type)`: initialises a class.
    Initialise = "cezve_initialise",
    /// `(object)`, not null.
    MonitorEnter = "cezve_monitor_enter",
    /// `(object)`, not null.
    MonitorExit = "cezve_monitor_exit",
    /// `(array, value)`, neither null: throws `ArrayStoreException` unless the value fits.
    CheckStore = "cezve_check_store",
    /// `()`. This and the other `Throw` helpers always return an exception.
    ThrowNullPointer = "cezve_throw_null_pointer",
    /// `(index, length)`.
    ThrowIndex = "cezve_throw_index",
    /// `()`.
    ThrowDivideByZero = "cezve_throw_divide_by_zero",
    /// `(object, type)`.
    ThrowClassCast = "cezve_throw_class_cast",
    /// `(key, receiver or null)`: counts an event for the profile. Never throws and is no safepoint.
    Count = "cezve_count",
    /// `()`: zeroes the stack below the caller. Never throws and is no safepoint.
    WipeStack = "cezve_wipe_stack",
    /// `(float, float) -> float`. Never throws.
    FloatRemainder = "cezve_float_remainder",
    /// `(double, double) -> double`. Never throws.
    DoubleRemainder = "cezve_double_remainder",
}
