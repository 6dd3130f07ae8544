// What debug information leaves out of a signature: arrays' declared lengths, _BitInts' widths, and
// the base types of enums that are only declared.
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

typedef struct {
    Text *widths;
    Text path;
} Walk;

// 0 for any other type, such as a dependent one that only mentions a _BitInt.
static unsigned long bit_precise_width(CXType type) {
    static const char KEYWORD[] = "_BitInt(";
    char *spelling = survey_take(clang_getTypeSpelling(type));
    char *at = spelling + strspn(spelling, "abcdefghijklmnopqrstuvwxyz ");
    unsigned long width = 0;
    if (strncmp(at, KEYWORD, strlen(KEYWORD)) == 0) {
        width = strtoul(at + strlen(KEYWORD), &at, 10);
        width = strcmp(at, ")") == 0 ? width : 0;
    }
    free(spelling);
    return width;
}

static void walk_type(Walk *walk, CXType type);

static void walk_numbered(Walk *walk, const char *step, size_t number, CXType type) {
    size_t length = walk->path.count;
    text_printf(&walk->path, ".%s%zu", step, number);
    walk_type(walk, type);
    walk->path.items[walk->path.count = length] = '\0';
}

static enum CXVisitorResult walk_member(CXCursor member, CXClientData data) {
    Walk *walk = data;
    size_t length = walk->path.count;
    CXType type = clang_getCursorType(member);
    if (!clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type))) {
        char *name = survey_take(clang_getCursorSpelling(member));
        text_printf(&walk->path, ".%s", name);
        free(name);
    }
    walk_type(walk, type);
    walk->path.items[walk->path.count = length] = '\0';
    return CXVisit_Continue;
}

static bool holds_its_arguments(CXCursor record) {
    static const char *const HOLDERS[] = {"optional", "variant", "expected", "tuple"};
    char *name = survey_take(clang_getCursorSpelling(record));
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(HOLDERS); i++) {
        is_found |= strcmp(name, HOLDERS[i]) == 0;
    }
    free(name);
    return is_found;
}

// libclang does not show the bases of a template's instance, which is where the standard library
// keeps what it holds.
static void walk_record(Walk *walk, CXType type) {
    CXCursor record = clang_getTypeDeclaration(type);
    int count = holds_its_arguments(record) ? clang_Type_getNumTemplateArguments(type) : 0;
    for (int i = 0; i < count; i++) {
        walk_numbered(walk, "argument ", (size_t)i,
                      clang_Type_getTemplateArgumentAsType(type, (unsigned)i));
    }
    CursorList bases = cursor_children(record, CXCursor_CXXBaseSpecifier);
    for (size_t i = 0; i < bases.count; i++) {
        walk_numbered(walk, "base ", i, clang_getCursorType(bases.items[i]));
    }
    VEC_FREE(&bases);
    clang_Type_visitFields(type, walk_member, walk);
}

static void walk_type(Walk *walk, CXType type) {
    type = clang_getCanonicalType(type);
    survey_require(!walk->path.failed);
    if (type.kind == CXType_Record) {
        walk_record(walk, type);
    } else if (type.kind == CXType_Atomic) {
        walk_type(walk, clang_Type_getValueType(type));
    } else if (clang_getElementType(type).kind != CXType_Invalid) {
        walk_type(walk, clang_getElementType(type));
    } else if (type.kind == CXType_Unexposed && bit_precise_width(type)) {
        text_printf(walk->widths, "%s=%lu;", text_string(&walk->path), bit_precise_width(type));
    }
}

static void walk_value(Walk *walk, CXType type) {
    CXType pointee = clang_getPointeeType(clang_getCanonicalType(type));
    walk_type(walk, pointee.kind == CXType_Invalid ? type : pointee);
    text_free(&walk->path);
}

void survey_widths(Text *widths, CXCursor function) {
    Walk walk = {.widths = widths};
    CursorList parameters = placed_parameters(function);
    for (size_t i = 0; i < parameters.count; i++) {
        text_printf(&walk.path, "%zu", cursor_hidden_parameters(function) + i);
        walk_value(&walk, clang_getCursorType(parameters.items[i]));
    }
    VEC_FREE(&parameters);
    text_printf(&walk.path, "r");
    walk_value(&walk, clang_getCursorResultType(function));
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
