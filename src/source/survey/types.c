// What debug information leaves out of a signature: arrays' declared lengths, and _BitInts' widths.
#include <stdlib.h>
#include <string.h>

#include "source/survey/survey.h"

void survey_lengths(Text *lengths, CXCursor function) {
    CursorList parameters = cursor_parameters(function);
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
    bool is_ambiguous;
} Walk;

static void add_width(Walk *walk, CXType type) {
    static const char keyword[] = "_BitInt(";
    char *spelling = survey_take(clang_getTypeSpelling(type));
    const char *found = strstr(spelling, keyword);
    if (found) {
        unsigned long width = strtoul(found + strlen(keyword), NULL, 10);
        text_append(&walk->path, "=", 1);
        // A member may hide one of a base class, and both then have this path.
        const char *twin = strstr(text_string(walk->widths), text_string(&walk->path));
        walk->is_ambiguous |= twin && (twin == walk->widths->items || twin[-1] == ';') &&
                              strtoul(twin + walk->path.count, NULL, 10) != width;
        text_printf(walk->widths, "%s%lu;", text_string(&walk->path), width);
    }
    free(spelling);
}

static void walk_type(Walk *walk, CXType type);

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

static void walk_type(Walk *walk, CXType type) {
    type = clang_getCanonicalType(type);
    survey_require(!walk->path.failed);
    if (type.kind == CXType_Record) {
        CursorList bases =
            cursor_children(clang_getTypeDeclaration(type), CXCursor_CXXBaseSpecifier);
        for (size_t i = 0; i < bases.count; i++) {
            walk_type(walk, clang_getCursorType(bases.items[i]));
        }
        VEC_FREE(&bases);
        clang_Type_visitFields(type, walk_member, walk);
    } else if (type.kind == CXType_Atomic) {
        walk_type(walk, clang_Type_getValueType(type));
    } else if (clang_getElementType(type).kind != CXType_Invalid) {
        walk_type(walk, clang_getElementType(type));
    } else if (type.kind == CXType_Unexposed) {
        add_width(walk, type);
    }
}

static void walk_value(Walk *walk, CXType type) {
    CXType pointee = clang_getPointeeType(clang_getCanonicalType(type));
    walk_type(walk, pointee.kind == CXType_Invalid ? type : pointee);
    text_free(&walk->path);
}

void survey_widths(Text *widths, CXCursor function) {
    Walk walk = {.widths = widths};
    CursorList parameters = cursor_parameters(function);
    for (size_t i = 0; i < parameters.count; i++) {
        text_printf(&walk.path, "%zu", cursor_hidden_parameters(function) + i);
        walk_value(&walk, clang_getCursorType(parameters.items[i]));
    }
    VEC_FREE(&parameters);
    text_printf(&walk.path, "r");
    walk_value(&walk, clang_getCursorResultType(function));
    // An unknown width is refused, where a wrong one would go unnoticed.
    if (walk.is_ambiguous) {
        text_free(widths);
    }
}
