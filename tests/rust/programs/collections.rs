//! `alloc`'s collections, with contents, lengths and orders that are private.
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, VecDeque};
use std::fmt::Write;

fn digest(words: impl IntoIterator<Item = u32>) -> u64 {
    words.into_iter().fold(1, |all, word| all.rotate_left(7) ^ u64::from(word))
}

#[circuit]
fn filtered(#[private_input] x: &[u32; 8]) -> u64 {
    let odd: Vec<u32> = x.iter().copied().filter(|word| word & 1 == 1).collect();
    digest(odd)
}

#[circuit]
fn edited(#[private_input] x: &[u32; 8]) -> u64 {
    let mut items = x[..4].to_vec();
    items.insert(x[4] as usize % 5, 99);
    if x[5] & 1 == 1 {
        items.remove(x[6] as usize % 6);
    }
    items.retain(|word| word % 3 != 0);
    items.push(x[7]);
    digest(items)
}

#[circuit]
fn sorted(#[private_input] x: &[u32; 8]) -> u64 {
    let (mut stable, mut quick) = (x.to_vec(), *x);
    stable.sort_by_key(|word| word % 4);
    quick.sort_unstable();
    digest(stable.into_iter().chain(quick))
}

#[circuit]
fn tree_map(#[private_input] x: &[u32; 8]) -> u64 {
    let mut counts = BTreeMap::new();
    for word in &x[..5] {
        *counts.entry(*word as u8 % 8).or_insert(0u32) += 1;
    }
    let asked = counts.get(&(x[5] as u8 % 8)).copied().unwrap_or(9);
    digest(counts.iter().map(|(&key, count)| u32::from(key) * 8 + count).chain([asked]))
}

#[circuit]
fn large_tree(#[private_input] x: &[u32; 8]) -> u64 {
    let mut table: BTreeMap<u32, u32> = (0..40).map(|n| (n * 7 % 41, x[n as usize % 8])).collect();
    table.remove(&14);
    let primes = BTreeSet::from([2, 3, 5, 7, 11, 13]);
    let asked = table.get(&(x[0] % 50)).copied().unwrap_or(1);
    digest(table.into_values().chain([asked, u32::from(primes.contains(&(x[1] % 16)))]))
}

#[circuit]
fn queues(#[private_input] x: &[u32; 8]) -> u64 {
    let mut queue = VecDeque::with_capacity(4);
    for &word in &x[..4] {
        if word & 1 == 1 { queue.push_back(word) } else { queue.push_front(word) }
    }
    let mut heap: BinaryHeap<u32> = x[4..].iter().copied().collect();
    digest(queue.into_iter().chain(heap.pop()).chain(heap.pop()))
}

#[circuit]
fn hash_map(#[private_input] x: &[u32; 8]) -> u64 {
    let mut table: HashMap<&str, u32> = ["one", "two", "three"].into_iter().zip(*x).collect();
    *table.entry("two").or_default() ^= x[4];
    digest(["one", "two", "four"].map(|key| table.get(key).copied().unwrap_or(0)))
}

#[circuit]
fn strings(#[private_input] x: &[u32; 8]) -> u64 {
    let mut text: String =
        x[..5].iter().map(|word| char::from(b"ab, 1"[*word as usize % 5])).collect();
    text.push_str("b7");
    let fields = text.split(',').count() as u32;
    let first = text.find('b').unwrap() as u32;
    let marks = u32::from(text.starts_with("a")) + 2 * text.trim().len() as u32;
    digest(text.to_ascii_uppercase().bytes().map(u32::from).chain([fields, first, marks]))
}

#[circuit]
fn unicode(#[private_input] x: &[u32; 8]) -> u64 {
    let bytes = [x[0] as u8 | 0x40, x[1] as u8, x[2] as u8 & 0x7f, b'z'];
    match std::str::from_utf8(&bytes) {
        Ok(text) => digest(text.chars().map(u32::from)),
        Err(error) => error.valid_up_to() as u64,
    }
}

#[circuit]
fn numerals(#[private_input] x: &[u32; 8]) -> u64 {
    let mut text = String::with_capacity(16);
    write!(text, "{}", x[0] as u16).unwrap();
    let back: u32 = text.parse().unwrap();
    let label = format!("{:>4}-{:x}", 17, x[1] as u8);
    digest(text.bytes().chain(label.bytes()).map(u32::from).chain([back]))
}
