// Choosing the function to run.
#include <string.h>

#include "ir/ir.h"

typedef bool Test(const IrFunction *function, const char *name);

static bool is_any(const IrFunction *function, const char *name) {
    (void)function;
    (void)name;
    return true;
}

static bool is_marked(const IrFunction *function, const char *name) {
    (void)name;
    return function->is_circuit;
}

static bool has_symbol(const IrFunction *function, const char *name) {
    return strcmp(function->name, name) == 0;
}

static bool has_source_name(const IrFunction *function, const char *name) {
    return strcmp(function->source_name, name) == 0;
}

// "total" for "ledger::total".
static bool has_short_name(const IrFunction *function, const char *name) {
    size_t whole = strlen(function->source_name);
    size_t length = strlen(name);
    return whole >= length + 2 && strcmp(function->source_name + whole - length, name) == 0 &&
           strncmp(function->source_name + whole - length - 2, "::", 2) == 0;
}

// The function itself may have the same name, but has no marks.
static bool is_rust_entry(const IrFunction *function, const char *name) {
    return function->is_rust_entry &&
           (has_symbol(function, name) || has_source_name(function, name));
}

static bool is_inner_rust_entry(const IrFunction *function, const char *name) {
    return function->is_rust_entry && has_short_name(function, name);
}

static bool passes(const IrFunction *function, Test *test, const char *name) {
    return ir_is_users(function) && test(function, name);
}

static uint32_t count_passing(const IrModule *module, Test *test, const char *name,
                              const IrFunction **last) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->function_count; i++) {
        if (passes(&module->functions[i], test, name)) {
            *last = &module->functions[i];
            count++;
        }
    }
    return count;
}

static void note_candidates(const IrModule *module, Test *test, const char *name, Diag *diag) {
    enum { MOST_NOTES = 8 };
    for (uint32_t i = 0, noted = 0; i < module->function_count && noted < MOST_NOTES; i++) {
        const IrFunction *function = &module->functions[i];
        if (!passes(function, test, name)) {
            continue;
        }
        if (strcmp(function->name, function->source_name) == 0) {
            diag_note(diag, function->place, "candidate: %s", function->name);
        } else {
            diag_note(diag, function->place, "candidate: %s (%s)", function->source_name,
                      function->name);
        }
        noted++;
    }
}

static const IrFunction *find_named(const IrModule *module, const char *name, Diag *diag) {
    Test *const tests[] = {is_rust_entry, is_inner_rust_entry, has_symbol, has_source_name,
                           has_short_name};
    Place place = {module->path, 0, 0};
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        const IrFunction *found = NULL;
        uint32_t count = count_passing(module, tests[i], name, &found);
        if (count == 1) {
            return found;
        }
        if (count) {
            diag_report(diag, ASSIGNER_BAD_INPUT, place,
                        "%u functions are named '%s'; give --entry the %s", count, name,
                        found->is_rust_entry ? "whole path" : "mangled name");
            note_candidates(module, tests[i], name, diag);
            return NULL;
        }
    }
    diag_report_code(diag, ASSIGNER_CODE_UNKNOWN_ENTRY, place, "no function named '%s' is defined",
                     name);
    note_candidates(module, is_any, name, diag);
    return NULL;
}

static const IrFunction *find_unnamed(const IrModule *module, Diag *diag) {
    Place place = {module->path, 0, 0};
    const IrFunction *found = NULL;
    uint32_t marked = count_passing(module, is_marked, NULL, &found);
    for (uint32_t i = 0; !marked && i < module->function_count; i++) {
        if (module->functions[i].is_circuit) {
            diag_report(diag, ASSIGNER_BAD_INPUT, place,
                        "'%s' is marked as the circuit, but the program has no code for it; define "
                        "it, instantiate it if it is a template, or drop C's plain 'inline'",
                        module->functions[i].source_name);
            return NULL;
        }
    }
    uint32_t count = marked ? marked : count_passing(module, is_any, NULL, &found);
    if (count == 1) {
        return found;
    }
    if (marked) {
        diag_report(diag, ASSIGNER_BAD_INPUT, place,
                    "%u functions are marked as the circuit; choose one with --entry", count);
    } else if (count) {
        diag_report(diag, ASSIGNER_BAD_INPUT, place,
                    "no function is marked as the circuit; mark one, or choose one with --entry");
    } else {
        diag_report(diag, ASSIGNER_BAD_INPUT, place, "the program defines no function");
    }
    note_candidates(module, marked ? is_marked : is_any, NULL, diag);
    return NULL;
}

const IrFunction *ir_find_entry(const IrModule *module, const char *name, Diag *diag) {
    const IrFunction *entry = name ? find_named(module, name, diag) : find_unnamed(module, diag);
    if (entry && entry->entry_refusal) {
        diag_report(diag, ASSIGNER_BAD_INPUT, entry->place, "'%s' cannot be the circuit: %s",
                    entry->source_name, entry->entry_refusal);
        return NULL;
    }
    return entry && entry->adapter != IR_NONE ? &module->functions[entry->adapter] : entry;
}

void ir_free(IrModule *module) {
    if (module) {
        Arena arena = module->arena; // which holds the module too
        arena_free(&arena);
    }
}
