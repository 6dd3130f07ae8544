// Without debug information, the names that clang gives to structs are all that tells of the
// source.
#include <string.h>

#include "interp/entry_types.h"

static bool is_named(const IrType *type, const char *prefix) {
    const char *name = type->name + strspn(type->name, "%\"");
    return !type->member_names && strncmp(name, prefix, strlen(prefix)) == 0;
}

// Behind a pointer, the code may show only the library's base class.
static bool is_choice(const IrType *type) {
    return (is_named(type, "class.std::") &&
            (strstr(type->name, "::optional") || strstr(type->name, "::variant") ||
             strstr(type->name, "::expected"))) ||
           is_named(type, "struct.std::_Optional_") ||
           is_named(type, "struct.std::__detail::__variant::");
}

static bool has_unused_values(const IrType *type) {
    return is_named(type, "class.std::bitset") || is_named(type, "struct.std::_Base_bitset") ||
           (is_named(type, "class.std::") && strstr(type->name, "_ordering"));
}

static bool is_field_or_point(const IrType *type) {
    return is_named(type, "struct.assigner_field_") || is_named(type, "struct.assigner_curve_") ||
           is_named(type, "struct.assigner::zkllvm::field") ||
           is_named(type, "struct.assigner::zkllvm::point");
}

static uint64_t leaf_bytes(const IrType *type) {
    if (type->kind == IR_TYPE_ARRAY) {
        return type->leaves ? type->count * leaf_bytes(type->element) : 0;
    }
    uint64_t bytes = type->kind == IR_TYPE_STRUCT ? 0 : type->store_size;
    for (uint64_t i = 0; type->kind == IR_TYPE_STRUCT && type->leaves && i < type->count; i++) {
        bytes += leaf_bytes(type->members[i]);
    }
    return bytes;
}

// A union's type is that of one member, so as an input it would lose what lies in that one's
// padding.
static const IrType *find_hidden(const IrType *type, bool is_result) {
    while (type->element && type->leaves) {
        type = type->element;
    }
    if (type->kind != IR_TYPE_STRUCT || !type->leaves) {
        return NULL;
    }
    if (is_choice(type) || (!is_result && (is_field_or_point(type) || has_unused_values(type))) ||
        (is_named(type, "union.") && (is_result || leaf_bytes(type) < type->size))) {
        return type;
    }
    const IrType *hidden = NULL;
    for (uint64_t i = 0; !hidden && i < type->count; i++) {
        hidden = find_hidden(type->members[i], is_result);
    }
    return hidden;
}

static void check(Machine *machine, const IrType *type, bool is_result) {
    // A larger type is refused where it is used.
    const IrType *hidden = type && type->leaves <= MAX_LEAVES ? find_hidden(type, is_result) : NULL;
    if (hidden) {
        machine_refuse(machine,
                       "%s of '%s' holds %s, and the IR does not show %s; compile with -g "
                       "-fstandalone-debug",
                       is_result ? "the result" : "a parameter",
                       machine->execution->job.entry->source_name, hidden->name,
                       is_result ? "which of its bytes are live" : "which values it may have");
    }
}

bool entry_accepts_types(Machine *machine) {
    const InterpJob *job = &machine->execution->job;
    const IrFunction *entry = job->entry;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const IrType *sret = entry->parameters[i].sret;
        check(machine, sret ? sret : job->arguments[i].type, sret != NULL);
        check(machine, entry->parameters[i].packed, false);
    }
    check(machine, entry->result, true);
    check(machine, entry->packed_result, true);
    if (entry->packed_result && entry->packed_result->leaves <= MAX_LEAVES &&
        entry->result->leaves <= MAX_LEAVES &&
        leaf_bytes(entry->packed_result) < leaf_bytes(entry->result)) {
        machine_refuse(machine,
                       "the result of '%s' would publish the padding of %s; compile with -g "
                       "-fstandalone-debug",
                       entry->source_name, entry->packed_result->name);
    }
    return diag_ok(machine->diag);
}
