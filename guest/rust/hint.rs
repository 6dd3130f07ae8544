use core::mem::MaybeUninit;

/// A type that the prover may guess: any bytes can be made a value of it.
///
/// # Safety
/// After `settle`, the place must hold a valid value, whatever bytes it held before.
pub unsafe trait Guess: Copy {
    /// # Safety
    /// All bytes of the place must be initialised.
    unsafe fn settle(_place: *mut Self) {}
}

macro_rules! any_bytes {
    ($($type:ty)*) => {$(unsafe impl Guess for $type {})*};
}

any_bytes!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

unsafe impl Guess for bool {
    unsafe fn settle(place: *mut Self) {
        unsafe { *place.cast::<u8>() &= 1 }
    }
}

unsafe impl<T: Guess, const N: usize> Guess for [T; N] {
    unsafe fn settle(place: *mut Self) {
        for i in 0..N {
            unsafe { T::settle(place.cast::<T>().add(i)) }
        }
    }
}

macro_rules! tuples {
    ($(($($field:tt $type:ident),*))*) => {$(
        unsafe impl<$($type: Guess),*> Guess for ($($type,)*) {
            unsafe fn settle(place: *mut Self) {
                unsafe { $($type::settle(&raw mut (*place).$field);)* }
            }
        }
    )*};
}

tuples!((0 A) (0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D));

#[cfg(assigner)]
use __assigner_hint as run_outside;

#[cfg(assigner)]
unsafe extern "C" {
    fn __assigner_hint(
        function: unsafe extern "C" fn(*const u8, *mut u8),
        input: *const u8,
        output: *mut u8,
        size: usize,
    );
}

#[cfg(not(assigner))]
unsafe fn run_outside(
    function: unsafe extern "C" fn(*const u8, *mut u8),
    input: *const u8,
    output: *mut u8,
    _size: usize,
) {
    unsafe { function(input, output) }
}

/// Runs the closure outside the circuit, on a copy of the memory, where loops cost nothing.
///
/// The prover may return ANY value of the type. Only your assertions tie it to the inputs, so a
/// value that reaches a result and no assertion is refused.
pub fn hint<T: Guess, F: Fn() -> T>(compute: F) -> T {
    unsafe extern "C" fn call<T, F: Fn() -> T>(compute: *const u8, output: *mut u8) {
        unsafe { output.cast::<T>().write((*compute.cast::<F>())()) }
    }

    let mut guess = MaybeUninit::<T>::zeroed();
    let (input, output) = (&raw const compute, guess.as_mut_ptr());
    unsafe {
        run_outside(call::<T, F>, input.cast(), output.cast(), size_of::<T>());
        T::settle(output);
        guess.assume_init()
    }
}
