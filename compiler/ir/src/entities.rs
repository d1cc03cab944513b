//! Typed indices.

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident = $prefix:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);
        cranelift_entity::entity_impl!($name, $prefix);
    )*};
}

entities! {
    Block = "b",
    /// An instruction, and the value that it gives.
    Value = "v",
    /// A place in the source, with the calls that it was inlined through.
    Origin = "at",
    Loop = "loop",
    /// A class, interface, array type or primitive type of the program.
    ClassId = "class",
    MethodId = "method",
    FieldId = "field",
    /// An object that exists at build time.
    ObjectId = "object",
    /// A native function of the runtime, or of the user's C code.
    NativeId = "native",
}
