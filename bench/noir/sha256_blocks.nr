mod constants;
use constants::{BLOCKS, INITIAL};

fn main(message: [u32; 16 * BLOCKS]) -> pub [u32; 8] {
    let mut state = INITIAL;
    for i in 0..BLOCKS {
        let mut block = [0; 16];
        for t in 0..16 {
            block[t] = message[16 * i + t];
        }
        state = std::hash::sha256_compression(block, state);
    }
    state
}
