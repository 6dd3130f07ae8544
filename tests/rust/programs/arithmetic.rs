//! Integers and floats. Each circuit panics on some inputs, or on none, as its native build does.

#[circuit]
fn checked(#[private_input] x: &[u32; 8]) -> u64 {
    let product = (x[0] as u16) * (x[1] as u16 & 0x1ff);
    let difference = x[2] / 2 + 9 - (x[3] >> 28);
    u64::from(product) + u64::from(difference) + u64::from(x[4] << (x[5] % 34))
}

#[circuit]
fn with_sign(#[private_input] x: &[u32; 8]) -> u64 {
    let (a, b) = (x[0] as i8, x[1] as i8);
    let mixed = i64::from(a / b) + i64::from(a.rem_euclid(b)) * 256 + i64::from(-(x[2] as i8));
    (mixed ^ i64::from((x[3] as i32).abs() >> 7) ^ i64::from((x[4] as i16).signum())) as u64
}

#[circuit]
fn wrapping(#[private_input] x: &[u32; 8]) -> u64 {
    let (sum, carry) = x[0].overflowing_add(x[1]);
    let parts = [
        sum.wrapping_mul(x[2]).rotate_left(x[3]),
        x[4].saturating_sub(x[5]).wrapping_shl(x[6]),
        x[0].checked_mul(x[7] & 3).unwrap_or(5),
        x[1].abs_diff(x[2]).swap_bytes(),
        (x[3] as i32).saturating_add(x[4] as i32) as u32,
        x[5].clamp(10, 1000) + x[6].min(7) + u32::from(carry),
    ];
    parts.iter().fold(0, |all, &part| all.rotate_left(9) ^ u64::from(part))
}

#[circuit]
fn bits(#[private_input] x: &[u32; 8]) -> u64 {
    let counts = x[0].leading_zeros() + 33 * x[1].trailing_zeros() + 1089 * x[2].count_ones();
    let logarithms = x[3].checked_ilog2().unwrap_or(40) + 64 * x[4].checked_ilog10().unwrap_or(11);
    let power = (x[5] >> 1).next_power_of_two() ^ x[6].reverse_bits() ^ x[7].isqrt();
    u64::from(counts + (logarithms << 16)) << 32 | u64::from(power)
}

#[circuit]
fn wide(#[private_input] x: &[u32; 8]) -> u64 {
    let [a, b] = [0, 2].map(|i| u64::from(x[i]) << 32 | u64::from(x[i + 1]));
    let product = u128::from(a) * u128::from(b) + u128::from(x[4]);
    (product % 0xffff_ffff_0000_0001) as u64 ^ (product as i128 >> 100) as u64
}

#[circuit]
fn conversions(#[private_input] x: &[u32; 8]) -> u64 {
    let byte = u8::try_from(x[0]).map_or(256, u64::from);
    let letter = char::from_u32(x[1]).map_or(0, |c| c.to_ascii_uppercase().len_utf8() as u64);
    let digit = char::from(x[2] as u8).to_digit(16).map_or(16, u64::from);
    let order = x[3].cmp(&x[4]).then(x[5].cmp(&x[6]).reverse()) as i8 as u64;
    let bytes = u16::from_be_bytes(x[7].to_le_bytes()[1..3].try_into().unwrap());
    byte | letter << 9 | digit << 12 | u64::from(bytes) << 20 | order << 40
}

#[circuit]
fn floats(#[private_input] x: &[u32; 8]) -> u64 {
    let (a, b) = (x[0] as f32 / 7.0, f64::from(x[1] as i32));
    let saturated = u64::from(f32::from_bits(x[2]) as i16 as u16);
    let mixed = (f64::from(a) * b).abs().max(0.5).floor();
    mixed.to_bits() ^ saturated
}

#[circuit]
fn sums(#[private_input] x: &[u32; 8]) -> u64 {
    let total: u32 = x.iter().map(|word| word / 3).sum();
    u64::from(total) + u64::from((x[0] as u8 % 8).pow(3))
}
