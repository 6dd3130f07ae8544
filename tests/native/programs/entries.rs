use assigner::fields::PallasBase;

#[circuit]
fn digest(
    x: PallasBase,
    #[private_input] text: &str,
    #[private_input] bytes: Vec<u8>,
) -> (u8, Option<u8>, PallasBase) {
    let sum = bytes[0] + bytes[1];
    println!("sum {sum}");
    assert!(sum != 7, "unlucky");
    let half = assigner::hint(|| sum / 2);
    assert!(half == sum >> 1);
    let first = assigner::hashes::sha256(text.as_bytes())[0];
    (first, (sum % 2 == 0).then_some(half), x * x)
}
