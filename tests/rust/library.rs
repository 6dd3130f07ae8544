//! Circuits on the crate `assigner`, and others for test_library.py.
use assigner::fields::{Bls12381Base, Bn254Scalar, PallasBase};
use assigner::{hashes, hint};

#[circuit]
fn root(#[private_input] square: u64) -> u32 {
    let root = hint(|| (0..).find(|&n: &u32| u64::from(n + 1).pow(2) > square).unwrap());
    assert!(u64::from(root).pow(2) <= square && square < (u64::from(root) + 1).pow(2));
    root
}

#[circuit]
fn unchecked(#[private_input] square: u64) -> u64 {
    // A check for overflow is no assertion.
    hint(|| square.isqrt()) + 1
}

// Nor is a check or an assumption of the standard library's own.
#[circuit]
fn unchecked_split(#[private_input] at: usize) -> usize {
    [1, 2, 3].split_at(hint(|| at)).1.len()
}

#[circuit]
fn unchecked_clamp(#[private_input] at: u8) -> u8 {
    7.clamp(1, hint(|| at))
}

#[circuit]
fn unchecked_digits(#[private_input] at: u16) -> u8 {
    let mut text = [0; 8];
    let _ = std::io::Write::write_fmt(&mut &mut text[..], format_args!("{}", hint(|| at)));
    text[0]
}

#[circuit]
fn asserted(#[private_input] at: u8) -> [u8; 4] {
    let [a, b, c, d] = [hint(|| at), hint(|| at), hint(|| at), hint(|| at)];
    (a == at).then_some(()).unwrap();
    (b == at).then_some(()).ok_or(b).expect("equal");
    assert_eq!(c, at);
    if d != at {
        panic!("{}", d);
    }
    [a, b, c, d]
}

#[circuit]
fn per_thread(#[private_input] at: u8) -> Option<u8> {
    thread_local!(static STACK: std::cell::RefCell<Vec<u8>> = Default::default());
    STACK.with_borrow_mut(|stack| stack.push(at));
    STACK.take().pop()
}

#[circuit]
fn guesses(#[private_input] x: Bn254Scalar, #[private_input] n: u8) -> (Bn254Scalar, [bool; 2]) {
    let (inverse, bits) = hint(|| (Bn254Scalar::ONE / x, [n & 1 == 1, n & 2 == 2]));
    assert_eq!(inverse * x, Bn254Scalar::ONE);
    assert_eq!(usize::from(bits[0]) + 2 * usize::from(bits[1]), n.into());
    (inverse, bits)
}

#[circuit]
fn horner(#[private_input] coefficients: &[Bn254Scalar], x: Bn254Scalar) -> Bn254Scalar {
    let mut value = Bn254Scalar::ZERO;
    for &coefficient in coefficients {
        value = value * x + coefficient;
    }
    value
}

#[circuit]
fn largest_power(
    #[private_input] x: Bn254Scalar,
    #[private_input] bits: [bool; 16],
) -> Bn254Scalar {
    let mut power = Bn254Scalar::ONE;
    for bit in bits {
        if bit {
            power *= x;
        }
    }
    power
}

#[circuit]
fn foreign(a: Bls12381Base, #[private_input] n: u64) -> ([Bls12381Base; 4], [u64; 6], bool) {
    let b = Bls12381Base::from(n);
    let large = Bls12381Base::from_limbs([u64::MAX; 6]);
    let all = [-a / b, a.pow(5) - large, [a, b].into_iter().sum(), [a, b].into_iter().product()];
    (all, a.to_limbs(), a == b)
}

#[circuit]
fn digests(#[private_input] message: &[u8]) -> ([u8; 32], [u8; 64], [u8; 32], [u8; 32]) {
    let empty = hashes::keccak256(&[]);
    (hashes::sha256(message), hashes::sha512(message), hashes::sha3_256(message), empty)
}

#[circuit]
fn prefix(#[private_input] buffer: [u8; 20], #[private_input] length: usize) -> [u8; 32] {
    hashes::sha256(&buffer[..length])
}

#[circuit]
fn circom_poseidon(#[private_input] inputs: [Bn254Scalar; 2]) -> Bn254Scalar {
    hashes::poseidon_bn254(inputs)
}

#[circuit]
fn pallas_poseidon(#[private_input] a: PallasBase, b: PallasBase) -> PallasBase {
    hashes::poseidon_pallas(a, b)
}

#[circuit]
fn prints(#[private_input] n: u32) -> u32 {
    println!("{n:#06x} {:?} {:.2}", Some([n, 1]), 1.0 / 3.0);
    if n > 9 {
        eprintln!("large: {:?}", Bn254Scalar::from(n));
    }
    n
}

#[circuit]
fn is_silent(#[private_input] n: u32) -> u32 {
    n
}

#[circuit]
fn panics(#[private_input] way: u8, #[private_input] n: usize) -> usize {
    match way {
        0 => panic!("it is {n}"),
        1 => [1, 2, 3][n],
        2 => assert_eq!(n, 5, "not {n}").eq(&()).into(),
        3 => u8::try_from(n).map_err(|_| n).unwrap().into(),
        4 => None.expect(["even", "odd"][n % 2]),
        5 => panic!("a constant"),
        6 => unreachable!(),
        7 => std::process::exit(0),
        8 => "text"[n..].len(),
        9 => std::panic::catch_unwind(|| n - usize::MAX).unwrap_or(0),
        _ => n,
    }
}

#[inline(never)]
fn dangling(n: u32) -> *const u32 {
    let local = [n; 4];
    local.as_ptr()
}

#[circuit]
#[allow(invalid_value)]
fn undefined(#[private_input] way: u8, #[private_input] n: usize) -> u32 {
    let words = [n as u32; 4];
    unsafe {
        match way {
            0 => *words.get_unchecked(n),
            1 => *words.as_ptr().add(n << 62),
            2 => *dangling(7),
            3 => {
                let gone = Box::into_raw(Box::new(7));
                drop(Box::from_raw(gone));
                *gone
            }
            4 => std::hint::unreachable_unchecked(),
            5 => *(if n == 5 { std::ptr::null() } else { words.as_ptr() }),
            6 => std::mem::MaybeUninit::uninit().assume_init(),
            _ => words[0],
        }
    }
}
