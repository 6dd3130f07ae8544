// What the parts of the checker share: the pair under test, and how to complain about it.
#ifndef ASSIGNER_BACKEND_PLONK_CHECK_SUBJECT_H
#define ASSIGNER_BACKEND_PLONK_CHECK_SUBJECT_H

#include "backend/plonk/cells.h"

typedef struct {
    const Circuit *circuit;
    const Table *table;
    Place place;
    Diag *diag;
    unsigned threads;
} CheckSubject;

#define CHECK_MALFORMED(subject, ...)                                                              \
    DIAG_FAIL((subject)->diag, ASSIGNER_BAD_INPUT, (subject)->place, __VA_ARGS__)
#define CHECK_VIOLATED(subject, ...)                                                               \
    DIAG_FAIL((subject)->diag, ASSIGNER_FAILED, (subject)->place, __VA_ARGS__)

// Whether the prover can use the pair, whatever its cells hold. The other parts rely on this.
MUST_USE bool check_shape(const CheckSubject *subject);

// The rows at which something may be switched on. Its name and number are for messages.
typedef struct {
    const char *name;
    size_t number;
    uint32_t selector;
    bool is_boolean; // the selector must be 0 or 1
    uint32_t first_row;
    uint32_t end_row;
} SelectorRule;

// `value` is the selector's at `row`, and is not zero. Null if the rule allows it.
static inline const char *selector_problem(const CheckSubject *subject, const SelectorRule *rule,
                                           uint32_t row, const Limb *value) {
    if (row >= subject->table->rows) {
        return "is on beyond the usable rows";
    }
    if (row < rule->first_row || row >= rule->end_row) {
        return "is on where a rotation leaves the usable rows";
    }
    if (rule->is_boolean && !plonk_element_is(value, subject->table->field->limbs, 1)) {
        return "is neither 0 nor 1";
    }
    return NULL;
}

static inline bool check_selector(const CheckSubject *subject, const SelectorRule *rule,
                                  uint32_t row, const Limb *value) {
    const char *problem = selector_problem(subject, rule, row, value);
    return !problem || CHECK_VIOLATED(subject, "%s %zu, row %u: selector %u %s", rule->name,
                                      rule->number, row, rule->selector, problem);
}

// Evaluates the gates and the lookups.
MUST_USE bool check_gates(const CheckSubject *subject);

#endif
