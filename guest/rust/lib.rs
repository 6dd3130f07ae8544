//! What a circuit has beyond the standard library: hints, field elements and hashes.
#![no_std]

pub mod fields;
pub mod hashes;
mod hint;

pub use assigner_macros::circuit;
pub use hint::{Guess, hint};
