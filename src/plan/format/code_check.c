// Code is checked once, so that running it needs no checks.
#include "plan/format/code.h"

typedef struct {
    Code *code;
    size_t limbs;
    uint64_t top;     // of memory
    bool **is_called; // by unit and instance
    uint64_t calls;
} Checker;

static bool is_element(const Checker *checker, uint32_t word) {
    return (uint64_t)word + checker->limbs <= checker->top;
}

static bool is_slice(const Checker *checker, const uint64_t *at) {
    Slice slice = slice_at(at);
    return slice.shift < 64 && slice.width && slice.width <= 64 * checker->limbs &&
           slice_address(slice) + slice.width <= 64 * checker->top;
}

// The words that follow the head, for the rarer instructions.
static uint64_t operand_words(Head head) {
    switch (head.operation) {
    case CODE_CONSTANT:
        return head.size;
    case CODE_BITWISE:
        return WORDS_OF(Bitwise);
    case CODE_INVERT:
        return head.index;
    case CODE_AND:
    case CODE_TABLE:
    case CODE_REQUIRE:
        return 2;
    case CODE_IS_ZERO:
    case CODE_ARGUMENT:
    case CODE_PICK:
        return 1;
    default:
        return 0;
    }
}

// A loop that only gathers extremes has no branch to mispredict.
static inline bool check_form(const Checker *checker, Head head, const uint64_t *at,
                              const uint64_t *end) {
    uint32_t word = 0;
    uint32_t position = 0;
    uint32_t stray_bits = 0;
    for (; at < end; at += WORDS_OF(FormTerm)) {
        FormTerm term = term_in(at);
        word = term.word > word ? term.word : word;
        position = term.position > position ? term.position : position;
        stray_bits |= (uint32_t)((term.up | term.down) >> 6 | term.is_negative >> 1);
    }
    return word < checker->top && position < head.size && head.size <= checker->limbs + 1 &&
           !stray_bits && (form_counts(head).left || !form_counts(head).right);
}

static bool check_bitwise(const Checker *checker, Head head, Bitwise bitwise) {
    return head.size == 1 && head.index < checker->top && bitwise.words[0] < checker->top &&
           bitwise.words[1] < checker->top && (bitwise.rotations[0] | bitwise.rotations[1]) < 64;
}

// Addends and divisors both start with an element.
static inline bool check_elements(const Checker *checker, const uint64_t *at, const uint64_t *end) {
    bool is_valid = true;
    for (; at < end; at++) {
        is_valid &= is_element(checker, addend_at(at).word);
    }
    return is_valid;
}

static inline bool check_dot(const Checker *checker, Head head, const uint64_t *at,
                             const uint64_t *end) {
    bool is_valid = head.index == NO_ADDEND || is_element(checker, head.index);
    for (uint32_t i = 0; i < head.count; i++, at++) {
        is_valid &=
            is_element(checker, product_at(at).left) && is_element(checker, product_at(at).right);
    }
    return is_valid && check_elements(checker, at, end);
}

static bool check_operands(const Checker *checker, Head head, const uint64_t *at,
                           const uint64_t *end) {
    bool has_result = head.size && head.size <= checker->limbs + 1;
    switch (head.operation) {
    case CODE_CONSTANT:
        return has_result;
    case CODE_INPUT:
        return has_result && head.index < checker->code->input_count;
    case CODE_BITWISE:
        return check_bitwise(checker, head, bitwise_at(at));
    case CODE_AND:
        return has_result && is_slice(checker, at) && is_slice(checker, at + 1);
    case CODE_IS_ZERO:
        return head.size == 1 && is_slice(checker, at);
    case CODE_TABLE:
        return has_result && is_slice(checker, at) && at[1] && at[1] <= checker->top &&
               head.index + at[1] * head.size <= checker->top;
    case CODE_REDUCE:
        return head.size == checker->limbs && (uint64_t)head.index + head.size < checker->top;
    case CODE_INVERT:
        return check_elements(checker, at, end);
    case CODE_ARGUMENT:
        return !head.size && head.index <= MOST_ARGUMENT_SHIFT && is_slice(checker, at);
    case CODE_ADVICE:
        return !head.size;
    case CODE_PICK:
        return has_result && head.count <= 64 * head.size;
    case CODE_REQUIRE:
        return !head.size && is_slice(checker, at) && at[1] < checker->code->message_count;
    default:
        return false;
    }
}

static bool check_call(Checker *checker, size_t number, const uint64_t *at) {
    const Code *code = checker->code;
    const UnitCode *unit = &code->units[number];
    CallHead call = call_at(at);
    if (call.instance >= unit->instance_count || checker->is_called[number][call.instance] ||
        call.first_message > code->message_tables_size ||
        unit->code.message_count > code->message_tables_size - call.first_message) {
        return false;
    }
    checker->is_called[number][call.instance] = true;
    checker->calls++;
    bool is_valid = true;
    for (size_t i = 0; i < unit->code.input_count; i++) {
        is_valid &= is_slice(checker, at + WORDS_OF(CallHead) + i);
    }
    return is_valid;
}

static const uint64_t *check_calls(Checker *checker, Head head, const uint64_t *at,
                                   const uint64_t *end) {
    if (at == end || *at >= checker->code->unit_count) {
        return NULL;
    }
    size_t number = *at++;
    const UnitCode *unit = &checker->code->units[number];
    for (uint32_t i = 0; i < head.index; i++, at += call_size(unit)) {
        if (call_size(unit) > (uint64_t)(end - at) || !check_call(checker, number, at)) {
            return NULL;
        }
    }
    uint64_t size = SPARE_WORDS + head.index * unit->outputs.size;
    checker->top += size;
    return size <= UINT32_MAX ? at : NULL;
}

// Returns the next instruction, or NULL.
static inline const uint64_t *check_next(Checker *checker, const uint64_t *at,
                                         const uint64_t *end) {
    Head head = head_at(at++);
    uint64_t room = (uint64_t)(end - at);
    uint64_t length = 0;
    bool is_valid = false;
    if (head.operation == CODE_FORM) {
        length = WORDS_OF(FormTerm) *
                 ((uint64_t)form_counts(head).left + form_counts(head).right + head.count);
        is_valid = length <= room && check_form(checker, head, at, at + length);
        checker->top += head.size;
    } else if (head.operation == CODE_DOT) {
        length = (uint64_t)head.count + head.size;
        is_valid = length <= room && check_dot(checker, head, at, at + length);
        checker->top += checker->limbs;
    } else if (head.operation == CODE_CALL) {
        return check_calls(checker, head, at, end);
    } else {
        checker->code->has_hints |= head.operation == CODE_ADVICE &&
                                    (head.count == ADVICE_HINT || head.count == ADVICE_SCOUT);
        length = operand_words(head);
        is_valid = length <= room && check_operands(checker, head, at, at + length);
        checker->top += head.operation == CODE_INVERT ? head.index * checker->limbs : head.size;
    }
    return is_valid ? at + length : NULL;
}

static bool check_instructions(Checker *checker) {
    Code *code = checker->code;
    const uint64_t *end = code->words + code->count;
    for (const uint64_t *at = code->words; at != end;) {
        if (!(at = check_next(checker, at, end))) {
            return false;
        }
    }
    code->result_size = checker->top;
    code->memory_size = checker->top + SPARE_WORDS;
    return checker->top <= UINT32_MAX;
}

static bool check_selection(Selection *selection, uint64_t frame_size) {
    uint64_t end = 0;
    selection->size = 0;
    for (size_t i = 0; i < selection->ranges.count && end <= frame_size; i++) {
        WordRange range = selection->ranges.items[i];
        end += (uint64_t)range.skipped + range.taken;
        selection->size += range.taken;
    }
    return end <= frame_size;
}

static bool check_unit(UnitCode *unit) {
    return check_instructions(&(Checker){.code = &unit->code, .limbs = unit->code.field->limbs}) &&
           check_selection(&unit->outputs, unit->code.result_size) &&
           check_selection(&unit->kept, unit->code.result_size);
}

// Each instance must be called just once, so that its block is written, and by one thread.
static bool check_top(Code *code, uint64_t instances, Diag *diag) {
    Checker checker = {.code = code, .limbs = code->field->limbs};
    bool *is_called = calloc(instances + 1, sizeof *is_called);
    checker.is_called = (bool **)calloc(code->unit_count + 1, sizeof *checker.is_called);
    bool is_valid = (is_called && checker.is_called) || diag_out_of_memory(diag);
    for (size_t i = 0, first = 0; is_valid && i < code->unit_count; i++) {
        checker.is_called[i] = is_called + first;
        first += code->units[i].instance_count;
    }
    is_valid = is_valid && check_instructions(&checker) && checker.calls == instances;
    free((void *)checker.is_called);
    free(is_called);
    return is_valid;
}

static bool place_blocks(Code *code) {
    for (size_t i = 0; i < code->unit_count; i++) {
        UnitCode *unit = &code->units[i];
        unit->first_block = code->memory_size;
        code->memory_size += unit->instance_count * unit->kept.size + SPARE_WORDS;
        if (code->memory_size > UINT32_MAX) {
            return false;
        }
    }
    return true;
}

bool code_check(Code *code, Diag *diag) {
    uint64_t instances = 0;
    for (size_t i = 0; i < code->unit_count; i++) {
        instances += code->units[i].instance_count;
        if (!check_unit(&code->units[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < code->message_tables_size; i++) {
        if (code->message_tables[i] >= code->message_count) {
            return false;
        }
    }
    return instances <= code->count && check_top(code, instances, diag) && place_blocks(code);
}
