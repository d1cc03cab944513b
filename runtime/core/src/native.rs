//! Java's calling convention from Rust, and the macro that declares natives.

use crate::Ref;

/// How a piece of Java code ended: with a value, or with an exception.
pub type Completion<T = ()> = Result<T, Ref>;

/// The two registers that a Java method returns.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Returned {
    pub value: u64,
    pub exception: Option<Ref>,
}

impl<T: Word> From<Completion<T>> for Returned {
    #[inline]
    fn from(completion: Completion<T>) -> Self {
        match completion {
            Ok(value) => Returned { value: value.to_word(), exception: None },
            Err(exception) => Returned { value: 0, exception: Some(exception) },
        }
    }
}

impl Returned {
    #[inline]
    pub fn completion(self) -> Completion<u64> {
        self.exception.map_or(Ok(self.value), Err)
    }
}

/// A value that travels in one integer register.
pub trait Word: Copy {
    /// # Safety
    /// The word holds a value of this type.
    unsafe fn from_word(word: u64) -> Self;
    fn to_word(self) -> u64;
}

macro_rules! words {
    ($($type:ty: |$word:ident| $from:expr, |$value:ident| $to:expr;)*) => {$(
        impl Word for $type {
            #[inline(always)]
            unsafe fn from_word($word: u64) -> Self {
                $from
            }

            #[inline(always)]
            fn to_word(self) -> u64 {
                let $value = self;
                $to
            }
        }
    )*};
}

words! {
    (): |_word| (), |_value| 0;
    bool: |word| word as u8 != 0, |value| value.into();
    i8: |word| word as i8, |value| value as u64;
    u16: |word| word as u16, |value| value.into();
    i16: |word| word as i16, |value| value as u64;
    i32: |word| word as i32, |value| value as u64;
    i64: |word| word as i64, |value| value as u64;
    u64: |word| word, |value| value;
    f32: |word| f32::from_bits(word as u32), |value| value.to_bits().into();
    f64: |word| f64::from_bits(word), |value| value.to_bits();
    // SAFETY: the caller promises a reference.
    Option<Ref>: |word| unsafe { Ref::from_address(word as usize) }, |value| value.map_or(0, Word::to_word);
    // SAFETY: the caller promises an object.
    Ref: |word| unsafe { Ref::from_address(word as usize).unwrap_unchecked() }, |value| value.address() as u64;
}

/// What a native depends on, which decides when it may run and what the executable must carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// Only its arguments, so it may run at build time. It reads the arrays that it is given.
    Nothing,
    /// Like `Nothing`, but it may also write the last of those arrays.
    Arrays,
    /// The running process or the machine. An initialiser that calls it is left to run time.
    Environment,
    /// The class linker, so an executable that can call it is open. It may run at build time.
    Linker,
    /// Both the class linker and the running process.
    LinkerAndEnvironment,
}

/// A `native` method that is implemented in Rust. Methods are not overloaded here: class and name identify one.
pub struct Native {
    /// What compiled code links against.
    pub symbol: &'static str,
    pub needs: Needs,
    pub code: *const (),
}

// SAFETY: the pointer is the address of a function.
unsafe impl Sync for Native {}

/// The symbol of the native `name` of a class in the package `cezve.runtime`.
pub fn symbol(simple_class_name: &str, name: &str) -> String {
    format!("cezve_{simple_class_name}_{name}")
}

/// Implements the static `native` methods of one class in the package `cezve.runtime`, and lists them in a constant.
///
/// ```ignore
/// natives! {
///     pub const NATIVES for Clock;
///
///     #[Environment]
///     fn nanoTime(context, clock: i32) -> i64 { Ok(now(clock)) }
/// }
/// ```
///
/// A parameter of type `Ref` must not be null, which the Java caller sees to.
#[macro_export]
macro_rules! natives {
    ($visibility:vis const $table:ident for $class:ident;
     $(#[$needs:ident]
       fn $name:ident($context:pat_param $(, $parameter:ident: $type:ty)* $(,)?) $(-> $result:ty)? $body:block)*) => {
        $(
            #[allow(non_snake_case, clippy::too_many_arguments)]
            #[unsafe(export_name = concat!("cezve_", stringify!($class), "_", stringify!($name)))]
            unsafe extern "C" fn $name(context: &$crate::Context $(, $parameter: u64)*) -> $crate::Returned {
                #[inline(always)]
                fn body($context: &$crate::Context $(, $parameter: $type)*) -> $crate::Completion$(<$result>)? $body
                // SAFETY: the Java declaration has the same parameter types.
                $(let $parameter = unsafe { <$type as $crate::Word>::from_word($parameter) };)*
                body(context $(, $parameter)*).into()
            }
        )*

        $visibility const $table: &[$crate::Native] = &[$($crate::Native {
            symbol: concat!("cezve_", stringify!($class), "_", stringify!($name)),
            needs: $crate::native::Needs::$needs,
            code: $name as *const (),
        }),*];
    };
}
