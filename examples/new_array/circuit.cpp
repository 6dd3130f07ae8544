// Fills an array of `num` copies of 3 * num + 1, then adds them up.
//
// The public input decides the array's size and both loops, so assigner pins it: the circuit is
// for this value of `num` alone. A negative size is refused, as `new` would refuse it.
__attribute__((annotate("circuit"))) int fill_and_sum(int num) {
    int *cells = new int[num];
    for (int i = 0; i < num; i++) {
        cells[i] = 3 * num + 1;
    }
    int sum = 0;
    for (int i = 0; i < num; i++) {
        sum += cells[i];
    }
    delete[] cells;
    return sum;
}
