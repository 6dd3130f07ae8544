#include <assert.h>
#include <assigner/fields.h>
#include <assigner/hint.h>
#include <assigner/poseidon.h>
#include <assigner/sha2.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int16_t low : 5;
    bool is_set;
    _BitInt(70) wide;
} Item;

typedef struct {
    uint8_t digest[32];
    assigner_field_pallas_base ratio;
    assigner_uint256 hash;
    Item item;
    double curves[4];
    int tied[4];
    uint32_t root, untouched, unset;
} Tour;

static uint32_t scribbled;

static void find_root(const uint32_t *square, uint32_t *root) {
    for (*root = 0; *root * *root < *square; ++*root) {
        scribbled++;
    }
    assert(*square != 50);
}

static int by_tens(const void *a, const void *b) {
    return *(const int *)a / 10 - *(const int *)b / 10;
}

// Neither may replace the host's.
int main(void) {
    return 9;
}

long read(void) {
    return 0;
}

[[circuit]] Tour tour(const Item *items, double x, [[private_input]] const char text[4],
                      [[private_input]] assigner_field_pallas_base element,
                      [[private_input]] uint32_t square) {
    uint32_t unset;
    Tour tour = {.item = items[1], .tied = {13, 12, 11, 1}, .unset = unset}; // NOLINT
    assigner_sha256(tour.digest, text, 3);
    tour.ratio = assigner_field_div(assigner_field_pallas_base_of(1), element);
    assigner_poseidon_bn254(&tour.hash, (assigner_uint256[]){1, 2, 3}, 3);
    tour.curves[0] = exp(x);
    tour.curves[1] = lgamma(x);
    tour.curves[2] = modf(x, &tour.curves[3]);
    qsort(tour.tied, 4, sizeof(int), by_tens);
    ASSIGNER_HINT(find_root, &square, &tour.root); // NOLINT(cert-arr39-c)
    assert(tour.root * tour.root == square);
    tour.untouched = scribbled;
    printf("root %u\n", tour.root);
    return tour;
}

int failing([[private_input]] int way, [[private_input]] int a, [[private_input]] int b) {
    int table[4] = {1, 2, 3, 4};
    switch (way) {
    case 0:
        return table[a];
    case 1:
        return a / b;
    case 2:
        return a << b;
    case 3:
        return (signed char)(float)a;
    case 4:
        abort();
    case 5:
        exit(0);
    case 6:
        __builtin_unreachable();
    case 7:
        __builtin_trap();
    default:
        return __builtin_clz((unsigned)a);
    }
}

// NOLINTBEGIN
int surroundings(void) {
    return 4 * (getenv("PATH") != NULL) + 2 * (setlocale(LC_ALL, "C.UTF-8") != NULL) +
           (__builtin_cpu_supports("sse2") != 0);
}

int scoped([[private_input]] int dangles) {
    int sum = 0;
    const int *last = &sum;
    for (int i = 0; i < 3; i++) {
        switch (i) {
            int unreached;
        case 0:
            int passed_over = unreached = 5;
            break;
        default:
            sum += passed_over + unreached;
        }
        int inner[2];
        last = inner;
        sum += last[1];
        inner[1] = 7;
        if (i) {
            goto later;
        }
        int skipped = 5;
    later:
        sum += i ? skipped : 0;
    }
    return dangles ? *last : sum;
}

// Tells how many bytes were not zero, and leaves none that is.
static int soil(void *block, size_t from, size_t to) {
    int count = 0;
    for (volatile char *at = (char *)block + from; at < (char *)block + to; *at++ = 'x') {
        count += *at != 0;
    }
    return count;
}

int recycled(void) {
    int count = 0;
    for (size_t size = 48; size > 40; size--) {
        void *blocks[] = {malloc(size), aligned_alloc(16, 48), reallocarray(NULL, size, 1), NULL};
        count += posix_memalign(&blocks[3], 16, size);
        for (int i = 0; i < 4; i++) {
            count += soil(blocks[i], 0, size);
            void *grown = realloc(realloc(blocks[i], size - 3), 56);
            count += soil(grown, size - 3, 56) + (soil(grown, 0, size - 3) != (int)size - 3);
            free(grown);
        }
        char *text = realloc(strdup("a"), 24);
        count += soil(text, 1, 24);
        free(text);
    }
    return count;
}
// NOLINTEND

int careless(const int *values, [[private_input]] int index) {
    const char *bytes = (const char *)values;
    return values[index] + (index == 1 ? *(const int *)(bytes + 1) : 0);
}

uint32_t first_word(const void *block) {
    return *(const uint32_t *)block;
}

int nowhere(void);

int unlinked(void) {
    return nowhere();
}

const char *pointing(void) {
    return "";
}
