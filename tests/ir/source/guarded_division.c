// A case in C runs at -O0 and at -O2, and its errors point at the source.
// RUN: private [17, 5] => 3
// RUN: private [17, 0] => 15
// RUN: private [0, 0] => exit 1 at "100 % a" "by zero"
[[circuit]] unsigned divide([[private_input]] unsigned a, [[private_input]] unsigned b) {
    if (b != 0) {
        return a / b;
    }
    return 100 % a;
}
