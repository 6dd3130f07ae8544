#include "inputs/key.h"

#include <string.h>

enum { MOST_DEPTH = 256 };

static const char *const NAMES[] = {
    [KEY_INT] = "int",       [KEY_FIELD] = "field",   [KEY_CURVE] = "curve",
    [KEY_FLOAT] = "float",   [KEY_STRING] = "string", [KEY_ARRAY] = "array",
    [KEY_VECTOR] = "vector", [KEY_STRUCT] = "struct"};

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
        key->field = take_word(at);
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

bool key_allows_field(const Key *key, const IrType *field) {
    const char *name = field->name + strlen("__zkllvm_field_");
    // zkLLVM's IR and its inputs have different names for these two.
    return !key->field.start || span_is(key->field, name) ||
           (span_is(key->field, "ed25519_base") && strcmp(name, "curve25519_base") == 0) ||
           (span_is(key->field, "ed25519_scalar") && strcmp(name, "curve25519_scalar") == 0);
}
