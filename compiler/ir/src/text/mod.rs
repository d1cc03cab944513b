//! The IR as text. A listing declares what its functions mention, so it is a whole program:
//!
//! ```text
//! open                                        # late classes can exist
//! class Shape interface
//! class Point implements Shape leaf           # also: extends C, abstract, uninitialised, watched, library
//! class [I of int
//! field Point.x int final                     # also: static, volatile, trusted, = CONSTANT
//! object Point Point.x = 3                    # `object0`; also: mirrors C, elements CONSTANT…
//! native self_contained                       # `native0`
//! method Point.twice(Point) -> int {          # also: static, abstract, encouraged, never
//! b0(v0: ref):
//!     v1: int = get_field Point.x v0
//!     v2: int = add v1, 1
//!     return v2
//! }
//! ```
//!
//! A class that is only mentioned extends `Object`. Constants are written where they are used: `1`, `1L`, `1.0F`,
//! `1.0D`, `null`, `object0`. An instruction may end with its origin, innermost first: `at Point.get 7 Main.run 12`.

mod declarations;
mod listing;
mod parse;
mod print;
mod syntax;
mod tokens;

pub use listing::Listing;
pub use print::print;
pub(crate) use print::print_with_note;
pub use tokens::SyntaxError;
