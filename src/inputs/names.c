#include "inputs/names.h"

#include <string.h>

#include "inputs/types.h"

Names member_names(const IrType *type) {
    static const char *const COORDINATES[] = {"x", "y"};
    if (type->curve) {
        return (Names){COORDINATES, COUNT_OF(COORDINATES)};
    }
    return (Names){type->member_names,
                   type->member_names && !type_is_tuple(type) ? type->count : 0};
}

size_t names_find(Names names, const char *name, size_t guess) {
    for (size_t i = 0; i < names.count; i++) {
        size_t at = (guess + i) % names.count;
        if (names.items[at] && strcmp(names.items[at], name) == 0) {
            return at;
        }
    }
    return names.count;
}

bool names_are_distinct(Names names) {
    for (size_t i = 0; i < names.count; i++) {
        if (!names.items[i] || names_find(names, names.items[i], 0) != i) {
            return false;
        }
    }
    return true;
}

void names_write(Text *text, Names names) {
    enum { MOST_LISTED = 8 };
    for (size_t i = 0, listed = 0; i < names.count && listed <= MOST_LISTED; i++) {
        if (names.items[i] && listed++ == MOST_LISTED) {
            text_printf(text, ", ...");
        } else if (names.items[i]) {
            text_printf(text, "%s'%s'", listed > 1 ? ", " : "", names.items[i]);
        }
    }
}

const cJSON *names_match(Names names, const cJSON *object, const cJSON **values) {
    size_t next = 0;
    for (const cJSON *value = object->child; value; value = value->next) {
        size_t at = names_find(names, value->string, next);
        if (at == names.count || values[at]) {
            return value;
        }
        values[at] = value;
        next = at + 1;
    }
    return NULL;
}
