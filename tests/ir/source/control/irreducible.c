// Loops with several entries: a goto into the body, and Duff's device.
// FLAGS: --max-iterations 6
// RUN: private [0, 7] => 1360 314
// RUN: private [5, 4] => 1404 106
// RUN: private [3, 13] => 3414 48058
// RUN: private [3, 200] => exit 1 "--max-iterations"
typedef struct {
    long values[2];
} Results;

static long enter_midway(unsigned seed) {
    long value = seed;
    int round = 0;
    if (seed & 1) {
        goto middle;
    }
    do {
        value = value * 3 + 1;
    middle:
        value ^= 0x55;
    } while (++round < 4);
    return value;
}

static long duff(long value, unsigned count) {
    unsigned rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0:
        do {
            value = value * 2 + 1;
        case 3:
            value = value * 2 + 2;
        case 2:
            value = value * 2 + 3;
        case 1:
            value = value * 2 + 4;
        } while (--rounds);
    }
    return value;
}

[[circuit]] Results loops([[private_input]] unsigned seed, [[private_input]] unsigned count) {
    return (Results){{enter_midway(seed), duff(seed, count)}};
}
