// What debug information leaves out of a signature: arrays' declared lengths, and the base types of
// enums that are only declared.
#include <stdlib.h>
#include <string.h>

#include "front/source/survey/survey.h"
#include "ir/enum_base.h"

// From a pack on, a parameter's position depends on the instance.
static CursorList placed_parameters(CXCursor function) {
    CursorList parameters = cursor_parameters(function);
    for (size_t i = 0; i < parameters.count; i++) {
        char *type = survey_take(clang_getTypeSpelling(clang_getCursorType(parameters.items[i])));
        size_t length = strlen(type);
        if (length >= strlen("...") && strcmp(type + length - strlen("..."), "...") == 0) {
            parameters.count = i;
        }
        free(type);
    }
    return parameters;
}

void survey_lengths(Text *lengths, CXCursor function) {
    CursorList parameters = placed_parameters(function);
    for (size_t i = 0; i < parameters.count; i++) {
        CXType type = clang_getCursorType(parameters.items[i]);
        // The canonical type of a parameter is the pointer.
        while (type.kind == CXType_Elaborated || type.kind == CXType_Typedef) {
            type = type.kind == CXType_Elaborated
                       ? clang_Type_getNamedType(type)
                       : clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
        }
        if (type.kind == CXType_ConstantArray && clang_getArraySize(type) > 0) {
            text_printf(lengths, "%zu=%lld;", cursor_hidden_parameters(function) + i,
                        clang_getArraySize(type));
        }
    }
    VEC_FREE(&parameters);
}

static EnumBase enum_base(CXCursor enumeration) {
    CXType base = clang_getCanonicalType(clang_getEnumDeclIntegerType(enumeration));
    if (base.kind == CXType_Bool) {
        return ENUM_BASE_BOOL;
    }
    if (base.kind >= CXType_Char_U && base.kind <= CXType_UInt128) {
        return ENUM_BASE_UNSIGNED;
    }
    return base.kind >= CXType_Char_S && base.kind <= CXType_Int128 ? ENUM_BASE_SIGNED
                                                                    : ENUM_BASE_UNKNOWN;
}

// A template's scoped enum stays a declaration in each instance that names no enumerator.
static enum CXChildVisitResult add_enum(CXCursor cursor, CXCursor parent, CXClientData bases) {
    (void)parent;
    enum CXCursorKind kind = clang_getCursorKind(cursor);
    if (!clang_isDeclaration(kind) ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor))) {
        return CXChildVisit_Continue;
    }
    if (kind == CXCursor_EnumDecl &&
        (clang_Cursor_isNull(clang_getCursorDefinition(cursor)) || cursor_is_templated(cursor))) {
        char *name = survey_take(clang_getCursorSpelling(cursor));
        text_printf(bases, "%s=%d;", name, (int)enum_base(cursor));
        free(name);
    }
    return CXChildVisit_Recurse;
}

void survey_enum_bases(Text *bases, CXTranslationUnit unit) {
    clang_visitChildren(clang_getTranslationUnitCursor(unit), add_enum, bases);
}
