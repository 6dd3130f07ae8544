// circomlib's Poseidon, written out: Noir's builtin is Poseidon2, which is another function.
mod constants;
use constants::{ADDENDS, MATRIX};

fn fifth_power(x: Field) -> Field {
    let square = x * x;
    square * square * x
}

fn poseidon(left: Field, right: Field) -> Field {
    let mut state = [0, left, right];
    for round in 0..65 {
        let mut powers = [0; 3];
        for i in 0..3 {
            let sum = state[i] + ADDENDS[round][i];
            powers[i] = if (i == 0) | (round < 4) | (round >= 61) { fifth_power(sum) } else { sum };
        }
        state = MATRIX.map(|row| row[0] * powers[0] + row[1] * powers[1] + row[2] * powers[2]);
    }
    state[0]
}

fn main(mut node: Field, index: u32, siblings: [Field; 32]) -> pub Field {
    let is_right: [bool; 32] = (index as Field).to_le_bits();
    for level in 0..32 {
        let sibling = siblings[level];
        let (left, right) = if is_right[level] { (sibling, node) } else { (node, sibling) };
        node = poseidon(left, right);
    }
    node
}
