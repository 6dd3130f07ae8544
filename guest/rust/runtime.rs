//! Stand-ins for the functions of the standard library that need an operating system, or that suit
//! no circuit. Each is exported under its original's path, and takes that one's first parameters.
//! `src/front/llvm/rust_stand_ins.c` puts them in place.
#![no_std]

use core::fmt::{self, Arguments, Write};
use core::ptr::null_mut;

unsafe extern "C" {
    fn __assigner_panic(message: *const u8, length: usize) -> !;
    fn __assigner_assert_fail(message: *const u8, length: usize) -> !;
    #[allow(improper_ctypes)]
    fn __assigner_print_by_call(print: extern "C" fn(&Arguments), arguments: &Arguments);
    fn fwrite(bytes: *const u8, size: usize, count: usize, stream: *mut u8) -> usize;
    fn malloc(size: usize) -> *mut u8;
    fn calloc(count: usize, size: usize) -> *mut u8;
    fn realloc(block: *mut u8, size: usize) -> *mut u8;
    fn free(block: *mut u8);
}

macro_rules! stand_ins {
    ($([$($path:expr),+] $parameters:tt -> $result:ty $body:block)*) => {$($(
        const _: () = {
            #[unsafe(export_name = concat!("assigner.", $path))]
            fn stand_in $parameters -> $result $body
        };
    )+)*};
}

/// The message is quoted only if it is a constant, since any other could be private.
fn fail(message: &str) -> ! {
    unsafe { __assigner_panic(message.as_ptr(), message.len()) }
}

/// The same for a panic that states what the program proves, and so may check a hint.
fn refute(message: &str) -> ! {
    unsafe { __assigner_assert_fail(message.as_ptr(), message.len()) }
}

/// The standard library's own calls get the second of each pair. They only keep an operation
/// defined, as the check of an index does.
macro_rules! assertions {
    ($([$($path:literal),+] $parameters:tt $message:block)*) => {stand_ins! {$(
        [$($path),+] $parameters -> ! { refute($message) }
        [$(concat!("incidental.", $path)),+] $parameters -> ! { fail($message) }
    )*}};
}

assertions! {
    ["core::panicking::panic", "core::option::expect_failed", "core::result::unwrap_failed"]
    (message: &str) { message }
    ["core::panicking::panic_fmt"] (arguments: Arguments) { arguments.as_str().unwrap_or("") }
    ["core::panicking::assert_failed_inner", "core::panicking::assert_failed"] () {
        "assertion failed"
    }
    ["core::option::unwrap_failed"] () { "called `Option::unwrap()` on a `None` value" }
    ["std::process::exit", "std::process::abort"] () { "it exits instead of returning" }
    // What else `panic!` comes to, in some edition or release.
    ["core::panicking::panic_display", "core::panicking::unreachable_display",
     "core::panicking::panic_explicit", "std::panicking::begin_panic",
     "std::panicking::panic_with_hook", "std::panicking::rust_panic_with_hook"] () { "" }
}

stand_ins! {
    // For whatever else never returns.
    ["panic"] () -> ! { fail("") }
    ["core::panicking::panic_bounds_check"] () -> ! { fail("index out of bounds") }
    ["core::slice::index::slice_index_fail", "core::slice::index::slice_start_index_len_fail",
     "core::slice::index::slice_end_index_len_fail", "core::slice::index::slice_index_order_fail"]
    () -> ! { fail("range out of bounds") }
    ["core::str::slice_error_fail"] () -> ! { fail("range out of bounds, or inside a character") }
    ["core::cell::panic_already_borrowed", "core::cell::panic_already_mutably_borrowed"] () -> ! {
        fail("already borrowed")
    }
    ["alloc::raw_vec::handle_error", "alloc::raw_vec::capacity_overflow",
     "alloc::alloc::handle_alloc_error"] () -> ! { fail("an allocation is too large") }
}

macro_rules! arithmetic_panics {
    ($($name:literal $attempt:literal)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("assigner.core::panicking::panic_const::panic_const_", $name))]
            fn stand_in() -> ! {
                fail(concat!("attempt to ", $attempt))
            }
        };
    )*};
}

arithmetic_panics! {
    "add_overflow" "add with overflow"
    "sub_overflow" "subtract with overflow"
    "mul_overflow" "multiply with overflow"
    "div_overflow" "divide with overflow"
    "rem_overflow" "calculate the remainder with overflow"
    "neg_overflow" "negate with overflow"
    "shl_overflow" "shift left with overflow"
    "shr_overflow" "shift right with overflow"
    "div_by_zero" "divide by zero"
    "rem_by_zero" "calculate the remainder with a divisor of zero"
}

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        unsafe { fwrite(text.as_ptr(), 1, text.len(), null_mut()) };
        Ok(())
    }
}

extern "C" fn print(arguments: &Arguments) {
    let _ = Console.write_fmt(*arguments);
}

stand_ins! {
    // Formatting too runs outside the circuit, and adds no constraints.
    ["std::io::stdio::_print", "std::io::stdio::_eprint"] (arguments: Arguments) -> () {
        unsafe { __assigner_print_by_call(print, &arguments) }
    }

    // Every allocation is aligned to 4 GB.
    ["__rustc::__rust_alloc"] (size: usize) -> *mut u8 { unsafe { malloc(size) } }
    ["__rustc::__rust_alloc_zeroed"] (size: usize) -> *mut u8 {
        unsafe { calloc(1, size) }
    }
    ["__rustc::__rust_realloc"]
    (block: *mut u8, _old_size: usize, _alignment: usize, size: usize) -> *mut u8 {
        unsafe { realloc(block, size) }
    }
    ["__rustc::__rust_dealloc"] (block: *mut u8) -> () { unsafe { free(block) } }
    ["__rustc::__rust_no_alloc_shim_is_unstable_v2"] () -> () {}

    // The originals read a word at a time, which in a circuit costs more and hides the cursor.
    ["core::slice::memchr::memchr_aligned"] (wanted: u8, text: &[u8]) -> Option<usize> {
        text.iter().position(|&byte| byte == wanted)
    }
    ["core::slice::memchr::memrchr"] (wanted: u8, text: &[u8]) -> Option<usize> {
        text.iter().rposition(|&byte| byte == wanted)
    }
    ["core::str::count::do_count_chars"] (text: &str) -> usize {
        text.bytes().filter(|byte| byte >> 6 != 0b10).count()
    }

    // The only thread never ends, so its variables are never dropped.
    ["std::sys::thread_local::destructors::linux_like::register"] () -> () {}

    // The circuit must be the same each time that it is built.
    ["std::sys::random::linux::hashmap_random_keys"] () -> (u64, u64) { (0, 0) }
}

/// Rust 1.88 reads this before it allocates.
#[unsafe(no_mangle)]
static __rust_no_alloc_shim_is_unstable: u8 = 0;
