#include "front/llvm/dialect_names.h"

#include <stdio.h>

#include "front/llvm/values.h"
#include "support/vec.h"

const DialectType *dialect_type_of_record(const char *name) {
    static const struct {
        const char *prefix;
        const char *kind;
    } FORMS[] = {{"field<assigner::zkllvm::", "field"},
                 {"point<assigner::zkllvm::", "curve"},
                 {"assigner_field_", "field"},
                 {"assigner_curve_", "curve"}};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (has_prefix(name, FORMS[i].prefix)) {
            char keyword[64];
            (void)snprintf(keyword, sizeof keyword, "__zkllvm_%s_%s", FORMS[i].kind,
                           name + strlen(FORMS[i].prefix));
            keyword[strcspn(keyword, ">")] = '\0';
            return dialect_type_find(keyword);
        }
    }
    return NULL;
}

bool is_vector_record(const char *name) {
    return has_prefix(name, "field_vector<assigner::zkllvm::") ||
           has_prefix(name, "assigner_vector_");
}
