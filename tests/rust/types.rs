//! Circuits for `test_types.py`. A `weigh` looks at every part of an input, and a `make` builds a
//! result from a number, so a mistake on the way in cannot cancel one on the way out.
use assigner::fields::{Bls12381Base, Bn254Scalar, PallasBase};
use std::cmp::Ordering;
use std::convert::Infallible;
use std::num::{NonZeroI8, NonZeroU128, Wrapping};

pub struct Unit;
pub struct Meters(i16);
pub struct Pair(u8, u32);
#[repr(align(64))]
pub struct Aligned(u8);
#[repr(C, packed)]
pub struct Packed(u8, u32);

/// rustc puts these fields in another order.
pub struct Mixed {
    small: u8,
    wide: i128,
    flag: bool,
    length: Meters,
    nothing: Unit,
    pairs: [Pair; 2],
    one: (i8,),
}

#[derive(Clone, Copy)]
#[repr(i8)]
pub enum Level {
    Low = -3,
    High = 9,
}

pub enum Only {
    Way,
}

pub enum Shape {
    Dot,
    Circle(u8),
    Gone(Infallible),
    Rectangle { width: u8, height: i32 },
    Line(u16, char),
}

/// The tag lies in the bool, with other variants' data on both sides of it.
pub enum Niche {
    Full(u8, bool, u8),
    Part(u8),
    Empty,
}

#[circuit]
fn weigh_struct(#[private_input] m: &Mixed, aligned: Box<Aligned>, packed: Packed) -> [i128; 12] {
    let Unit = m.nothing;
    assert!((&raw const *aligned).is_aligned());
    let [Pair(a, b), Pair(c, d)] = m.pairs;
    [
        m.small.into(),
        m.wide,
        m.flag.into(),
        m.length.0.into(),
        a.into(),
        b.into(),
        c.into(),
        d.into(),
        m.one.0.into(),
        aligned.0.into(),
        packed.0.into(),
        packed.1.into(),
    ]
}

#[circuit]
fn make_struct(n: u8) -> (Only, Mixed, Wrapping<i8>, f32, Ordering, &'static i8) {
    let mixed = Mixed {
        small: n,
        wide: i128::MIN + i128::from(n),
        flag: n == 1,
        length: Meters(-i16::from(n)),
        nothing: Unit,
        pairs: [Pair(2, 3), Pair(4, u32::MAX)],
        one: (-5,),
    };
    (Only::Way, mixed, Wrapping(-6), 0.5, n.cmp(&2), &-7)
}

#[circuit]
fn weigh_enums(
    #[private_input] shape: Shape,
    niches: [Niche; 3],
    level: Option<Level>,
) -> [i32; 5] {
    let [a, b, c] = niches.map(|niche| match niche {
        Niche::Full(a, flag, b) => i32::from(a) * 1000 + i32::from(flag) * 100 + i32::from(b),
        Niche::Part(a) => -i32::from(a),
        Niche::Empty => 7,
    });
    let shape = match shape {
        Shape::Dot => 1,
        Shape::Circle(radius) => 100 + i32::from(radius),
        Shape::Rectangle { width, height } => i32::from(width) * 1000 + height,
        Shape::Line(length, letter) => i32::from(length) - letter as i32,
    };
    [shape, a, b, c, level.map_or(0, |level| level as i32)]
}

#[circuit]
fn make_enums(#[private_input] n: u8) -> (Shape, Niche, Result<Level, ()>, Option<Option<bool>>) {
    match n {
        0 => (Shape::Dot, Niche::Empty, Err(()), None),
        1 => (Shape::Circle(n), Niche::Part(2), Ok(Level::Low), Some(None)),
        2 => (Shape::Line(3, '🦀'), Niche::Full(4, true, 5), Ok(Level::High), Some(Some(true))),
        _ => (
            Shape::Rectangle { width: n, height: -1 },
            Niche::Full(n, false, 0),
            Err(()),
            Some(Some(false)),
        ),
    }
}

#[circuit]
fn options(
    letter: Option<char>,
    count: Option<NonZeroU128>,
    small: NonZeroI8,
    boxed: Option<Box<i16>>,
    borrowed: Option<&Option<u128>>,
) -> (Option<u32>, Option<NonZeroU128>, i8, Option<Box<i32>>, u128) {
    (
        letter.map(u32::from),
        count.and_then(|count| NonZeroU128::new(count.get() - 1)),
        small.get(),
        boxed.map(|value| Box::new(i32::from(*value) * 2)),
        borrowed.map_or(1, |inner| inner.unwrap_or(2)),
    )
}

/// The secret stays in the bytes of the variant that is overwritten, and in padding.
#[circuit]
fn overwritten(#[private_input] secret: u64, keep: bool) -> (Result<u8, u64>, Pair) {
    let mut outcome = std::hint::black_box(Err(secret));
    if !keep {
        outcome = Ok(1);
    }
    let mut pair = std::mem::MaybeUninit::<Pair>::uninit();
    unsafe {
        pair.as_mut_ptr().cast::<u64>().write_unaligned(secret);
        (*pair.as_mut_ptr()).0 = 2;
        (*pair.as_mut_ptr()).1 = 3;
        (outcome, pair.assume_init())
    }
}

#[circuit]
fn slices(
    #[private_input] text: &str,
    bytes: &[u8],
    levels: &mut [Option<Level>],
    name: &str,
) -> [i32; 6] {
    levels.reverse();
    let weigh = |level: &Option<Level>| level.map_or(0, |level| level as i32);
    let last = |bytes: &[u8]| bytes.last().map_or(-1, |&byte| byte.into());
    [
        text.len() as i32,
        last(text.as_bytes()),
        bytes.len() as i32,
        last(bytes),
        levels.first().map_or(-1, weigh),
        name.len() as i32,
    ]
}

#[circuit]
fn owned(
    #[private_input] mut numbers: Vec<u16>,
    mut text: String,
    boxed: Box<[Option<u8>]>,
    empty: &Vec<Pair>,
) -> (usize, u16, usize, Option<u8>, usize) {
    numbers.push(1);
    text.push('é');
    (numbers.len(), numbers[1], text.len(), boxed[1], empty.len())
}

#[circuit]
fn fields(
    a: PallasBase,
    #[private_input] b: [Bn254Scalar; 2],
    c: &Bls12381Base,
) -> (PallasBase, Option<Bn254Scalar>, [u64; 6]) {
    (a + PallasBase::ONE, Some(b[1]), c.to_limbs())
}

#[circuit]
fn nothing(_: (), _: Only) {}

#[repr(u32)]
pub enum Tagged {
    Far(u8) = 70000,
    Near { at: i16 } = 3,
}

#[repr(i64)]
pub enum Extreme {
    Least = i64::MIN,
    Last = -1,
}

#[circuit]
fn discriminants(tagged: Tagged, extreme: Extreme) -> (Tagged, Extreme, i64) {
    match tagged {
        Tagged::Far(at) => (Tagged::Near { at: at.into() }, Extreme::Least, extreme as i64),
        Tagged::Near { at } => (Tagged::Far(at as u8), Extreme::Last, extreme as i64),
    }
}
