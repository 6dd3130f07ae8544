#include "trace/history.h"

#include "support/intern.h"

typedef struct {
    Num index;
    size_t place; // of the last argument that had it
} Latest;

typedef INTERNED(Latest) LatestList;

// An index that is new gets this place.
static Latest *find_latest(LatestList *list, Num index, size_t place) {
    Latest fresh = {index, place};
    return INTERN(list, &fresh, index, index);
}

bool history_count(const NumList *indices, size_t cells, NumList *outputs) {
    size_t first = outputs->count;
    LatestList list = {0};
    bool done = VEC_RESIZE(outputs, first + (cells < indices->count ? cells : indices->count));
    for (size_t i = 0; done && i < indices->count; i++) {
        const Latest *cell = find_latest(&list, indices->items[i], i);
        done = cell != NULL;
        if (done && i >= cells && cell->place < cells) {
            Num *count = &outputs->items[first + cell->place];
            *count = num_small(num_small_value(*count) + 1);
        }
    }
    INTERN_FREE(&list);
    return done;
}

// The age is the number of accesses since the last to the same index, or since the start.
bool history_chain(const NumList *pairs, size_t cells, NumList *outputs) {
    size_t first = outputs->count;
    size_t count = pairs->count / 2;
    LatestList list = {0};
    bool done = VEC_RESIZE(outputs, first + LINK_OUTPUTS * count);
    for (size_t i = 0; done && i < count; i++) {
        Latest *latest = find_latest(&list, pairs->items[2 * i], i);
        done = latest != NULL;
        if (done && i >= cells && latest->place < i) {
            Num *links = outputs->items + first;
            size_t age = latest->place < cells ? i - cells : i - 1 - latest->place;
            links[LINK_OUTPUTS * i + LINK_AGE] = num_small((int64_t)age);
            links[LINK_OUTPUTS * latest->place + LINK_IS_TAKEN] = NUM_ONE;
            links[LINK_OUTPUTS * latest->place + LINK_IS_LOADED] = pairs->items[2 * i + 1];
            latest->place = i;
        }
    }
    INTERN_FREE(&list);
    return done;
}

static int compare_numbers(const void *a, const void *b) {
    return num_compare(*(const Num *)a, *(const Num *)b);
}

bool history_gaps(NumPool *numbers, const NumList *indices, Num first, NumList *outputs) {
    size_t start = outputs->count;
    for (size_t i = 0; i < indices->count; i++) {
        if (!VEC_PUSH(outputs, indices->items[i])) {
            return false;
        }
    }
    if (indices->count) {
        qsort(outputs->items + start, indices->count, sizeof *outputs->items, compare_numbers);
    }
    outputs->count = start;
    for (size_t i = 0; i < indices->count; i++) {
        Num index = outputs->items[start + i];
        if (num_compare(index, first) >= 0) {
            outputs->items[outputs->count++] = num_sub(numbers, index, first);
            first = num_add(numbers, index, NUM_ONE);
        }
    }
    return true;
}
