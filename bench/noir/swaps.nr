fn main(mut memory: [u32; 1024], pairs: [u16; 1000]) -> pub u32 {
    for i in 0..500 {
        let (here, there) = (pairs[2 * i] as u32, pairs[2 * i + 1] as u32);
        let first = memory[here];
        memory[here] = memory[there];
        memory[there] = first;
    }
    memory[pairs[0] as u32]
}
