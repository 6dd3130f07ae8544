// sizes/sha256.c, line by line. Noir's + fails on overflow, so a sum is taken in the field and cut
// once.
mod constants;
use constants::K;

fn rotate_right(x: u32, n: u32) -> u32 {
    (x >> n) | (x << (32 - n))
}

fn choice(x: u32, y: u32, z: u32) -> Field {
    ((x & y) ^ (!x & z)) as Field
}

fn majority(x: u32, y: u32, z: u32) -> Field {
    ((x & y) ^ (x & z) ^ (y & z)) as Field
}

fn big_sigma0(x: u32) -> Field {
    (rotate_right(x, 2) ^ rotate_right(x, 13) ^ rotate_right(x, 22)) as Field
}

fn big_sigma1(x: u32) -> Field {
    (rotate_right(x, 6) ^ rotate_right(x, 11) ^ rotate_right(x, 25)) as Field
}

fn small_sigma0(x: u32) -> Field {
    (rotate_right(x, 7) ^ rotate_right(x, 18) ^ (x >> 3)) as Field
}

fn small_sigma1(x: u32) -> Field {
    (rotate_right(x, 17) ^ rotate_right(x, 19) ^ (x >> 10)) as Field
}

fn main(state: [u32; 8], block: [u32; 16]) -> pub [u32; 8] {
    let mut w = [0; 64];
    for t in 0..16 {
        w[t] = block[t];
    }
    for t in 16..64 {
        let sigmas = small_sigma1(w[t - 2]) + small_sigma0(w[t - 15]);
        w[t] = (sigmas + w[t - 7] as Field + w[t - 16] as Field) as u32;
    }

    let mut v = state;
    for t in 0..64 {
        let (a, b, c, d, e, f, g, h) = (v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]);
        let t1 = h as Field + big_sigma1(e) + choice(e, f, g) + K[t] + w[t] as Field;
        let t2 = big_sigma0(a) + majority(a, b, c);
        v = [(t1 + t2) as u32, a, b, c, (d as Field + t1) as u32, e, f, g];
    }

    for i in 0..8 {
        v[i] = (state[i] as Field + v[i] as Field) as u32;
    }
    v
}
