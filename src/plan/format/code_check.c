// Code is checked once, so that running it needs no checks.
#include "plan/format/code.h"

typedef struct {
    const Code *code;
    size_t limbs;
    uint64_t top; // of memory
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
    } else {
        length = operand_words(head);
        is_valid = length <= room && check_operands(checker, head, at, at + length);
        checker->top += head.operation == CODE_INVERT ? head.index * checker->limbs : head.size;
    }
    return is_valid ? at + length : NULL;
}

bool code_check(Code *code) {
    Checker checker = {code, code->field->limbs, 0};
    const uint64_t *end = code->words + code->count;
    for (const uint64_t *at = code->words; at != end;) {
        if (!(at = check_next(&checker, at, end))) {
            return false;
        }
    }
    code->memory_size = checker.top;
    return checker.top <= UINT32_MAX;
}
