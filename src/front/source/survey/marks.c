// Which function or parameter clang has attached each mark to.
#include <stdlib.h>
#include <string.h>

#include "front/source/survey/survey.h"

const Marked *survey_find_marked(const Survey *survey, CXCursor function) {
    CXCursor canonical = clang_getCanonicalCursor(function);
    for (size_t i = 0; i < survey->marked.count; i++) {
        if (clang_equalCursors(survey->marked.items[i].canonical, canonical)) {
            return &survey->marked.items[i];
        }
    }
    return NULL;
}

static Marked *marked_for(Survey *survey, CXCursor function) {
    const Marked *known = survey_find_marked(survey, function);
    if (known) {
        return &survey->marked.items[known - survey->marked.items];
    }
    survey_require(
        VEC_PUSH(&survey->marked, (Marked){.canonical = clang_getCanonicalCursor(function)}));
    return &VEC_LAST(&survey->marked);
}

static void refuse_lookalike(Survey *survey, size_t offset, const char *name, size_t length) {
    if (mark_is_resembled(name, length)) {
        survey_fail(survey, offset,
                    "'%.*s' is not a mark as it is written here; the marks are [[circuit]] and "
                    "[[private_input]], with no namespace and no arguments",
                    (int)length, name);
    }
}

// Whether the declaration has a mark of this kind.
static bool claim(Survey *survey, CXCursor declaration, Mark mark) {
    CursorList annotations = cursor_children(declaration, CXCursor_AnnotateAttr);
    bool is_marked = false;
    for (size_t i = 0; i < annotations.count; i++) {
        char *text = survey_take(clang_getCursorSpelling(annotations.items[i]));
        size_t length = strlen(ANNOTATION_PREFIX);
        size_t number = strncmp(text, ANNOTATION_PREFIX, length) == 0
                            ? strtoul(text + length, NULL, 10)
                            : SIZE_MAX;
        if (number >= survey->marks.count) {
            refuse_lookalike(survey, cursor_offset(declaration), text, strlen(text));
        } else if (survey->marks.items[number].mark == mark) {
            is_marked = survey->marks.items[number].has_effect = true;
        }
        free(text);
    }
    VEC_FREE(&annotations);
    return is_marked;
}

static void read_function(Survey *survey, CXCursor function) {
    if (claim(survey, function, MARK_CIRCUIT)) {
        marked_for(survey, function)->is_circuit = true;
    }
    CursorList parameters = cursor_parameters(function);
    size_t hidden = cursor_hidden_parameters(function);
    for (size_t i = 0; i < parameters.count; i++) {
        if (claim(survey, parameters.items[i], MARK_PRIVATE)) {
            Text *privacy = &marked_for(survey, function)->privacy;
            while (privacy->count < hidden + parameters.count) {
                text_append(privacy, "0", 1);
                survey_require(!privacy->failed);
            }
            privacy->items[hidden + i] = '1';
        }
    }
    VEC_FREE(&parameters);
}

// The function in whose parameters the offset lies can have been meant to keep one private.
static void refuse_enclosing(Survey *survey, size_t offset, const char *name, size_t length) {
    const CXCursor *last = NULL;
    for (size_t i = 0; i < survey->functions.count; i++) {
        last =
            cursor_offset(survey->functions.items[i]) < offset ? &survey->functions.items[i] : last;
    }
    Text *refusal = last && offset < cursor_parameters_end(survey, *last)
                        ? &marked_for(survey, *last)->refusal
                        : NULL;
    if (refusal && !refusal->count) {
        text_printf(refusal,
                    "a parameter has the unknown attribute '%.*s'; write [[private_input]] for a "
                    "private one, and no mark for a public one",
                    (int)length, name);
        survey_require(!refusal->failed);
    }
}

static void judge_unknown_attributes(Survey *survey) {
    for (unsigned i = 0; i < clang_getNumDiagnostics(survey->unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(survey->unit, i);
        char *option = survey_take(clang_getDiagnosticOption(diagnostic, NULL));
        if (strcmp(option, "-Wunknown-attributes") == 0) {
            unsigned offset = 0;
            clang_getFileLocation(clang_getDiagnosticLocation(diagnostic), NULL, NULL, NULL,
                                  &offset);
            SourceToken name = source_from(&survey->text, offset);
            // Past a namespace and its two colons.
            while (strncmp(source_next(name).start, "::", 2) == 0) {
                name = source_next(source_next(source_next(name)));
            }
            refuse_lookalike(survey, offset, name.start, source_length(name));
            refuse_enclosing(survey, offset, name.start, source_length(name));
        }
        free(option);
        clang_disposeDiagnostic(diagnostic);
    }
}

void survey_marks(Survey *survey) {
    static const char *const MISPLACED[] = {
        [MARK_CIRCUIT] = "[[circuit]] has no effect here; it goes before a function, at its "
                         "definition or an earlier declaration",
        [MARK_PRIVATE] = "[[private_input]] has no effect here; it goes before the type of a "
                         "function's parameter, and makes that whole parameter private"};
    for (size_t i = 0; i < survey->functions.count; i++) {
        read_function(survey, survey->functions.items[i]);
    }
    judge_unknown_attributes(survey);
    for (size_t i = 0; i < survey->marks.count; i++) {
        const FoundMark *found = &survey->marks.items[i];
        if (!found->has_effect) {
            survey_fail(survey, found->offset, "%s", MISPLACED[found->mark]);
        }
    }
}
