// A network of n items is a layer of switches on the pairs, an upper network on the first of each
// pair, a lower one on the second and on an odd last item, and a second layer on the pairs of
// outputs. The last output always comes from the lower network, which saves a switch for even n.
#include "trace/waksman.h"

static void apply(Num *items, Num *scratch, size_t count, WaksmanSwitch *visit, void *context) {
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    scratch[count - 1] = items[count - 1];
    for (size_t i = 0; i < half; i++) {
        visit(context, &items[2 * i], &items[2 * i + 1]);
        scratch[i] = items[2 * i];
        scratch[half + i] = items[2 * i + 1];
    }
    apply(scratch, items, half, visit, context);
    apply(scratch + half, items, count - half, visit, context);
    items[count - 1] = scratch[count - 1];
    for (size_t i = 0; i < half; i++) {
        items[2 * i] = scratch[i];
        items[2 * i + 1] = scratch[half + i];
        if (2 * i + 2 < count) {
            visit(context, &items[2 * i], &items[2 * i + 1]);
        }
    }
}

bool waksman_apply(Num *items, size_t count, WaksmanSwitch *visit, void *context) {
    Num *scratch = calloc(count + 1, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    apply(items, scratch, count, visit, context);
    free(scratch);
    return true;
}

typedef enum { SIDE_OPEN, SIDE_UPPER, SIDE_LOWER } Side;

typedef struct {
    size_t target; // the output that this input must reach
    size_t source; // the input that must reach this output
    Side side;     // of this input
} Port;

// The two items of a switch take different sides. Follows that rule from an output that is fed by
// the lower network, until the chain closes or ends at the odd input.
static void assign_sides(Port *ports, size_t count, size_t output) {
    while (output < count && ports[ports[output].source].side == SIDE_OPEN) {
        size_t input = ports[output].source;
        ports[input].side = SIDE_LOWER;
        if ((input ^ 1) >= count) {
            return;
        }
        ports[input ^ 1].side = SIDE_UPPER;
        output = ports[input ^ 1].target ^ 1;
    }
}

// The inner networks work in the ports after the first `count`.
static bool route(Port *ports, size_t count, NumList *settings) {
    if (count < 2) {
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        ports[ports[i].target].source = i;
        ports[i].side = SIDE_OPEN;
    }
    for (size_t output = count; output-- > 0;) {
        assign_sides(ports, count, output);
    }
    bool done = true;
    for (size_t i = 0; i + 1 < count; i += 2) {
        done = done && VEC_PUSH(settings, num_small(ports[i].side == SIDE_LOWER));
    }
    for (Side side = SIDE_UPPER; side <= SIDE_LOWER; side++) {
        for (size_t i = 0; i < count; i++) {
            if (ports[i].side == side) {
                ports[count + i / 2].target = ports[i].target / 2;
            }
        }
        done = done && route(ports + count, (count + (side == SIDE_LOWER)) / 2, settings);
    }
    for (size_t i = 0; i + 2 < count; i += 2) {
        done = done && VEC_PUSH(settings, num_small(ports[ports[i].source].side == SIDE_LOWER));
    }
    return done;
}

typedef struct {
    Num key;
    size_t position;
} Keyed;

static int compare_keys(const void *first, const void *second) {
    return num_compare(((const Keyed *)first)->key, ((const Keyed *)second)->key);
}

bool waksman_route(const Num *keys, size_t count, NumList *settings) {
    enum { MAX_LEVELS = 64 }; // each level has half the ports of the one before, rounded up
    Keyed *sorted = calloc(count + 1, sizeof *sorted);
    Port *ports = calloc(2 * count + MAX_LEVELS, sizeof *ports);
    bool done = sorted && ports;
    if (done) {
        for (size_t i = 0; i < count; i++) {
            sorted[i] = (Keyed){keys[i], i};
        }
        qsort(sorted, count, sizeof *sorted, compare_keys);
        for (size_t i = 0; i < count; i++) {
            ports[sorted[i].position].target = i;
        }
        done = route(ports, count, settings);
    }
    free(sorted);
    free(ports);
    return done;
}
