// An entry's key, such as "int" or "struct<int, array<field<pallas_base>>>".
#ifndef ASSIGNER_INPUTS_KEY_H
#define ASSIGNER_INPUTS_KEY_H

#include "inputs/json.h"

typedef enum {
    KEY_INT,
    KEY_FIELD,
    KEY_CURVE,
    KEY_FLOAT,
    KEY_STRING,
    KEY_HEX,
    KEY_ARRAY,
    KEY_VECTOR,
    KEY_STRUCT
} KeyKind;

typedef struct Key Key;
struct Key {
    KeyKind kind;
    Span name;        // of the field or curve, if given
    const Key *first; // of the keys in the angle brackets
    const Key *next;
};

static inline bool key_is_for_bytes(const Key *key) {
    return key->kind == KEY_STRING || key->kind == KEY_HEX;
}

// False if it is malformed. Inner keys go in `arena`.
bool key_parse(Key *key, const char *text, Arena *arena);

const char *key_kind_name(KeyKind kind);

// Whether the text starts as a key does, even if it then goes wrong.
bool key_starts_with_kind(const char *text);

KeyKind key_for(const IrType *type);

// What a key calls this field or this point's curve, such as "pallas_base".
const char *key_name_for(const IrType *type);

// For a key of the type's kind: whether it names no other field or curve.
bool key_allows_name(const Key *key, const IrType *type);

#endif
