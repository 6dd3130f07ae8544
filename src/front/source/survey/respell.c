#include <string.h>

#include "front/source/line_markers.h"
#include "front/source/survey/survey.h"

// What guest/include/assert.h leaves of an assertion under NDEBUG.
#define DROPPED_ASSERTION "\"assigner: dropped assertion\""

typedef struct {
    Survey *survey;
    const char *copied; // the text has all that lies before
} Respeller;

static size_t copy_up_to(Respeller *respeller, const char *end) {
    Text *text = &respeller->survey->text;
    text_append(text, respeller->copied, (size_t)(end - respeller->copied));
    respeller->copied = end;
    return text->count;
}

static bool take_code(SourceToken *at, const char *text) {
    bool is_there = source_is(*at, text);
    *at = is_there ? source_next_code(*at) : *at;
    return is_there;
}

static void replace(Respeller *respeller, SourceToken token, Mark mark, const char *opening,
                    const char *closing) {
    Survey *survey = respeller->survey;
    size_t offset = copy_up_to(respeller, token.start);
    text_printf(&survey->text, "%s\"" ANNOTATION_PREFIX "%zu\"%s", opening, survey->marks.count,
                closing);
    survey_require(VEC_PUSH(&survey->marks, (FoundMark){mark, offset, false}));
    respeller->copied = token.end;
}

// The marks may also be written as stock clang takes them: annotate("circuit").
static void respell_annotation(Respeller *respeller, SourceToken at) {
    if ((take_code(&at, "annotate") || take_code(&at, "__annotate__")) && take_code(&at, "(") &&
        source_starts_with(at, "\"") && source_length(at) > 2) {
        Mark mark = mark_named(at.start + 1, source_length(at) - 2);
        if (mark != MARK_NONE) {
            replace(respeller, at, mark, "", "");
        }
    }
}

// `at` follows the list's opening. A mark is a whole item, not a word in another's arguments.
// Returns the token that closes the list.
static SourceToken respell_list(Respeller *respeller, SourceToken at, const char *closing,
                                const char *annotation) {
    size_t depth = 0;
    bool starts_item = true;
    while (!source_is_over(at) && (depth || !source_is(at, closing))) {
        SourceToken next = source_next_code(at);
        Mark mark = mark_named(at.start, source_length(at));
        if (!depth && starts_item && mark != MARK_NONE &&
            (source_is(next, ",") || source_is(next, closing))) {
            replace(respeller, at, mark, annotation, ")");
        } else if (!depth) {
            respell_annotation(respeller, at);
        }
        depth += source_is(at, "(");
        depth -= source_is(at, ")") && depth;
        starts_item = source_is(at, ",");
        at = next;
    }
    return at;
}

// With -fms-extensions, clang skips the attributes in f([in, private_input] int a), even misspelt.
static void note_single_brackets(Respeller *respeller, SourceToken at) {
    if (!respeller->survey->has_ms_extensions || !(take_code(&at, "(") || take_code(&at, ","))) {
        return;
    }
    const char *mark = NULL;
    while (take_code(&at, "[") && !source_is(at, "[")) {
        for (; !source_is_over(at) && !take_code(&at, "]"); at = source_next_code(at)) {
            if (!mark && source_is_word(at) && mark_is_resembled(at.start, source_length(at))) {
                mark = at.start;
            }
        }
    }
    // These follow a lambda's captures, or an array's designator.
    if (mark && !source_is_over(at) && !strchr("({<-=.", *at.start)) {
        FoundMark found = {MARK_PRIVATE, copy_up_to(respeller, mark), false};
        survey_require(VEC_PUSH(&respeller->survey->marks, found));
    }
}

// Returns the last token that it has dealt with.
static SourceToken respell_attributes(Respeller *respeller, SourceToken first) {
    SourceToken at = first;
    if (take_code(&at, "[")) {
        return take_code(&at, "[") ? respell_list(respeller, at, "]", "clang::annotate(") : first;
    }
    if (take_code(&at, "__declspec") && take_code(&at, "(")) {
        return respell_list(respeller, at, ")", "annotate(");
    }
    note_single_brackets(respeller, first);
    bool is_list = (take_code(&at, "__attribute__") || take_code(&at, "__attribute")) &&
                   take_code(&at, "(") && take_code(&at, "(");
    return is_list ? respell_list(respeller, at, ")", "annotate(") : first;
}

// Without it, no pragma can hide a misspelt mark.
static void drop_diagnostic_pragma(Respeller *respeller, SourceToken hash) {
    SourceToken at = hash;
    if (source_take(&at, "#") && source_take(&at, "pragma") &&
        (source_take(&at, "GCC") || source_take(&at, "clang")) && source_is(at, "diagnostic")) {
        copy_up_to(respeller, hash.start);
        respeller->copied += strcspn(hash.start, "\n");
    }
}

static void note_nestings(Survey *survey) {
    unsigned depth = 0;
    for (SourceToken at = source_first(&survey->text); !source_is_over(at); at = source_next(at)) {
        size_t offset = (size_t)(at.start - survey->text.items);
        LineMarker marker;
        if (line_marker_read(&marker, at) && (marker.enters || (marker.leaves && depth))) {
            // The headers of -include lie in this, which __INCLUDE_LEVEL__ does not count.
            bool is_built_in = source_is(marker.quoted_path, "\"<built-in>\"");
            depth = marker.enters ? depth + !is_built_in : depth - 1;
            survey_require(VEC_PUSH(&survey->nestings, (Nesting){offset, depth}));
        } else if (source_is(at, DROPPED_ASSERTION)) {
            survey_require(VEC_PUSH(&survey->dropped_assertions, offset));
        }
    }
}

void survey_respell(Survey *survey, const Text *preprocessed) {
    Respeller respeller = {survey, preprocessed->items};
    for (SourceToken at = source_first(preprocessed); !source_is_over(at); at = source_next(at)) {
        if (!at.is_in_directive) {
            at = respell_attributes(&respeller, at);
        } else if (at.starts_line) {
            drop_diagnostic_pragma(&respeller, at);
        }
    }
    copy_up_to(&respeller, preprocessed->items + preprocessed->count);
    survey_require(!survey->text.failed);
    note_nestings(survey);
}
