//! The types of `src/halo2/bridge.h`, which describes them.
//!
//! Only C makes these values. It keeps what they point to valid and unchanged during a call, and no
//! reference to one outlives the call.
#![allow(dead_code, reason = "C constructs the variants")]

use std::ffi::{c_uint, c_void};

pub type Element = [u64; 4];
pub type Columns = List<List<Element>>;

#[repr(C)]
#[derive(Clone, Copy)]
pub enum FieldName {
    Pallas,
    Vesta,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Advice,
    Instance,
    Fixed,
    Scalar,
    Negated,
    Sum,
    Product,
    Scaled,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub left: u32,
    pub right: u32,
    pub rotation: i32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Cell {
    pub kind: Kind,
    pub column: u32,
    pub row: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Lookup {
    pub argument: u32,
    pub input: u32,
    pub fixed: u32,
}

#[repr(C)]
pub struct List<T> {
    items: *const T,
    count: usize,
}

// SAFETY: a list is a shared slice.
unsafe impl<T: Sync> Sync for List<T> {}

impl<T> std::ops::Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        if self.count == 0 {
            return &[];
        }
        // SAFETY: see the top of this file.
        unsafe { std::slice::from_raw_parts(self.items, self.count) }
    }
}

#[repr(C)]
pub struct Circuit {
    pub field: FieldName,
    pub height_bits: u32,
    pub usable_rows: u32,
    pub degree: u32,
    pub depth: u32,
    pub advice_columns: u32,
    pub instance_columns: u32,
    pub scalars: List<Element>,
    pub nodes: List<Node>,
    pub constraints: List<u32>,
    pub lookups: List<Lookup>,
    pub copies: List<[Cell; 2]>,
    pub fixed: Columns,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum Status {
    Done,
    False,
    BadParameters,
    Broken,
}

#[repr(C)]
pub struct Call {
    pub threads: c_uint,
    output: *mut c_void,
    append: unsafe extern "C" fn(*mut c_void, *const u8, usize),
    pub start_thread: extern "C" fn(),
}

impl Call {
    pub fn append(&self, bytes: &[u8]) {
        // SAFETY: C gave the function together with its first argument.
        unsafe { (self.append)(self.output, bytes.as_ptr(), bytes.len()) }
    }
}
