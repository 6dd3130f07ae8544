fn main(state: [u32; 8], block: [u32; 16]) -> pub [u32; 8] {
    std::hash::sha256_compression(block, state)
}
