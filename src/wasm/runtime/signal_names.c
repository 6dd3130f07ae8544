#include "wasm/runtime/signal_names.h"

#include <inttypes.h>
#include <stdio.h>

#include "inputs/names.h"
#include "inputs/reader.h"
#include "support/utf8.h"

static const uint64_t FNV_START = 0xcbf29ce484222325;
static const uint64_t FNV_PRIME = 0x100000001b3;

size_t take_utf16(const char **text, uint16_t units[2]) {
    enum { PLANE = 0x10000, HALF_BITS = 10 };
    uint32_t value = 0;
    size_t length = utf8_decode(*text, UTF8_MOST_BYTES, &value); // it stops at the final zero
    value = length ? value : (unsigned char)**text;
    *text += length ? length : 1;
    units[0] = (uint16_t)(value < PLANE ? value : FIRST_SURROGATE + ((value - PLANE) >> HALF_BITS));
    units[1] = (uint16_t)(FIRST_SURROGATE + (1U << HALF_BITS) + value % (1U << HALF_BITS));
    return value < PLANE ? 1 : 2;
}

// FNV-1a, over the string as JavaScript holds it.
static uint64_t hash_text(uint64_t hash, const char *text) {
    while (*text) {
        uint16_t units[2];
        size_t count = take_utf16(&text, units);
        for (size_t i = 0; i < count; i++) {
            hash = (hash ^ units[i]) * FNV_PRIME;
        }
    }
    return hash;
}

static uint64_t hash_number(uint64_t hash, uint64_t number) {
    char digits[sizeof "18446744073709551615"];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, number);
    return hash_text(hash, digits);
}

const IrType *signal_item_type(const Plan *plan, uint32_t parameter) {
    const Description *description = &plan->description;
    const IrParameter *declared = &description->entry.parameters[parameter];
    if (value_type(declared)) {
        return value_type(declared);
    }
    return declared->pointee ? declared->pointee : description->byte_type;
}

// 0 for an element of the circuit's own field.
static size_t width_of(const Field *field, const IrType *number) {
    if (number->kind != IR_TYPE_FIELD) {
        return number->bits;
    }
    mpz_t modulus;
    mpz_init_set_str(modulus, number->modulus, 0);
    size_t bits = mpz_cmp(modulus, field->modulus) == 0 ? 0 : mpz_sizeinbase(modulus, 2);
    mpz_clear(modulus);
    return bits;
}

bool signal_is_native(const Field *field, const IrType *number) {
    return width_of(field, number) == 0;
}

uint32_t signal_limb_bits(const Field *field, const IrType *number) {
    enum { WIDEST_LIMB = 128, SIGN_BITS = 2 };
    if (width_of(field, number) + SIGN_BITS <= field->bits) {
        return 0;
    }
    uint32_t bits = WIDEST_LIMB;
    while (bits > 1 && bits + SIGN_BITS > field->bits) {
        bits /= 2;
    }
    return bits;
}

size_t signal_elements(const Field *field, const IrType *type) {
    if (type_is_number(type)) {
        uint32_t bits = signal_limb_bits(field, type);
        return bits ? (type->bits + bits - 1) / bits : 1;
    }
    if (type->kind != IR_TYPE_STRUCT) {
        return type->leaves ? (size_t)type->count * signal_elements(field, type->element) : 0;
    }
    size_t count = 0;
    for (uint64_t i = 0; i < type->count; i++) {
        count += signal_elements(field, type->members[i]);
    }
    return count;
}

static bool add_signal(SignalNames *names, Signal signal) {
    return hash_insert(&names->index, signal.hash, (uint32_t)names->signals.count) &&
           VEC_PUSH(&names->signals, signal);
}

static bool add_name(SignalNames *names, uint64_t hash, size_t first, size_t count) {
    return add_signal(names, (Signal){hash, first, count, false}) &&
           add_signal(names, (Signal){hash_text(hash, ":bits"), first, count, true});
}

static bool add_members(SignalNames *names, uint64_t hash, size_t first, const IrType *type);

static bool holds_members(const IrType *type) {
    return type->kind == IR_TYPE_STRUCT || type->curve ||
           (type->element && holds_members(type->element));
}

static bool add_items(SignalNames *names, uint64_t hash, size_t first, const IrType *item,
                      uint64_t count) {
    const size_t size = holds_members(item) ? signal_elements(names->plan->field, item) : 0;
    bool done = true;
    for (uint64_t i = 0; done && size && i < count; i++, first += size) {
        done =
            add_members(names, hash_text(hash_number(hash_text(hash, "["), i), "]"), first, item);
    }
    return done;
}

static bool add_members(SignalNames *names, uint64_t hash, size_t first, const IrType *type) {
    if (type->element && !type->curve) {
        return add_items(names, hash, first, type->element, type->count);
    }
    // As in a file of inputs, a std::array may be given as the array that it wraps.
    bool done =
        type_unwrapped(type) == type || add_members(names, hash, first, type_unwrapped(type));
    Names members = member_names(type);
    for (size_t i = 0; done && i < members.count; i++) {
        size_t size = signal_elements(names->plan->field, type_part(type, i));
        if (members.items[i]) {
            uint64_t member = hash_text(hash_text(hash, "."), members.items[i]);
            done = add_name(names, member, first, size) &&
                   add_members(names, member, first, type_part(type, i));
        }
        first += size;
    }
    return done;
}

const char *signal_parameter_name(const IrFunction *entry, uint32_t parameter) {
    const char *name = entry->parameters[parameter].name;
    for (uint32_t i = 0; name && i < entry->parameter_count; i++) {
        const IrParameter *other = &entry->parameters[i];
        if (i != parameter && !other->sret && other->name && strcmp(other->name, name) == 0) {
            return NULL;
        }
    }
    return name;
}

static bool add_parameters(SignalNames *names, Diag *diag) {
    const Description *description = &names->plan->description;
    bool done = true;
    size_t first = 0;
    for (uint32_t i = 0, position = 0; done && i < description->entry.parameter_count; i++) {
        if (description->entry.parameters[i].sret) {
            continue;
        }
        const IrType *type = signal_item_type(names->plan, i);
        const char *name = signal_parameter_name(&description->entry, i);
        position++;
        const uint64_t hash = name ? hash_text(FNV_START, name) : hash_number(FNV_START, position);
        const uint64_t count = description->counts[i];
        const size_t size = (size_t)count * signal_elements(names->plan->field, type);
        done = names->has_members ? (count != 1 || add_members(names, hash, first, type)) &&
                                        add_items(names, hash, first, type, count)
                                  : add_name(names, hash, first, size);
        first += size;
    }
    names->element_count = first;
    return done || diag_out_of_memory(diag);
}

bool signal_names_start(SignalNames *names, Diag *diag) {
    return add_parameters(names, diag);
}

const Signal *signal_names_find(SignalNames *names, uint64_t hash, Diag *diag) {
    HashProbe probe = hash_probe(&names->index, hash);
    for (uint32_t id = 0; hash_next(&probe, &id);) {
        if (id < names->signals.count && names->signals.items[id].hash == hash) {
            return &names->signals.items[id];
        }
    }
    if (names->has_members) {
        return NULL;
    }
    names->has_members = true;
    return add_parameters(names, diag) ? signal_names_find(names, hash, diag) : NULL;
}
