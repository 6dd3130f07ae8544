// Conveniences over libclang's cursors.
#include <string.h>

#include "front/source/survey/survey.h"

static bool is_function(enum CXCursorKind kind) {
    return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
           kind == CXCursor_FunctionTemplate;
}

static enum CXChildVisitResult add_function(CXCursor cursor, CXCursor parent, CXClientData list) {
    (void)parent;
    switch (clang_getCursorKind(cursor)) {
    case CXCursor_Namespace:
    case CXCursor_LinkageSpec:
    case CXCursor_UnexposedDecl:
    case CXCursor_FriendDecl:
    case CXCursor_StructDecl:
    case CXCursor_UnionDecl:
    case CXCursor_ClassDecl:
    case CXCursor_ClassTemplate:
    case CXCursor_ClassTemplatePartialSpecialization:
        return CXChildVisit_Recurse;
    default:
        survey_require(!is_function(clang_getCursorKind(cursor)) ||
                       VEC_PUSH((CursorList *)list, cursor));
        return CXChildVisit_Continue;
    }
}

CursorList cursor_functions(CXTranslationUnit unit) {
    CursorList functions = {0};
    clang_visitChildren(clang_getTranslationUnitCursor(unit), add_function, &functions);
    return functions;
}

typedef struct {
    enum CXCursorKind kind;
    CursorList found;
} Search;

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Search *search = data;
    survey_require(clang_getCursorKind(cursor) != search->kind || VEC_PUSH(&search->found, cursor));
    return CXChildVisit_Continue;
}

CursorList cursor_children(CXCursor cursor, enum CXCursorKind kind) {
    Search search = {.kind = kind};
    clang_visitChildren(cursor, add_child, &search);
    return search.found;
}

// Its children include the parameters of a function type in its result, which have another parent.
CursorList cursor_parameters(CXCursor function) {
    CursorList parameters = cursor_children(function, CXCursor_ParmDecl);
    size_t count = 0;
    for (size_t i = 0; i < parameters.count; i++) {
        if (is_function(clang_getCursorKind(clang_getCursorSemanticParent(parameters.items[i])))) {
            parameters.items[count++] = parameters.items[i];
        }
    }
    parameters.count = count;
    return parameters;
}

static size_t offset_of(CXSourceLocation location) {
    unsigned offset = 0;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

size_t cursor_offset(CXCursor cursor) {
    return offset_of(clang_getCursorLocation(cursor));
}

static bool is_within_template(CXCursor at, CXCursor (*parent_of)(CXCursor)) {
    for (; clang_isDeclaration(clang_getCursorKind(at)); at = parent_of(at)) {
        if (clang_getTemplateCursorKind(at) != CXCursor_NoDeclFound) {
            return true;
        }
    }
    return false;
}

// A member may be defined outside its class, and a friend inside one.
bool cursor_is_templated(CXCursor function) {
    return is_within_template(function, clang_getCursorSemanticParent) ||
           is_within_template(function, clang_getCursorLexicalParent);
}

unsigned cursor_hidden_parameters(CXCursor function) {
    enum CXCursorKind kind = clang_getCursorKind(function);
    kind = kind == CXCursor_FunctionTemplate ? clang_getTemplateCursorKind(function) : kind;
    return kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(function);
}

// The first token after the cursor that is one of `stops`, outside any parentheses opened since.
static SourceToken find_after(const Survey *survey, CXCursor cursor, const char *stops) {
    size_t offset = offset_of(clang_getRangeEnd(clang_getCursorExtent(cursor)));
    SourceToken at = source_from(&survey->text, offset);
    for (size_t depth = 0; !source_is_over(at); at = source_next(at)) {
        if (!depth && !at.is_in_directive && strchr(stops, *at.start)) {
            break;
        }
        depth += source_is(at, "(");
        depth -= source_is(at, ")") && depth;
    }
    return at;
}

// As K&R have it: f(a) int a; { ... }
static bool declares_parameters_late(CXCursor function) {
    CursorList parameters = cursor_parameters(function);
    size_t end = offset_of(clang_getRangeEnd(clang_getCursorExtent(function)));
    bool is_late = false;
    for (size_t i = 0; i < parameters.count; i++) {
        is_late = is_late || cursor_offset(parameters.items[i]) >= end;
    }
    VEC_FREE(&parameters);
    return is_late;
}

size_t cursor_parameters_end(const Survey *survey, CXCursor function) {
    if (declares_parameters_late(function)) {
        return (size_t)(find_after(survey, function, "{").start - survey->text.items);
    }
    CursorList parameters = cursor_parameters(function);
    size_t end =
        parameters.count
            ? (size_t)(find_after(survey, VEC_LAST(&parameters), ")").start - survey->text.items)
            : 0;
    VEC_FREE(&parameters);
    return end;
}

// A body that was skipped lies just after the cursor, and libclang does not count it.
bool cursor_is_definition(const Survey *survey, CXCursor function) {
    return clang_isCursorDefinition(function) || declares_parameters_late(function) ||
           source_is(find_after(survey, function, "{;"), "{");
}
