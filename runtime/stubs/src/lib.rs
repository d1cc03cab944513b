//! The routines that compiled code calls outside the C calling convention.
//!
//! They save the registers that a helper would destroy, so that a rare call costs the code around it nothing. Each makes
//! a frame, so stack traces pass through it and the collector finds the references that it saved.

mod arch;
