// Every way to leave a block, steered by private values.
// RUN: private [[3, 0, 7, 200, 9, 1], 1] => 1211 -1 28 110
// RUN: private [[100, 2, 2, 5, 255, 4], 6] => 126 21 31 116
// RUN: private [[1, 40, 41, 99, 1, 1], 0] => 923 40 31 110
typedef struct {
    long values[4];
} Results;

static long through_switch(const unsigned char *items) {
    long total = 1;
    for (int i = 0; i < 6; i++) {
        switch (items[i]) {
        case 0:
            continue;
        case 1:
            total *= 3;
            [[fallthrough]];
        case 2:
            total += 10;
            break;
        case 40 ... 99:
            total = -total;
            break;
        case 255:
            return total;
        default:
            total += items[i];
        }
        if (total > 200) {
            break;
        }
    }
    return 1000 + total;
}

static long out_of_two_loops(const unsigned char *items) {
    int i, k;
    for (i = 0; i < 6; i++) {
        for (k = 0; k < i; k++) {
            if (items[i] == items[k]) {
                goto found;
            }
        }
    }
    return -1;
found:
    return 10 * i + k;
}

// -O2 makes this a table.
static long days_in(unsigned month) {
    switch (month) {
    case 1:
        return 28;
    case 3:
    case 5:
    case 8:
    case 10:
        return 30;
    case 0:
    case 2:
    case 4:
    case 6:
    case 7:
    case 9:
    case 11:
        return 31;
    default:
        return 0;
    }
}

static const char *name_of(unsigned day) {
    switch (day) {
    case 0:
        return "Sunday";
    case 1:
        return "Monday";
    case 2:
        return "Tuesday";
    case 3:
        return "Wednesday";
    default:
        return "later";
    }
}

[[circuit]] Results jumps([[private_input]] const unsigned char *items,
                          [[private_input]] unsigned choice) {
    return (Results){
        {through_switch(items), out_of_two_loops(items), days_in(choice), name_of(choice)[2]}};
}
