// A recursion that constants end needs no bound, whatever its other exits; Euclid's needs one.
// RUN: private [48, 18] => exit 3 "recursion.c:" "--max-iterations"
// FLAGS: --max-iterations 8
// RUN: private [48, 18] => 6 2721702152408675777 0
// RUN: private [7, 0] => 7 2187 1
// RUN: private [46368, 28657] => exit 1 "recursion.c:" "more than 8 rounds"
typedef struct {
    long values[3];
} Results;

static unsigned divisor(unsigned a, unsigned b) {
    return b ? divisor(b, a % b) : a;
}

static long power(long base, unsigned exponent, int bits) {
    if (!bits || !exponent) {
        return 1;
    }
    return (exponent & 1 ? base : 1) * power(base * base, exponent >> 1, bits - 1);
}

static bool is_odd(unsigned n);

static bool is_even(unsigned n) {
    return n == 0 || is_odd(n - 1);
}

static bool is_odd(unsigned n) {
    return n != 0 && is_even(n - 1);
}

[[circuit]] Results recurse([[private_input]] unsigned a, [[private_input]] unsigned b) {
    return (Results){{divisor(a, b), power(3, a, 12), is_odd(a % 8)}};
}
