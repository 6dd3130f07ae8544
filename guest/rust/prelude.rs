//! Stands for `core` or `std` in the user's crate, so that `#[circuit]` needs no `use`.
#![no_std]

#[cfg(not(stands_for_std))]
extern crate core as real;
#[cfg(stands_for_std)]
extern crate std as real;

pub use real::*;

pub mod prelude {
    macro_rules! extend {
        ($($edition:ident)*) => {$(
            pub mod $edition {
                pub use assigner_macros::circuit;
                pub use real::prelude::$edition::*;
            }
        )*};
    }

    extend!(v1 rust_2015 rust_2018 rust_2021 rust_2024);
}
