//! Shows that the prover knows a message with this digest.
//!
//!     assigner -b Cargo.toml -p private.json
use sha2::{Digest, Sha256};

#[circuit]
pub fn digest(#[private_input] message: &[u8]) -> [u8; 32] {
    Sha256::digest(message).into()
}
