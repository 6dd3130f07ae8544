// Functions of bits run 64 at a time. An R1CS has a step for each bit of a word's XOR. Those steps
// read the same words at the same distances, so the first makes an instruction, and the others find
// their bits in its result.
#include "plan/compile/compiler.h"

enum { MOST_BITS = 3, ROWS = 1 << MOST_BITS, LARGEST_NUMBER = 1 << 20 };

// By address.
typedef struct {
    Slice items[MOST_BITS];
    uint32_t count;
} Bits;

static bool is_modest(Num number) {
    return num_is_small(number) && labs(num_small_value(number)) <= LARGEST_NUMBER;
}

static uint32_t place_of(const Bits *bits, Slice bit) {
    uint32_t place = 0;
    while (place < bits->count && slice_address(bits->items[place]) < slice_address(bit)) {
        place++;
    }
    return place;
}

static bool gather(const Sum *sum, Bits *bits) {
    enum { MOST_PARTS = 8 };
    if (sum->parts.count > MOST_PARTS) {
        return false;
    }
    for (size_t i = 0; i < sum->parts.count; i++) {
        Slice bit = sum->parts.items[i].slice;
        uint32_t place = place_of(bits, bit);
        if (bit.width != 1 || !is_modest(sum->parts.items[i].coefficient)) {
            return false;
        }
        if (place < bits->count && slice_address(bits->items[place]) == slice_address(bit)) {
            continue;
        }
        if (bits->count == MOST_BITS) {
            return false;
        }
        for (uint32_t k = bits->count++; k > place; k--) {
            bits->items[k] = bits->items[k - 1];
        }
        bits->items[place] = bit;
    }
    return is_modest(sum->constant);
}

static void tabulate_sum(const Sum *sum, const Bits *bits, int64_t values[ROWS]) {
    int64_t slopes[MOST_BITS + 1] = {0};
    for (size_t i = 0; i < sum->parts.count; i++) {
        SumPart part = sum->parts.items[i];
        slopes[place_of(bits, part.slice)] += num_small_value(part.coefficient);
    }
    values[0] = num_small_value(sum->constant);
    for (uint32_t row = 1; row < ROWS; row++) {
        values[row] = values[row & (row - 1)] + slopes[__builtin_ctz(row)];
    }
}

// The formula's least natural residue on each row, or where that is large, a negative number.
static bool tabulate(const Compiler *compiler, Bits *bits, int64_t values[ROWS]) {
    const Formula *formula = &compiler->formula;
    int64_t left[ROWS];
    int64_t right[ROWS];
    if (!gather(&formula->rest, bits) || !gather(&formula->left, bits) ||
        !gather(&formula->right, bits) || !bits->count) {
        return false;
    }
    tabulate_sum(&formula->left, bits, left);
    tabulate_sum(&formula->right, bits, right);
    tabulate_sum(&formula->rest, bits, values);
    for (uint32_t row = 0; row < ROWS; row++) {
        values[row] += left[row] * right[row];
        if (num_is_small(compiler->modulus)) {
            int64_t modulus = num_small_value(compiler->modulus);
            values[row] = (values[row] % modulus + modulus) % modulus;
        }
    }
    return true;
}

// Whether the instruction computes the same, or can be made to, at this bit.
static bool claim(Compiler *compiler, Recent *recent, Head head, Bitwise wanted, uint64_t bit) {
    uint64_t *code = compiler->code.items + recent->start;
    if (!recent->start || memcmp(code, &head, sizeof head) != 0 ||
        memcmp(code + 1, &wanted, offsetof(Bitwise, flips)) != 0) {
        return false;
    }
    Bitwise found = bitwise_at(code + 1);
    if (recent->claimed & bit & (found.flips ^ wanted.flips)) {
        return false;
    }
    found.flips |= wanted.flips;
    memcpy(code + 1, &found, sizeof found);
    recent->claimed |= bit;
    return true;
}

// A table and its complement share an instruction, since an XOR with a constant mixes the two.
static Slice emit_bit(Compiler *compiler, const Bits *bits, uint32_t table) {
    enum { FIRST_BIT = 0xaa, ALL_ROWS = 0xff };
    Slice first = bits->items[0];
    if (table == 0 || table == FIRST_BIT) {
        return table ? first : (Slice){0};
    }
    uint64_t bit = (uint64_t)1 << first.shift;
    Head head = {CODE_BITWISE, 1, (uint16_t)(table & 1 ? table ^ ALL_ROWS : table), first.word};
    Bitwise bitwise = {.flips = table & 1 ? bit : 0};
    uint64_t hash = hash_mix(head.count, head.index);
    for (uint32_t i = 1; i < bits->count; i++) {
        bitwise.words[i - 1] = bits->items[i].word;
        bitwise.rotations[i - 1] = (bits->items[i].shift - first.shift) & 63;
        hash = hash_mix(hash, (uint64_t)bitwise.words[i - 1] * 64 + bitwise.rotations[i - 1]);
    }
    Recent *recent = &compiler->recent[hash_mix(hash, 0) & compiler->recent_mask];
    if (diag_ok(compiler->diag) && !claim(compiler, recent, head, bitwise, bit)) {
        size_t start = emit_head(compiler, head);
        emit_words(compiler, &bitwise, sizeof bitwise);
        *recent = (Recent){.start = start, .word = emit_end(compiler, 1), .claimed = bit};
    }
    return (Slice){recent->word, 1, first.shift, SLICE_NATURAL};
}

bool bitwise_compute(Compiler *compiler, bool is_known_bit, Slice *result) {
    Bits bits = {0};
    int64_t values[ROWS];
    if (!tabulate(compiler, &bits, values)) {
        return false;
    }
    uint32_t table = 0;
    for (uint32_t row = 0; row < ROWS; row++) {
        if (!is_known_bit && values[row] != 0 && values[row] != 1) {
            return false;
        }
        table |= (uint32_t)(values[row] & 1) << row;
    }
    *result = emit_bit(compiler, &bits, table);
    return true;
}

bool bitwise_look_up(Compiler *compiler, uint32_t table, Slice *result) {
    Bits bits = {0};
    int64_t values[ROWS];
    if (!tabulate(compiler, &bits, values)) {
        return false;
    }
    uint32_t composed = 0;
    for (uint32_t row = 0; row < ROWS; row++) {
        if (values[row] < 0) {
            return false;
        }
        composed |= (table >> values[row] % 32 & 1) << row;
    }
    *result = emit_bit(compiler, &bits, composed);
    return true;
}
