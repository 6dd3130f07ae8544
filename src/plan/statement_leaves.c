// Joins public values into leaves, and refuses those that no run of the circuit has.
#include <inttypes.h>

#include "inputs/point.h"
#include "inputs/reader.h"
#include "plan/statement.h"
#include "support/utf8.h"

typedef struct {
    const Interface *interface;
    NumPool *numbers;
    Arena *arena;
    ResultList *leaves;
    const char *file;
    PublicValues values;
    size_t next;        // value
    size_t first;       // value of the last leaf
    size_t leaf;        // of the inputs, private ones included
    size_t next_pin;    // the first that is not behind `leaf`
    uint32_t parameter; // IR_NONE for the result
    Num last;           // leaf
    Text scratch;
} Joiner;

static bool refuse(const Joiner *joiner, size_t value, const char *cause, const char *detail) {
    Text owner = {0};
    if (joiner->parameter == IR_NONE) {
        text_printf(&owner, "the result");
    } else {
        name_parameter(&owner, joiner->interface->entry, joiner->parameter);
    }
    diag_report(joiner->numbers->diag, ASSIGNER_BAD_INPUT, (Place){.file = joiner->file},
                "public value %zu, which belongs to %s, %s%s", joiner->values.position + value + 1,
                text_string(&owner), cause, detail);
    text_free(&owner);
    return false;
}

static bool fits_type(const IrType *type, Num value) {
    if (type->kind != IR_TYPE_FIELD) {
        return num_width(value) <= type->bits;
    }
    NumView view;
    mpz_t modulus;
    mpz_init_set_str(modulus, type->modulus, 0);
    bool fits = mpz_cmp(num_view(&view, value), modulus) < 0;
    mpz_clear(modulus);
    return fits;
}

static bool join_leaf(Joiner *joiner, ResultLeaf leaf) {
    NumPool *numbers = joiner->numbers;
    joiner->first = joiner->next;
    joiner->last = NUM_ZERO;
    for (uint32_t i = 0; i < leaf.parts; i++, joiner->next++) {
        Num part = joiner->values.items[joiner->next];
        if (num_sign(part) < 0 || num_compare(part, joiner->interface->modulus) >= 0) {
            return refuse(joiner, joiner->next, "is outside the circuit's field", "");
        }
        joiner->last =
            num_add(numbers, joiner->last, num_shift_left(numbers, part, i * leaf.part_bits));
        if (num_width(part) > leaf.part_bits || !fits_type(leaf.type, joiner->last)) {
            return refuse(joiner, joiner->next, "is out of range for ", leaf.type->name);
        }
    }
    return results_add(joiner->leaves, leaf, joiner->last, &joiner->scratch, numbers,
                       joiner->arena);
}

static bool is_enumerator(const IrType *type, Num value) {
    bool is_found = false;
    for (uint32_t i = 0; i < type->enumerator_count && !is_found; i++) {
        is_found = type->enumerators[i] == num_low_u64(value);
    }
    return is_found;
}

static bool agrees_with_pin(Joiner *joiner) {
    const Interface *interface = joiner->interface;
    for (; joiner->next_pin < interface->pinned_count; joiner->next_pin++) {
        const PinnedLeaf *pin = &interface->pinned[joiner->next_pin];
        if (pin->leaf >= joiner->leaf) {
            return pin->leaf > joiner->leaf || num_compare(pin->value, joiner->last) == 0;
        }
    }
    return true;
}

static bool join_input_leaf(Joiner *joiner, const IrType *type) {
    uint32_t bits = interface_part_bits(joiner->interface, joiner->numbers, type);
    ResultLeaf leaf = {type, type->sign == IR_SIGN_SIGNED, (type->bits + bits - 1) / bits, bits};
    if (!join_leaf(joiner, leaf)) {
        return false;
    }
    if (type->enumerator_count && !is_enumerator(type, joiner->last)) {
        return refuse(joiner, joiner->first, "is none of its enum's enumerators", "");
    }
    if ((type->form == IR_FORM_UNICODE && !unicode_is_scalar(num_low_u64(joiner->last))) ||
        (type->form == IR_FORM_NONZERO && num_is(joiner->last, 0))) {
        return refuse(joiner, joiner->first, "is no value of ", type->name);
    }
    if (!agrees_with_pin(joiner)) {
        return refuse(joiner, joiner->first, "is not the value that the circuit pins", "");
    }
    joiner->leaf++;
    return true;
}

static bool join_point(Joiner *joiner, const IrType *type) {
    size_t first = joiner->next;
    if (!join_input_leaf(joiner, type->element)) {
        return false;
    }
    Num x = joiner->last;
    if (!join_input_leaf(joiner, type->element)) {
        return false;
    }
    // An input file may spell the identity (0, 0), but the circuit has only (0, 1).
    NumView views[2];
    mpz_srcptr y = num_view(&views[1], joiner->last);
    mpz_t accepted;
    mpz_init_set(accepted, y);
    bool is_point = point_accept(type, num_view(&views[0], x), accepted) && !mpz_cmp(accepted, y);
    mpz_clear(accepted);
    return is_point || refuse(joiner, first, "starts a point that is not on its curve", "");
}

static bool join_input(Joiner *joiner, const IrType *type) {
    if (type->curve) {
        return join_point(joiner, type);
    }
    if (type->leaves && !type->element && type->kind != IR_TYPE_STRUCT) {
        return join_input_leaf(joiner, type);
    }
    bool done = true;
    for (uint64_t i = 0; done && type->leaves && i < type->count; i++) {
        done = join_input(joiner, type_part(type, i));
    }
    return done;
}

static bool join_str(Joiner *joiner, Argument argument) {
    size_t first = joiner->next;
    Text bytes = {0};
    bool done = true;
    for (uint64_t i = 0; done && i < argument.count; i++) {
        done = join_input_leaf(joiner, argument.type);
        text_append(&bytes, &(char){(char)num_low_u64(joiner->last)}, 1);
    }
    Span text = {text_string(&bytes), text_string(&bytes) + bytes.count};
    done = done && (!bytes.failed || diag_out_of_memory(joiner->numbers->diag)) &&
           (json_is_utf8(text) || refuse(joiner, first, "starts a str that is not UTF-8", ""));
    text_free(&bytes);
    return done;
}

static bool join_argument(Joiner *joiner) {
    Argument argument = joiner->interface->arguments[joiner->parameter];
    if (!inputs_has_entry(&joiner->interface->entry->parameters[joiner->parameter], false)) {
        joiner->leaf += argument.type ? argument.count * argument.type->leaves : 0;
        return true;
    }
    if (argument.count && argument.type->form == IR_FORM_UTF8) {
        return join_str(joiner, argument);
    }
    bool done = true;
    for (uint64_t i = 0; done && i < argument.count; i++) {
        done = join_input(joiner, argument.type);
    }
    return done && (!argument.is_string || num_is(joiner->last, 0) ||
                    refuse(joiner, joiner->first, "ends a string and is not zero", ""));
}

static bool has_count(const Joiner *joiner, size_t count, uint64_t wanted, const char *what) {
    return count == wanted ||
           DIAG_FAIL(joiner->numbers->diag, ASSIGNER_BAD_INPUT, (Place){.file = joiner->file},
                     "the number of public values for the %s of '%s' is %zu, and should be "
                     "%" PRIu64,
                     what, joiner->interface->entry->source_name, count, wanted);
}

bool statement_read_leaves(ResultList *leaves, const Statement *statement,
                           const Interface *interface, NumPool *numbers, Arena *arena) {
    Joiner joiner = {.interface = interface,
                     .numbers = numbers,
                     .arena = arena,
                     .leaves = leaves,
                     .file = statement->file,
                     .values = statement->inputs};
    bool done =
        has_count(&joiner, statement->inputs.count, interface_input_values(interface, numbers),
                  "inputs") &&
        has_count(&joiner, statement->results.count,
                  statement->hides_result ? 0 : interface_result_values(interface), "result");
    for (; done && joiner.parameter < interface->entry->parameter_count; joiner.parameter++) {
        done = join_argument(&joiner);
    }
    joiner.parameter = IR_NONE;
    joiner.values = statement->results;
    joiner.next = 0;
    for (size_t i = 0; done && !statement->hides_result && i < interface->result_count; i++) {
        done = join_leaf(&joiner, interface->results[i]);
    }
    text_free(&joiner.scratch);
    return done && diag_ok(numbers->diag);
}
