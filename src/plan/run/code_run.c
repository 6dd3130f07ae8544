#include "field/portable.h"
#include "plan/run/calls.h"
#include "plan/run/code_forms.h"

// What the top and an instance do differently.
typedef struct {
    Caller *caller; // of the top
    const uint64_t *caller_memory;
    const uint64_t *arguments;
} Surroundings;

static void store_number(uint64_t *result, uint32_t size, Num number) {
    NumView view;
    mpz_srcptr value = num_view(&view, number);
    for (uint32_t i = 0; i < size; i++) {
        result[i] = mpz_getlimbn(value, i);
    }
}

// For a slice of any width: its bits from 64 * index on.
static uint64_t slice_word(const uint64_t *memory, Slice slice, uint32_t index) {
    if (slice.width <= 64 * index) {
        return 0;
    }
    uint32_t left = slice.width - 64 * index;
    return memory_bits(memory, slice_address(slice) + 64 * (uint64_t)index) &
           low_mask(left < 64 ? left : 64);
}

static bool slice_is_zero(const uint64_t *memory, Slice slice) {
    uint64_t any = 0;
    for (uint32_t i = 0; i < words_for(slice.width); i++) {
        any |= slice_word(memory, slice, i);
    }
    return !any;
}

static void run_input(const CodeRun *run, const Surroundings *around, Head head, uint64_t *result) {
    if (around->caller) {
        store_number(result, head.size, run->inputs[head.index]);
        return;
    }
    Slice argument = slice_at(around->arguments + head.index);
    for (uint32_t i = 0; i < head.size; i++) {
        result[i] = slice_word(around->caller_memory, argument, i);
    }
}

static void run_and(const uint64_t *memory, Head head, const uint64_t *at, uint64_t *result) {
    for (uint32_t i = 0; i < head.size; i++) {
        result[i] = slice_word(memory, slice_at(at), i) & slice_word(memory, slice_at(at + 1), i);
    }
}

static void run_table(const uint64_t *memory, Head head, const uint64_t *at, uint64_t *result) {
    uint64_t entry = slice_word(memory, slice_at(at), 0) % at[1];
    memcpy(result, memory + head.index + entry * head.size, head.size * sizeof *result);
}

static void run_reduce(const Field *field, const uint64_t *value, uint64_t *result) {
    mp_size_t limbs = (mp_size_t)field->limbs;
    mpn_cnd_add_n(value[limbs], result, value, mpz_limbs_read(field->modulus), limbs);
}

static inline const uint64_t *run_dot(const Field *field, const uint64_t *memory, Head head,
                                      const uint64_t *at, Limb *result) {
    static const Limb ZERO[FIELD_MAX_LIMBS] = {0};
    const Limb *sum = head.index == NO_ADDEND ? ZERO : memory + head.index;
    for (uint32_t i = 0; i < head.count; i++, sum = result) {
        Limb term[FIELD_MAX_LIMBS];
        Product product = product_at(at++);
        field_mul(field, sum == ZERO ? result : term, memory + product.left,
                  memory + product.right);
        if (sum != ZERO) {
            field_add(field, result, sum, term);
        }
    }
    for (uint32_t i = 0; i < head.size; i++, sum = result) {
        Addend addend = addend_at(at++);
        if (addend.is_negative) {
            field_sub(field, result, sum, memory + addend.word);
        } else {
            field_add(field, result, sum, memory + addend.word);
        }
    }
    if (sum != result) {
        memcpy(result, sum, field->limbs * sizeof *result);
    }
    return at;
}

static bool run_invert(const Field *field, const uint64_t *memory, Head head, const uint64_t *at,
                       Limb *result, Diag *diag) {
    enum { BATCH = 1 << 12 }; // stays in the cache, and still hides the one inversion
    for (size_t first = 0; first < head.index; first += BATCH) {
        size_t count = head.index - first < BATCH ? head.index - first : BATCH;
        Limb *element = result + first * field->limbs;
        for (size_t i = 0; i < count; i++, element += field->limbs) {
            Divisor divisor = divisor_at(at++);
            memcpy(element, memory + divisor.word, field->limbs * sizeof *element);
            if (divisor.is_plain) {
                field_to_montgomery(field, element, 1);
            }
        }
        if (!field_invert_elements(field, result + first * field->limbs, count, diag)) {
            return false;
        }
    }
    return true;
}

static bool run_argument(CodeRun *run, Head head, Slice slice) {
    uint64_t words[FIELD_MAX_LIMBS];
    slice_load(run->memory, slice, words);
    return advising_add(&run->advising, words, words_for(slice.width), head.index);
}

static void run_pick(CodeRun *run, Head head, Pick pick, uint64_t *result) {
    advising_pick(&run->advising, (PickedBits){head.index, pick.output, pick.offset, head.count},
                  result, head.size);
}

static void run_require(CodeRun *run, Head head, const uint64_t *at) {
    if (head.index < run->failure && !slice_is_zero(run->memory, slice_at(at))) {
        run->failure = head.index;
        run->message = (uint32_t)at[1];
    }
}

// Returns the next instruction, or NULL on an error.
static const uint64_t *run_other(const Field *field, CodeRun *run, Head head, const uint64_t *at,
                                 uint64_t *result) {
    const uint64_t *memory = run->memory;
    Diag *diag = run->advising.numbers->diag;
    switch (head.operation) {
    case CODE_CONSTANT:
        memcpy(result, at, head.size * sizeof *result);
        return at + head.size;
    case CODE_AND:
        run_and(memory, head, at, result);
        return at + 2;
    case CODE_IS_ZERO:
        *result = slice_is_zero(memory, slice_at(at));
        return at + 1;
    case CODE_TABLE:
        run_table(memory, head, at, result);
        return at + 2;
    case CODE_REDUCE:
        run_reduce(field, memory + head.index, result);
        return at;
    case CODE_ARGUMENT:
        return run_argument(run, head, slice_at(at)) ? at + 1 : NULL;
    case CODE_ADVICE:
        return advising_ask(&run->advising, head.count, head.index) && diag_ok(diag) ? at : NULL;
    case CODE_PICK:
        run_pick(run, head, pick_at(at), result);
        return at + 1;
    default:
        run_require(run, head, at);
        return at + 2;
    }
}

static bool run_instructions(const Code *code, CodeRun *run, const Surroundings *around) {
    const Field *field = code->field;
    const uint64_t *memory = run->memory;
    const uint64_t *end = code->words + code->count;
    Diag *diag = run->advising.numbers->diag;
    Column columns[MOST_FORM_WORDS + 1] = {0};
    uint64_t *result = run->memory;
    run->failure = NO_FAILURE;
    for (const uint64_t *at = code->words; at != end;) {
        Head head = head_at(at++);
        size_t size = head.size;
        if (head.operation == CODE_FORM) {
            at = size == 1 ? run_narrow_form(memory, head, at, result)
                           : run_wide_form(memory, head, at, columns, result);
        } else if (head.operation == CODE_DOT) {
            at = run_dot(field, memory, head, at, result);
            size = field->limbs;
        } else if (head.operation == CODE_BITWISE) {
            *result = run_bitwise(memory, head, bitwise_at(at));
            at += WORDS_OF(Bitwise);
        } else if (head.operation == CODE_INVERT) {
            if (!run_invert(field, memory, head, at, result, diag)) {
                return false;
            }
            at += head.index;
            size = head.index * field->limbs;
        } else if (head.operation == CODE_INPUT) {
            run_input(run, around, head, result);
        } else if (head.operation == CODE_CALL) {
            const UnitCode *unit = &code->units[*at];
            if (!run->skips_calls && !caller_run(around->caller, head, at, result)) {
                return false;
            }
            at += 1 + head.index * call_size(unit);
            size = SPARE_WORDS + head.index * unit->outputs.size;
        } else if (!(at = run_other(field, run, head, at, result))) {
            return diag_out_of_memory(diag);
        }
        result += size;
    }
    *result = 0;
    return diag_ok(diag);
}

bool code_run(const Code *code, CodeRun *run) {
    Caller caller = {.code = code, .run = run};
    bool done = run_instructions(code, run, &(Surroundings){.caller = &caller});
    caller_free(&caller);
    return done;
}

bool code_run_instance(const Code *code, CodeRun *run, const uint64_t *caller_memory,
                       const uint64_t *arguments) {
    return run_instructions(code, run, &(Surroundings){NULL, caller_memory, arguments});
}
