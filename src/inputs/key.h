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
    KEY_ARRAY,
    KEY_VECTOR,
    KEY_STRUCT
} KeyKind;

typedef struct Key Key;
struct Key {
    KeyKind kind;
    Span field;       // its name, if given
    const Key *first; // of the keys in the angle brackets
    const Key *next;
};

// False if it is malformed. Inner keys go in `arena`.
bool key_parse(Key *key, const char *text, Arena *arena);

const char *key_kind_name(KeyKind kind);

// Whether a field key names this field, or none.
bool key_allows_field(const Key *key, const IrType *field);

#endif
