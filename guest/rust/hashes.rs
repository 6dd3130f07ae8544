//! The hashes of `guest/hashes`. A length that is not a constant costs as much as the longest
//! message that its range and the allocation allow.

use crate::fields::{Bn254Scalar, PallasBase};

macro_rules! hash_of_bytes {
    ($(#[$doc:meta] $name:ident $size:literal)*) => {$(
        #[$doc]
        pub fn $name(message: &[u8]) -> [u8; $size] {
            unsafe extern "C" {
                #[link_name = concat!("assigner_", stringify!($name))]
                fn hash(digest: *mut u8, message: *const u8, size: usize);
            }
            let mut digest = [0; $size];
            unsafe { hash(digest.as_mut_ptr(), message.as_ptr(), message.len()) };
            digest
        }
    )*};
}

hash_of_bytes! {
    /// SHA-256, of FIPS 180-4.
    sha256 32
    /// SHA-512, of FIPS 180-4.
    sha512 64
    /// Keccak-256, as Ethereum uses it.
    keccak256 32
    /// SHA3-256, of FIPS 202.
    sha3_256 32
}

unsafe extern "C" {
    safe fn assigner_poseidon_pallas_pair(hash: &mut PallasBase, a: &PallasBase, b: &PallasBase);
    fn assigner_poseidon_bn254(hash: &mut Bn254Scalar, inputs: *const Bn254Scalar, count: usize);
}

/// zkLLVM's Poseidon of two elements.
pub fn poseidon_pallas(a: PallasBase, b: PallasBase) -> PallasBase {
    let mut hash = PallasBase::ZERO;
    assigner_poseidon_pallas_pair(&mut hash, &a, &b);
    hash
}

/// circomlib's Poseidon.
pub fn poseidon_bn254<const N: usize>(inputs: [Bn254Scalar; N]) -> Bn254Scalar {
    const { assert!(N >= 1 && N <= 16, "Poseidon takes 1 to 16 elements") };
    let mut hash = Bn254Scalar::ZERO;
    unsafe { assigner_poseidon_bn254(&mut hash, inputs.as_ptr(), N) };
    hash
}
