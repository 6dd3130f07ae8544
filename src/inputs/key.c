#include "inputs/key.h"

#include <string.h>

#include "ir/curve.h"

enum { MOST_DEPTH = 256 };

static const char *const NAMES[] = {
    [KEY_INT] = "int",     [KEY_FIELD] = "field",   [KEY_CURVE] = "curve",
    [KEY_FLOAT] = "float", [KEY_STRING] = "string", [KEY_HEX] = "hex",
    [KEY_ARRAY] = "array", [KEY_VECTOR] = "vector", [KEY_STRUCT] = "struct"};

const char *key_kind_name(KeyKind kind) {
    return NAMES[kind];
}

static bool span_is(Span span, const char *text) {
    return (size_t)(span.end - span.start) == strlen(text) &&
           memcmp(span.start, text, strlen(text)) == 0;
}

static bool take(const char **at, char sign) {
    *at += strspn(*at, " ");
    bool is_next = **at == sign;
    *at += is_next;
    return is_next;
}

static Span take_word(const char **at) {
    const char *start = *at + strspn(*at, " ");
    *at = start + strcspn(start, " <>,");
    return (Span){start, *at};
}

static bool take_kind(const char **at, KeyKind *kind) {
    Span word = take_word(at);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (span_is(word, NAMES[i])) {
            *kind = (KeyKind)i;
            return true;
        }
    }
    *kind = KEY_FLOAT;
    return span_is(word, "double");
}

static bool take_key(Key *key, const char **at, Arena *arena, unsigned depth) {
    if (depth > MOST_DEPTH || !take_kind(at, &key->kind)) {
        return false;
    }
    if (!take(at, '<')) {
        return true;
    }
    if (key->kind == KEY_FIELD || key->kind == KEY_CURVE) {
        key->name = take_word(at);
        return take(at, '>');
    }
    if (key->kind != KEY_ARRAY && key->kind != KEY_VECTOR && key->kind != KEY_STRUCT) {
        return false;
    }
    const Key **link = &key->first;
    do {
        Key *inner = ARENA_NEW(arena, Key, 1);
        if (!inner || !take_key(inner, at, arena, depth + 1)) {
            return false;
        }
        *link = inner;
        link = &inner->next;
    } while (key->kind == KEY_STRUCT && take(at, ','));
    return take(at, '>');
}

bool key_parse(Key *key, const char *text, Arena *arena) {
    *key = (Key){0};
    return take_key(key, &text, arena, 0) && !text[strspn(text, " ")];
}

bool key_starts_with_kind(const char *text) {
    KeyKind kind = KEY_INT;
    return take_kind(&text, &kind);
}

KeyKind key_for(const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_FIELD:
        return KEY_FIELD;
    case IR_TYPE_FLOAT:
        return KEY_FLOAT;
    case IR_TYPE_ARRAY:
        return type->curve ? KEY_CURVE : KEY_ARRAY;
    case IR_TYPE_VECTOR:
        return KEY_VECTOR;
    case IR_TYPE_STRUCT:
        return KEY_STRUCT;
    default:
        return KEY_INT;
    }
}

// "pallas_base" for __zkllvm_field_pallas_base, and "pallas" for __zkllvm_curve_pallas.
static const char *name_in_ir(const IrType *type) {
    return type->name + strlen("__zkllvm_field_");
}

// zkLLVM's inputs say ed25519 where its IR says curve25519.
const char *key_name_for(const IrType *type) {
    const char *name = name_in_ir(type);
    if (type->curve) {
        return curve_equation(type->curve).name;
    }
    if (strcmp(name, "curve25519_base") == 0) {
        return "ed25519_base";
    }
    return strcmp(name, "curve25519_scalar") == 0 ? "ed25519_scalar" : name;
}

bool key_allows_name(const Key *key, const IrType *type) {
    return !key->name.start || span_is(key->name, name_in_ir(type)) ||
           span_is(key->name, key_name_for(type));
}
