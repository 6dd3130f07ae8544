// One loop, pinned by its public count or bounded by the flag.
// PINNED: 0=steps
// RUN: public [5] private [27] => 31
// RUN: public [5] private [6] => 8
// FLAGS: --max-iterations 9
// RUN: public [9] private [27] => 71
// RUN: public [0] private [6] => 6
// RUN: public [10] private [6] => exit 1 at "for (" "more than 9 rounds"
[[circuit]] long collatz(unsigned steps, [[private_input]] long value) {
    for (unsigned i = 0; i < steps; i++) {
        value = value & 1 ? 3 * value + 1 : value >> 1;
    }
    return value;
}
