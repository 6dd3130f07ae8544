// Which handler runs, and in which order objects end on the way there.
// RUN: private [0] => 213 50
// RUN: private [1] => 21493 11
// RUN: private [2] => 2143899 112
// RUN: private [3] => 21493 1013
// RUN: private [4] => 213 -4
// RUN: private [5] => 2153 1
// RUN: private [6] => 2153 99
// RUN: private [7] => exit 1 at "throw 7L" "throws"
// RUN: private [8] => exit 1 at "throw 8" "throws"
// RUN: private [9] => exit 1 at "throw; // to nobody" "throws"
struct Results {
    long order;
    long value;
};

static long order;

static void note(int digit) {
    order = order * 10 + digit;
}

struct Local {
    int digit;
    ~Local() {
        note(digit);
    }
};

struct Error {
    int code;
    explicit Error(int code) : code(code) {
    }
    Error(const Error &other) : code(other.code + 100) {
        note(8);
    }
    ~Error() {
        note(9);
    }
};

static void promises();

static void sealed() noexcept {
    promises();
}

static void promises() {
    throw 8;
}

static int checked(int x) {
    if (x == 6) {
        throw 'c';
    }
    return x;
}

static int inner(int x) {
    Local first{1}, second{2};
    switch (x) {
    case 1:
    case 2:
    case 3:
    case 6:
        throw Error(checked(x));
    case 4:
    case 9:
        throw x;
    case 5:
        throw 2.5f;
    case 7:
        throw 7L;
    case 8:
        sealed();
    }
    return 50;
}

// Looks at its caller's exception.
static int classify() {
    try {
        throw;
    } catch (float number) {
        return number == 2.5f;
    } catch (char letter) {
        return letter;
    }
}

static int middle(int x) {
    Local third{3};
    try {
        return inner(x);
    } catch (Error &error) {
        Local fourth{4};
        error.code += 10;
        if (x == 2) {
            throw;
        }
        if (x == 3) {
            throw error.code;
        }
        return error.code;
    } catch (int number) {
        if (number == 9) {
            try {
                throw 9u;
            } catch (unsigned) {
                throw; // to nobody
            }
        }
        return -number;
    } catch (...) {
        note(5);
        throw;
    }
}

[[circuit]] Results run([[private_input]] int x) {
    long value = 0;
    try {
        value = middle(x);
    } catch (Error copy) {
        value = copy.code;
    } catch (int number) {
        value = 1000 + number;
    } catch (float) {
        value = classify();
    } catch (char) {
        value = classify();
    }
    return {order, value};
}
