//! Enums, traits, closures, iterators and cells.
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Stay,
    Add(u8),
    Scale { by: u16, rounds_up: bool },
    Maybe(Option<bool>),
}

fn step_of(word: u32) -> Step {
    match word % 5 {
        0 => Step::Stay,
        1 | 2 => Step::Add((word >> 8) as u8),
        3 => Step::Scale { by: (word >> 16) as u16, rounds_up: word & 8 != 0 },
        _ => Step::Maybe((word & 16 != 0).then_some(word & 32 != 0)),
    }
}

#[circuit]
fn enums(#[private_input] x: &[u32; 8]) -> u64 {
    let steps = x.map(step_of);
    let total = steps[..4].iter().fold(1u64, |total, step| match *step {
        Step::Stay | Step::Maybe(None) => total,
        Step::Add(amount) => total + u64::from(amount),
        Step::Scale { by, rounds_up } => total * u64::from(by) / 3 + u64::from(rounds_up),
        Step::Maybe(Some(flag)) => total ^ u64::from(flag),
    });
    total ^ u64::from(steps[4] < steps[5]) << 62 ^ u64::from(steps[6] == steps[7]) << 63
}

#[derive(Debug)]
enum Refusal {
    Odd(u32),
    Zero,
}

fn half(word: u32) -> Result<u32, Refusal> {
    match word {
        0 => Err(Refusal::Zero),
        _ if word % 4 == 3 => Err(Refusal::Odd(word)),
        _ => Ok(word / 2),
    }
}

#[circuit]
fn results(#[private_input] x: &[u32; 8]) -> u64 {
    let both = || Ok(half(x[0])? + half(x[1])?);
    let value = both().unwrap_or_else(|refusal| match refusal {
        Refusal::Odd(word) => word,
        Refusal::Zero => 77,
    });
    u64::from(value) + u64::from(half(x[2]).expect("the third is fit"))
}

trait Shape {
    fn area(&self) -> u64;
}

struct Square(u16);
struct Rectangle(u16, u32);

impl Shape for Square {
    fn area(&self) -> u64 {
        u64::from(self.0).pow(2)
    }
}

impl Shape for Rectangle {
    fn area(&self) -> u64 {
        u64::from(self.0) * u64::from(self.1)
    }
}

#[circuit]
fn objects(#[private_input] x: &[u32; 8]) -> u64 {
    let shape = |word: u32| -> Box<dyn Shape> {
        if word & 1 == 0 { Box::new(Square(word as u16)) } else { Box::new(Rectangle(3, word)) }
    };
    let shapes: Vec<_> = x[..3].iter().copied().map(shape).collect();
    let finish: [fn(u64) -> u64; 2] = [|area| area / 2, u64::reverse_bits];
    finish[x[3] as usize % 2](shapes.iter().map(|shape| shape.area()).sum())
}

#[circuit]
fn iterators(#[private_input] x: &[u32; 8]) -> u64 {
    let rises = x.windows(2).filter(|pair| pair[0] < pair[1]).count() as u64;
    let first = x.iter().position(|word| word % 3 == 0).unwrap_or(8) as u64;
    let run = x.iter().rev().take_while(|&&word| word & 1 == 1).count() as u64;
    let (place, _) = x.iter().enumerate().max_by_key(|(_, word)| **word as u8).unwrap();
    let pairs = x.chunks_exact(2).zip(1..).map(|(pair, n)| u64::from(pair[0] ^ pair[1]) * n);
    let late = x.iter().skip_while(|&&word| word > 100).map(|&word| u64::from(word)).sum::<u64>();
    (pairs.sum::<u64>() + late) << 16 | rises | first << 4 | run << 8 | (place as u64) << 12
}

#[circuit]
fn slices(#[private_input] x: &[u32; 8]) -> u64 {
    let mut copy = *x;
    copy.swap(x[0] as usize % 9, 1);
    let (start, end) = (x[1] as usize % 4, 3 + x[2] as usize % 6);
    copy[start..end].reverse();
    let part = &copy[start..end];
    let last = part.last().copied().unwrap_or(1);
    let found = [2, 3, 5, 7, 11, 13].binary_search(&(x[3] % 16)).unwrap_or_else(|at| at + 8);
    part.iter()
        .fold(u64::from(last) + found as u64, |all, &word| all.rotate_left(5) ^ u64::from(word))
}

struct Counted<'a>(&'a Cell<u64>, u64);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() * 10 + self.1);
    }
}

#[circuit]
fn drops(#[private_input] x: &[u32; 8]) -> u64 {
    let order = Cell::new(0);
    {
        let (first, _second) = (Counted(&order, 1), Counted(&order, 2));
        let _third = (x[0] & 1 == 1).then(|| Box::new(Counted(&order, 3)));
        if x[1] & 1 == 1 {
            drop(first);
        }
    }
    order.get()
}

#[circuit]
fn sharing(#[private_input] x: &[u32; 8]) -> u64 {
    static SQUARES: LazyLock<Vec<u32>> = LazyLock::new(|| (0..4).map(|n| n * n).collect());
    thread_local!(static LAST: Cell<u32> = const { Cell::new(0) });
    let shared = Rc::new(RefCell::new(x[0] / 2));
    let other = (x[1] & 1 == 1).then(|| Rc::clone(&shared));
    let held = (x[2] % 4 == 1).then(|| shared.borrow());
    *shared.borrow_mut() += SQUARES[x[3] as usize % 4];
    drop(held);
    let (locked, counter, once) =
        (Arc::new(Mutex::new(x[4] / 2)), AtomicU32::new(1), OnceCell::new());
    *locked.lock().unwrap() += counter.fetch_add(x[5], Ordering::SeqCst);
    LAST.set(*once.get_or_init(|| std::hint::black_box(x[6])));
    let parts = [*shared.borrow(), *locked.lock().unwrap(), counter.into_inner(), LAST.get()];
    parts.map(u64::from).iter().sum::<u64>() << 8
        | (Rc::strong_count(&shared) + other.iter().len()) as u64
}
