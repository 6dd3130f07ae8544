// LLVM's own intrinsics count on its verifier for their types. A pointer can reach any function,
// so in a plan each call is checked as it is made.
#include <string.h>

#include "intrinsics/intrinsics.h"
#include "plan/format/module_check.h"

// A letter for the result and for each argument that is read: '?' anything, 's' a scalar, 'n' a
// scalar or vector of the call's lanes, 'V' such a vector, 'o' twice as many leaves, '=' the
// leaves of the result, 'W' a vector of any length, 'a' the alignment that calls had before
// LLVM 22. The first 'n' or 'V' says how many lanes the call has.
static const struct {
    const char *shape;
    const char *names; // after "llvm."; the first row with a name that fits applies
} SHAPES[] = {
    {"nn", " abs ctpop ctlz cttz bswap bitreverse"},
    {"onn", " uadd.with usub.with umul.with sadd.with ssub.with smul.with"},
    {"nnn", " umin umax smin smax ucmp scmp uadd usub ushl sadd ssub sshl ptrmask"},
    {"nnnn", " fshl fshr"},
    {"sV", " vector.reduce experimental.cttz.elts"},
    {"sVVs", " experimental.vector.extract.last.active"},
    {"VVW", " vector.partial.reduce.add"},
    {"VV", " vector.reverse"},
    {"Vss", " get.active.lane.mask"},
    {"Vsann", " masked.load"},
    {"Vnann", " masked.gather"},
    {"Vsnn", " masked.expandload"},
    {"?Vsan", " masked.store"},
    {"?Vnan", " masked.scatter"},
    {"?Vsn", " masked.compressstore"},
    {"?sss", " memcpy memmove memset"},
    {"s", " stacksave"},
    {"?s", " assume stackrestore va_start"},
    {"?ss", " va_copy"},
    {"sss", " load.relative objectsize"},
    {"?=", " expect annotation ptr.annotation ssa.copy arithmetic.fence threadlocal.address"
           " launder.invariant strip.invariant"},
    {"?", " lifetime dbg invariant experimental.noalias var.annotation codeview donothing"
          " sideeffect pseudoprobe prefetch va_end is.constant trap debugtrap ubsantrap"}};

static bool is_listed(const char *names, const char *name) {
    for (size_t length = 0; *names; names += length) {
        length = strcspn(++names, " ");
        if (strncmp(names, name, length) == 0 && (name[length] == '.' || !name[length])) {
            return true;
        }
    }
    return false;
}

static const IrType *type_at(const Call *call, size_t position) {
    return position ? call_type(call, (uint32_t)position - 1) : call->instruction->type;
}

static bool suits(char letter, const IrType *type, uint64_t lanes, const IrType *result) {
    switch (letter) {
    case 's':
        return lane_of(type) == type;
    case 'n':
    case 'V':
        return lane_of(type) && type->leaves == lanes &&
               (letter == 'n' || type->kind == IR_TYPE_VECTOR);
    case 'W':
        return lane_of(type) && type->kind == IR_TYPE_VECTOR;
    case 'o':
        return type->leaves == 2 * lanes;
    case '=':
        return same_leaves(type, result);
    default:
        return true;
    }
}

static bool has_shape(const Call *call, const char *letters) {
    char shape[8] = "";
    for (size_t length = 0; letters && *letters; letters++) {
        if (*letters != 'a' || call->argument_count > 3) {
            shape[length++] = *letters;
        }
    }
    if (!*shape || strlen(shape) > call->argument_count + 1) {
        return false;
    }
    size_t first = strcspn(shape, "nV");
    uint64_t lanes = shape[first] ? type_at(call, first)->leaves : 0;
    bool is_valid = true;
    for (size_t i = 0; shape[i]; i++) {
        is_valid = is_valid && suits(shape[i], type_at(call, i), lanes, call->instruction->type);
    }
    return is_valid;
}

static void run_guarded(Call *call) {
    const Guarded *guarded = (const Guarded *)intrinsic_for(call->machine, call->callee);
    if (has_shape(call, guarded->shape)) {
        guarded->real->run(call);
    } else {
        machine_refuse(call->machine, "'%s' is called with other types than the standard ones",
                       call->callee->source_name);
    }
}

const Intrinsic *intrinsic_guard(const char *name, Guarded *guarded) {
    static const char PREFIX[] = "llvm.";
    const Intrinsic *real = *name ? intrinsics_find(name) : NULL;
    if (!real || real->signature || strncmp(real->name, PREFIX, strlen(PREFIX)) != 0) {
        return real;
    }
    *guarded = (Guarded){{real->name, NULL, run_guarded, real->variant}, real, NULL};
    for (size_t i = 0; !guarded->shape && i < COUNT_OF(SHAPES); i++) {
        if (is_listed(SHAPES[i].names, real->name + strlen(PREFIX))) {
            guarded->shape = SHAPES[i].shape;
        }
    }
    return &guarded->intrinsic;
}
