// Standard containers whose elements lie elsewhere, and what a parameter can be instead.
#include <string.h>

#include "inputs/reader.h"

#define FIXED_SIZE "a circuit has a fixed size, so use "
#define LIST FIXED_SIZE "std::array<T, N> and a count, or a const T * parameter and a count"
#define TEXT FIXED_SIZE "a char array, or a const char * parameter"
#define TABLE FIXED_SIZE "a std::array of the entries, and build the container in the function"
#define VALUE "pass the value itself"

static const struct {
    const char *name;
    const char *advice;
} CONTAINERS[] = {{"vector", LIST},
                  {"span", LIST},
                  {"deque", LIST},
                  {"list", LIST},
                  {"forward_list", LIST},
                  {"valarray", LIST},
                  {"initializer_list", LIST},
                  {"queue", LIST},
                  {"priority_queue", LIST},
                  {"stack", LIST},
                  {"basic_string", TEXT},
                  {"basic_string_view", TEXT},
                  {"map", TABLE},
                  {"multimap", TABLE},
                  {"set", TABLE},
                  {"multiset", TABLE},
                  {"unordered_map", TABLE},
                  {"unordered_multimap", TABLE},
                  {"unordered_set", TABLE},
                  {"unordered_multiset", TABLE},
                  {"unique_ptr", VALUE},
                  {"shared_ptr", VALUE},
                  {"reference_wrapper", VALUE}};

// Debug information names a class without its namespace.
static size_t find_container(const IrType *type) {
    size_t length = type->kind == IR_TYPE_STRUCT ? strcspn(type->name, "<") : 0;
    for (size_t i = 0; length && type->name[length] && i < COUNT_OF(CONTAINERS); i++) {
        if (strlen(CONTAINERS[i].name) == length &&
            strncmp(type->name, CONTAINERS[i].name, length) == 0) {
            return i;
        }
    }
    return COUNT_OF(CONTAINERS);
}

// `outer` is the outermost container on the way here, if any, and `at` is where that lies.
static bool check_part(const Reader *reader, const Item *item, const IrType *type, size_t outer,
                       const Item *at) {
    if (outer == COUNT_OF(CONTAINERS)) {
        outer = find_container(type);
        at = item;
    }
    if (type->kind == IR_TYPE_POINTER && outer < COUNT_OF(CONTAINERS)) {
        const char *name = CONTAINERS[outer].name;
        name += strncmp(name, "basic_", strlen("basic_")) == 0 ? strlen("basic_") : 0;
        report(reader, ASSIGNER_UNSUPPORTED, at,
               "an input cannot be a std::%s, which holds a pointer; %s", name,
               CONTAINERS[outer].advice);
        return false;
    }
    uint64_t count = type->element ? 1 : type->count;
    for (uint64_t i = 0; type->leaves && i < count; i++) {
        Item part = {.parent = item, .whole = type, .index = i};
        if (!check_part(reader, &part, type_part(type, i), outer, at)) {
            return false;
        }
    }
    return true;
}

bool check_containers(const IrFunction *entry, Diag *diag) {
    Reader reader = {.entry = entry, .diag = diag};
    bool ok = true;
    for (; ok && reader.parameter < entry->parameter_count; reader.parameter++) {
        const IrParameter *parameter = &entry->parameters[reader.parameter];
        const IrType *type = parameter->pointee ? parameter->pointee : value_type(parameter);
        // A larger one is over the limit in any case.
        if (type && type->leaves <= INPUT_MAX_VALUES) {
            ok = check_part(&reader, &(Item){0}, type, COUNT_OF(CONTAINERS), NULL);
        }
    }
    return ok;
}
