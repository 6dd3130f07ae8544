// Callees that private values choose, from a table, from a struct, and built in.
// RUN: private [0, 17, 5] => 22 22 1
// RUN: private [2, -17, 5] => -3 3 100
// RUN: private [1, 17, 0] => 0 0 10
// RUN: private [2, 17, 0] => exit 1 at "a / b" "division by zero"
// RUN: private [3, 17, 5] => exit 1 "function_pointers.c:"
#include <stdlib.h>

typedef struct {
    long values[3];
} Results;

typedef int Operation(int, int);

static int calls;

static int add(int a, int b) {
    calls += 1;
    return a + b;
}

static int multiply(int a, int b) {
    calls += 10;
    return a * b;
}

static int divide(int a, int b) {
    calls += 100;
    return a / b;
}

static int negate(int a) {
    return -a;
}

struct {
    const char *name;
    Operation *run;
} operations[4] = {{"add", add}, {"multiply", multiply}, {"divide", divide}};

[[circuit]] Results apply([[private_input]] unsigned which, [[private_input]] int a,
                          [[private_input]] int b) {
    int first = operations[which].run(a, b);
    int (*finish)(int) = b ? abs : negate;
    return (Results){{first, finish(first), calls}};
}
