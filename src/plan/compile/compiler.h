// Compiles witness steps to a plan's code, and cells to its runs.
//
// After an error in `diag` the functions do nothing useful, but stay safe to call.
#ifndef ASSIGNER_PLAN_COMPILE_COMPILER_H
#define ASSIGNER_PLAN_COMPILE_COMPILER_H

#include "plan/format/cells.h"

// The `kind` of a slice. Every value in memory is below the modulus, but for a FORM's that only
// REDUCE, IS_ZERO or REQUIRE reads.
typedef enum {
    SLICE_NATURAL, // narrower than the modulus; of width 0, it is zero and in no word
    SLICE_PLAIN,   // an element
    SLICE_MONTGOMERY,
    SLICE_INLINED,   // its one reader expands step `word`, to about `width` parts
    SLICE_INVERTING, // waits for the next INVERT
    SLICE_CALLING    // waits for the next CALL of its unit
} SliceKind;

// A wire is its slice plus the offset.
typedef struct {
    Slice slice;
    Num offset;
} Binding;

typedef struct {
    Slice slice;
    Num coefficient;
} SumPart;

// A linear combination of slices. Numbers are at most half the modulus in magnitude.
typedef struct {
    Num constant;
    VEC(SumPart) parts;
} Sum;

// left * right + rest; there is a product if `left` has parts.
typedef struct {
    Sum left;
    Sum right;
    Sum rest;
} Formula;

// Recent instructions, by a hash of what they compute.
typedef struct {
    size_t start; // in the code
    uint32_t word;
    uint32_t hash; // spares most misses a look at the code
} Recent;

typedef VEC(uint64_t) WordList;

// What the top knows of a compiled unit.
typedef struct {
    VEC(Binding) outputs; // in the words that a call gives
    uint64_t output_size;
    // The calls that wait: their operands, and the first wire of each one's outputs.
    WordList calls;
    WireList wires;
} CompiledUnit;

typedef struct {
    // The caller sets these, and zeroes the rest.
    const Steps *steps;
    const Field *field;
    NumPool *numbers;
    const uint32_t *input_widths;
    uint32_t (*message_of)(void *context, uint32_t failure);
    void *message_context;
    // If the steps call units:
    CompiledUnit *callees;
    uint32_t (*first_message_of)(void *context, UnitCall call);
    // The result.
    WordList code;

    Diag *diag;
    Num modulus;
    uint64_t top;      // of memory
    uint8_t *uses;     // by wire: 0, 1, or 2 for more, or for one that is in a cell
    Binding *bindings; // by wire
    Recent *recent;
    size_t recent_mask;
    VEC(Wire) inverting;
    WordList divisors;     // for each of those
    VEC(uint32_t) calling; // the units that have calls waiting
    Head table;            // a TABLE, once the steps' table is in memory
    Formula formula;
    mpz_t scratch[8];
} Compiler;

#define COMPILER_PUSH(compiler, vec, ...)                                                          \
    ((void)(VEC_PUSH(vec, __VA_ARGS__) || diag_out_of_memory((compiler)->diag)))

// steps.c. In order: begin, keep each wire that is in a cell, compile, ask for cells, and free.

MUST_USE bool compiler_begin(Compiler *compiler);
void compiler_keep(Compiler *compiler, Wire wire);
MUST_USE bool compiler_run(Compiler *compiler);
void compiler_free(Compiler *compiler);

// runs.c. A cell is a run of one.

CellRun compiler_wire_cell(Compiler *compiler, Wire wire, uint32_t shift);
CellRun compiler_constant_cell(Compiler *compiler, Num value);

// Set the first three members and zero the rest.
typedef struct {
    WordList *runs;
    uint32_t longest;
    Diag *diag;
    CellRun open;
} RunWriter;

void runs_add(RunWriter *writer, CellRun cell);
void runs_end(RunWriter *writer);

// calls.c

// The call waits until something reads an output of any, so that many share an instruction.
void compile_call(Compiler *compiler, const Step *step);
void finish_calls(Compiler *compiler);

// emit.c. An instruction is its head, then its operands, and then one of the two endings. Those
// return the result's word.

enum { ONE_WORD = 0 }; // holds 1

// Zero is any bit of ONE_WORD but the lowest.
static inline Slice slice_stored(Slice slice) {
    return slice.width ? (Slice){slice.word, slice.width, slice.shift, 0}
                       : (Slice){ONE_WORD, 1, 1, 0};
}

size_t emit_head(Compiler *compiler, Head head);
void emit_words(Compiler *compiler, const void *operand, size_t size);
void emit_slice(Compiler *compiler, Slice slice);
uint32_t emit_end(Compiler *compiler, uint64_t result_words);

// Drops the instruction if a recent one is the same.
uint32_t emit_end_shared(Compiler *compiler, size_t start, uint64_t result_words);

// Sets a head whose counts were not known at first.
void emit_amend(Compiler *compiler, size_t start, Head head);

// The residue of value * R^power, as an element.
uint32_t emit_element(Compiler *compiler, Num value, uint32_t power);

bool emit_has_room(Compiler *compiler, size_t count, size_t most);

// sums.c

// Fills `formula`. Joins the parts that are the same slice, or neighbouring digits of one number,
// and folds a constant factor into the rest.
void formula_expand(Compiler *compiler, Form form);

// Sets the formula to one wire.
void formula_set(Compiler *compiler, Binding binding);

void finish_inversions(Compiler *compiler);

// The wire's binding, once any instruction that it waits for is there.
Binding binding_of(Compiler *compiler, Wire wire);

// Some of a natural's or a plain element's bits.
Slice slice_cut(const Compiler *compiler, Slice whole, uint32_t offset, uint32_t width);

static inline Slice slice_of(const Compiler *compiler, uint32_t word, uint32_t width) {
    return width < compiler->field->bits
               ? (Slice){word, (uint16_t)width, 0, SLICE_NATURAL}
               : (Slice){word, (uint16_t)compiler->field->bits, 0, SLICE_PLAIN};
}

// bitwise.c

Slice compile_bitwise(Compiler *compiler, const Step *step);
Slice compile_bit(Compiler *compiler, const Step *step);

// integers.c. Each yields false unless the sum or formula can be computed without a reduction.

// `width` is what the value is known to fit, or 0.
bool integer_compute(Compiler *compiler, uint32_t width, Binding *result);

// A slice that is zero just where the formula is.
bool integer_test(Compiler *compiler, Slice *result);

// The residue, as a plain element.
bool integer_element(Compiler *compiler, const Sum *sum, Slice *result);

// A natural or a plain element times the factor, modulo 2^64, in a word of its own.
uint32_t integer_word(Compiler *compiler, Slice slice, Num factor);

// elements.c

enum { SLICE_EITHER = SLICE_NATURAL };

// The formula as an element of this kind, or of whichever kind is cheaper.
Slice element_compute(Compiler *compiler, SliceKind kind);

// The formula's least natural residue: a natural or a plain element.
Slice residue_compute(Compiler *compiler, uint32_t width);

#endif
