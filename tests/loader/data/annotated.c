#define CIRCUIT __attribute__((annotate("circuit")))
#define PRIVATE __attribute__((annotate("private_input")))

// The first travels in two registers, and the second in memory.
struct Triple {
    int a, b, c;
};

struct Large {
    long items[5];
};

CIRCUIT long distinct(int scale, PRIVATE short secret, PRIVATE struct Triple triple,
                      PRIVATE _Bool flag, PRIVATE struct Large large, long offset);
long distinct(int scale, short secret, struct Triple triple, _Bool flag, struct Large large,
              long offset) {
    return (long)scale * secret + triple.a + triple.c + flag + large.items[1] + offset;
}

int alike(int first, PRIVATE int second, int third);
int alike(int first, int second, int third) {
    return first * second + third;
}

static short second_of(const short *items) {
    return items[1];
}

int pointers(const struct Triple *triples, const short *shorts, const void *unused, int count);
int pointers(const struct Triple *triples, const short *shorts, const void *unused, int count) {
    (void)unused;
    return triples[count].b + second_of(shorts);
}
