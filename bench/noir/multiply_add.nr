mod constants;
use constants::STEPS;

fn main(mut x: Field, addend: Field) -> pub Field {
    for _ in 0..STEPS {
        x = x * x + addend;
    }
    x
}
