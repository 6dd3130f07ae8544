// Which public values a circuit has.
#include "inputs/inputs.h"
#include "inputs/types.h"
#include "interp/entry.h"
#include "interp/values/leaves.h"
#include "plan/statement.h"

uint32_t interface_part_bits(const Interface *interface, NumPool *numbers, const IrType *leaf) {
    Trace trace;
    trace_init(&trace, numbers, interface->modulus);
    uint32_t bits = entry_part_bits(&trace, leaf);
    trace_free(&trace);
    return bits;
}

static uint32_t part_count(const IrType *leaf, uint32_t part_bits) {
    return (leaf->bits + part_bits - 1) / part_bits;
}

static uint64_t count_values(const Interface *interface, NumPool *numbers, const IrType *type) {
    if (!type->leaves) {
        return 0;
    }
    if (type->element) {
        return type->count * count_values(interface, numbers, type->element);
    }
    if (type->kind != IR_TYPE_STRUCT) {
        return part_count(type, interface_part_bits(interface, numbers, type));
    }
    uint64_t count = 0;
    for (uint64_t i = 0; i < type->count; i++) {
        count += count_values(interface, numbers, type->members[i]);
    }
    return count;
}

uint64_t interface_input_values(const Interface *interface, NumPool *numbers) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < interface->entry->parameter_count; i++) {
        Argument argument = interface->arguments[i];
        if (inputs_has_entry(&interface->entry->parameters[i], false) && argument.count) {
            count += argument.count * count_values(interface, numbers, argument.type);
        }
    }
    return count;
}

uint64_t interface_result_values(const Interface *interface) {
    uint64_t count = 0;
    for (size_t i = 0; i < interface->result_count; i++) {
        count += interface->results[i].parts;
    }
    return count;
}

static bool results_suit_entry(const Description *description) {
    const IrType *type = result_type(&description->entry);
    bool suit = type->leaves == description->results.count;
    for (size_t i = 0; suit && i < description->results.count; i++) {
        suit = description->results.items[i].type->kind == type_leaf(type, i)->kind;
    }
    return suit;
}

bool interface_of_plan(Interface *interface, const Description *description, NumPool *numbers,
                       Arena *arena) {
    const IrFunction *entry = &description->entry;
    Argument *arguments = ARENA_NEW(arena, Argument, entry->parameter_count);
    if (!arguments) {
        return diag_out_of_memory(numbers->diag);
    }
    if (!description->results.count && result_type(entry)->leaves) {
        return DIAG_FAIL(numbers->diag, ASSIGNER_FAILED, entry->place,
                         "the circuit has no result: with these lengths and pinned values, '%s' "
                         "fails on every input",
                         entry->source_name);
    }
    uint64_t leaves = 0;
    bool is_whole = description->leaf_count <= INPUT_MAX_VALUES && results_suit_entry(description);
    for (uint32_t i = 0; is_whole && i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        if (parameter->sret) {
            continue;
        }
        const IrType *type = value_type(parameter) ? value_type(parameter) : parameter->pointee;
        uint64_t count = value_type(parameter) ? 1 : description->counts[i];
        arguments[i] = (Argument){type, count, description->is_string && description->is_string[i]};
        is_whole = count <= INPUT_MAX_VALUES && (!count || type->leaves <= INPUT_MAX_VALUES);
        leaves += is_whole ? count * type->leaves : 0;
    }
    NumView view;
    *interface = (Interface){entry,
                             arguments,
                             description->results.items,
                             description->results.count,
                             description->pinned.items,
                             description->pinned.count,
                             num_from_mpz(numbers, num_view(&view, description->modulus))};
    return (is_whole && leaves == description->leaf_count) ||
           DIAG_FAIL(numbers->diag, ASSIGNER_BAD_INPUT, entry->place,
                     "the plan's inputs and results do not suit '%s'; is the plan damaged?",
                     entry->source_name);
}

bool interface_of_entry(Interface *interface, const IrFunction *entry, const Argument *arguments,
                        Num modulus, NumPool *numbers, Arena *arena) {
    const IrType *type = result_type(entry);
    *interface = (Interface){.entry = entry, .arguments = arguments, .modulus = modulus};
    if (type->leaves > INPUT_MAX_VALUES) {
        return DIAG_FAIL(numbers->diag, ASSIGNER_UNSUPPORTED, entry->place,
                         "the result of '%s' has more than %d numbers", entry->source_name,
                         INPUT_MAX_VALUES);
    }
    ResultLeaf *results = ARENA_NEW(arena, ResultLeaf, type->leaves);
    if (!results) {
        return diag_out_of_memory(numbers->diag);
    }
    for (size_t i = 0; i < type->leaves; i++) {
        const IrType *leaf = type_leaf(type, i);
        if (!type_is_number(leaf)) {
            return DIAG_FAIL(numbers->diag, ASSIGNER_UNSUPPORTED, entry->place,
                             "the result of '%s' holds a %s, which no circuit can return",
                             entry->source_name, leaf->name);
        }
        uint32_t bits = interface_part_bits(interface, numbers, leaf);
        const bool *signs = entry->result_leaf_is_signed;
        results[i] = (ResultLeaf){leaf, signs ? signs[i] : entry->result_is_signed,
                                  part_count(leaf, bits), bits};
    }
    interface->results = results;
    interface->result_count = type->leaves;
    return diag_ok(numbers->diag);
}
