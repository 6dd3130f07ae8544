//! Elements of prime fields. In the circuit's own field a product is one constraint.
//!
//! The arithmetic is that of `guest/builtins/rust_fields.c`.

use core::fmt;
use core::iter::{Product, Sum};
use core::mem::MaybeUninit;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

macro_rules! operators {
    ($field:ident, $name:literal, $($trait:ident $method:ident $assign:ident $assigns:ident,)*) => {$(
        impl $trait for $field {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                unsafe extern "C" {
                    #[link_name = concat!("__assigner_", $name, "_", stringify!($method))]
                    fn operate(result: *mut $field, a: &$field, b: &$field);
                }
                let mut result = MaybeUninit::uninit();
                unsafe {
                    operate(result.as_mut_ptr(), &self, &other);
                    result.assume_init()
                }
            }
        }

        impl $assign for $field {
            fn $assigns(&mut self, other: Self) {
                *self = $trait::$method(*self, other);
            }
        }
    )*};
}

macro_rules! field {
    ($field:ident, $name:literal, $limbs:literal) => {
        /// Always below the modulus. Dividing by zero fails.
        #[derive(Clone, Copy, Default)]
        #[repr(C)]
        pub struct $field([u64; $limbs]);

        impl $field {
            pub const ZERO: Self = Self::small(0);
            pub const ONE: Self = Self::small(1);

            const fn small(value: u64) -> Self {
                let mut limbs = [0; $limbs];
                limbs[0] = value;
                Self(limbs)
            }

            /// The residue of a number whose lowest limb is first.
            pub fn from_limbs(limbs: [u64; $limbs]) -> Self {
                Self(limbs) + Self::ZERO
            }

            /// This costs a constraint for each bit.
            pub fn to_limbs(self) -> [u64; $limbs] {
                self.0
            }

            pub fn pow(self, exponent: u64) -> Self {
                (0..u64::BITS).rev().fold(Self::ONE, |power, bit| {
                    let square = power * power;
                    if exponent >> bit & 1 == 1 { square * self } else { square }
                })
            }
        }

        operators!($field, $name,
            Add add AddAssign add_assign,
            Sub sub SubAssign sub_assign,
            Mul mul MulAssign mul_assign,
            Div div DivAssign div_assign,
        );

        impl Neg for $field {
            type Output = Self;

            fn neg(self) -> Self {
                Self::ZERO - self
            }
        }

        // Comparing the limbs would take the elements apart.
        impl PartialEq for $field {
            fn eq(&self, other: &Self) -> bool {
                unsafe extern "C" {
                    #[link_name = concat!("__assigner_", $name, "_equal")]
                    safe fn equal(a: &$field, b: &$field) -> bool;
                }
                equal(self, other)
            }
        }

        impl Eq for $field {}

        from_unsigned!($field, bool u8 u16 u32 u64 u128);

        impl Sum for $field {
            fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
                items.fold(Self::ZERO, Add::add)
            }
        }

        impl Product for $field {
            fn product<I: Iterator<Item = Self>>(items: I) -> Self {
                items.fold(Self::ONE, Mul::mul)
            }
        }

        impl fmt::Debug for $field {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("0x")?;
                self.0.iter().rev().try_for_each(|limb| write!(formatter, "{limb:016x}"))
            }
        }

        unsafe impl crate::Guess for $field {
            unsafe fn settle(place: *mut Self) {
                unsafe { *place += Self::ZERO }
            }
        }
    };
}

macro_rules! from_unsigned {
    ($field:ident, $($type:ty)*) => {$(
        impl From<$type> for $field {
            fn from(value: $type) -> Self {
                let mut element = Self::ZERO;
                // In one piece, since two limbs would each need a check of their range.
                let low = (&raw mut element).cast::<u128>();
                unsafe { low.write_unaligned(value.into()) };
                element
            }
        }
    )*};
}

field!(PallasBase, "pallas_base", 4);
field!(PallasScalar, "pallas_scalar", 4);
field!(VestaBase, "vesta_base", 4);
field!(VestaScalar, "vesta_scalar", 4);
field!(Curve25519Base, "curve25519_base", 4);
field!(Curve25519Scalar, "curve25519_scalar", 4);
field!(Bls12381Base, "bls12381_base", 6);
field!(Bls12381Scalar, "bls12381_scalar", 4);
field!(Bn254Scalar, "bn254_scalar", 4);
