// The instructions that a plan runs. file_format.h describes the file that holds them.
//
// Memory is an array of 64-bit words. Each instruction appends its result and reads only earlier
// words, so no instruction names a destination. A value is a slice: a run of bits anywhere in
// memory. So splitting a number costs nothing, and bits stay packed until they are written.
//
// The top's code calls units. An instance of a unit runs in a memory of its own, its frame. Then
// some of those words go to the top as outputs, and those that cells read are kept in a block.
#ifndef ASSIGNER_PLAN_FORMAT_CODE_H
#define ASSIGNER_PLAN_FORMAT_CODE_H

#include <string.h>

#include "circuit/advising.h"
#include "circuit/steps.h"
#include "field/element.h"
#include "field/field.h"
#include "trace/advice.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "plans are run as they are stored");

// Files hold these numbers. After each comes what follows its head.
typedef enum {
    CODE_CONSTANT, // the `size` words of the result
    CODE_INPUT,    // nothing; gives input `index`, which in a unit is an argument
    CODE_FORM,     // FormCounts' terms; gives left * right + rest, modulo 2^(64 * size)
    CODE_BITWISE,  // a Bitwise; gives truth table `count` of word `index` and two others
    CODE_AND,      // two slices
    CODE_IS_ZERO,  // a slice
    CODE_TABLE,    // a slice and a length; gives that entry of the table at word `index`
    CODE_REDUCE,   // nothing; gives the residue of the signed size + 1 words at `index`
    CODE_DOT,      // `count` Products and `size` Addends; gives their sum plus element `index`
    CODE_INVERT,   // `index` Divisors; gives their inverses, in Montgomery form
    CODE_ARGUMENT, // a slice, for advising_add with shift `index`
    CODE_ADVICE,   // nothing; asks for kind `count` with parameter `index`
    CODE_PICK,     // a Pick; gives `count` bits of advice `index`
    CODE_REQUIRE,  // a slice and the number of a message; failure `index` unless the slice is zero
    CODE_CALL,     // a unit's number and `index` calls; gives SPARE_WORDS, then each one's outputs
    CODE_OPERATIONS
} CodeOperation;

typedef struct {
    uint8_t operation;
    uint8_t size; // of the result, in words; but DOT and INVERT give elements
    uint16_t count;
    uint32_t index;
} Head;

// The `index` of a FORM; `count` is for the rest. There is a product if `left` is not 0.
typedef struct {
    uint16_t left;
    uint16_t right;
} FormCounts;

typedef struct {
    uint32_t word;
    uint16_t width;
    uint8_t shift; // below 64
    uint8_t kind;  // for the compiler; 0 in a file
} Slice;

// coefficient * (word << up >> down) * 2^(64 * position). Only a form of several words reads the
// position and the sign.
typedef struct {
    uint32_t word;
    uint8_t up;
    uint8_t down;
    uint8_t position;
    uint8_t is_negative;
    uint64_t coefficient;
} FormTerm;

// The head's `size` is 1, and its `count` holds the table and nothing else. Row a + 2b + 4c of the
// table applies to each bit, after the second and third word are rotated right.
typedef struct {
    uint32_t words[2];
    uint8_t rotations[2];
    uint8_t unused[6];
    uint64_t flips; // then these bits are complemented
} Bitwise;

// A Montgomery product of two elements.
typedef struct {
    uint32_t left;
    uint32_t right;
} Product;

typedef struct {
    uint32_t word;
    uint32_t is_negative;
} Addend;

typedef struct {
    uint32_t word;
    uint32_t is_plain;
} Divisor;

typedef struct {
    uint32_t output;
    uint32_t offset;
} Pick;

// A slice follows for each of the unit's inputs. The calls of one instruction may run at once.
typedef struct {
    uint32_t instance;
    uint32_t first_failure; // is added to the unit's, but for FAILURE_INTERNAL
    uint64_t first_message; // in the message tables, which the unit's numbers of messages index
} CallHead;

enum {
    NO_ADDEND = 0, // as the `index` of a DOT
    MOST_ARGUMENT_SHIFT = 1 << 24,
    SPARE_WORDS = 1 // after the last result: a slice is loaded two words at a time
};

#define WORDS_OF(type) (sizeof(type) / sizeof(uint64_t))

// Code is an array of words, which may not be read through another type.
#define CODE_READER(type, name)                                                                    \
    static inline type name(const uint64_t *at) {                                                  \
        type value;                                                                                \
        memcpy(&value, at, sizeof value);                                                          \
        return value;                                                                              \
    }

CODE_READER(Head, head_at)
CODE_READER(Slice, slice_at)
CODE_READER(FormTerm, term_in)
CODE_READER(Bitwise, bitwise_at)
CODE_READER(Product, product_at)
CODE_READER(Addend, addend_at)
CODE_READER(Divisor, divisor_at)
CODE_READER(Pick, pick_at)
CODE_READER(CallHead, call_at)

static inline FormCounts form_counts(Head head) {
    return (FormCounts){(uint16_t)head.index, (uint16_t)(head.index >> 16)};
}

static inline uint32_t words_for(uint32_t bits) {
    return (bits + 63) / 64;
}

static inline uint64_t slice_address(Slice slice) {
    return (uint64_t)slice.word * 64 + slice.shift;
}

// The 64 bits from a bit's address on.
static inline uint64_t memory_bits(const uint64_t *memory, uint64_t address) {
    const uint64_t *at = memory + address / 64;
    return at[0] >> address % 64 | at[1] << 1 << (63 - address % 64);
}

// For 1 to 64 bits.
static inline uint64_t low_mask(uint32_t bits) {
    return UINT64_MAX >> (-bits & 63);
}

// Writes words_for(width) words.
static inline void slice_load(const uint64_t *memory, Slice slice, uint64_t *words) {
    uint64_t address = slice_address(slice);
    for (int32_t left = slice.width; left > 0; left -= 64, address += 64) {
        *words++ = memory_bits(memory, address) & low_mask(left < 64 ? (uint32_t)left : 64);
    }
}

typedef struct UnitCode UnitCode;

typedef struct {
    const Field *field;
    const uint64_t *words;
    size_t count;
    size_t input_count;
    size_t message_count;
    // Only the top has these.
    UnitCode *units;
    size_t unit_count;
    const uint32_t *message_tables;
    size_t message_tables_size;
    // code_check finds the rest.
    uint64_t result_size; // the words that its instructions give
    uint64_t memory_size; // with SPARE_WORDS, and after the top's with every unit's blocks
    bool has_hints;
} Code;

typedef struct {
    uint32_t skipped;
    uint32_t taken;
} WordRange;

// Some of a frame's words, in order.
typedef struct {
    VEC(WordRange) ranges;
    uint64_t size; // all that are taken; code_check finds it
} Selection;

struct UnitCode {
    Code code;
    uint32_t instance_count;
    Selection outputs;
    Selection kept;
    uint64_t first_block; // in the top's memory; code_check finds it
};

// In words, with the arguments.
static inline uint64_t call_size(const UnitCode *unit) {
    return WORDS_OF(CallHead) + unit->code.input_count;
}

// Whether the code and its units are safe to run on any inputs, and fill all their memory. Running
// out of memory goes to `diag`.
bool code_check(Code *code, Diag *diag);

typedef struct {
    const Num *inputs;
    Advising advising;
    uint64_t *memory;
    // For calls. Each instance has an advisor of its own, which runs these hints.
    HintRunner *run_hint;
    void *hint_context;
    unsigned threads; // 0 for all cores
    bool skips_calls; // and leaves their memory as it was
    // The lowest requirement that failed, or NO_FAILURE.
    uint32_t failure;
    uint32_t message;
} CodeRun;

// Runs checked code to its end, even past a failure. Errors go to the numbers' `diag`.
MUST_USE bool code_run(const Code *code, CodeRun *run);

#endif
