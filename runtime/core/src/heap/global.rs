//! References that outlive a stack frame.

use crate::Ref;

/// Keeps an object alive, and follows it when it moves.
pub struct Global(Ref);

impl Global {
    pub fn new(object: Ref) -> Global {
        Global(object)
    }

    pub fn get(&self) -> Option<Ref> {
        Some(self.0)
    }
}
