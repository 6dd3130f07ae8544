// Clang describes no variable that is declared before a switch's first case. Bodies are not parsed
// here, so the tokens must show these.
#include <stdlib.h>
#include <string.h>

#include "front/source/survey/survey.h"

typedef struct {
    SourceToken keyword;
    unsigned line;
} Switch;

static int nesting_change(SourceToken token) {
    return (strchr("([{", *token.start) != NULL) - (strchr(")]}", *token.start) != NULL);
}

// The body's first token, or the text's end if it has no braces.
static SourceToken body_of(SourceToken keyword) {
    SourceToken at = source_next_code(keyword);
    for (int depth = 0; !source_is_over(at) && (depth += nesting_change(at)) > 0;) {
        at = source_next_code(at);
    }
    at = source_next_code(at);
    return source_is(at, "{") ? source_next_code(at) : (SourceToken){0};
}

static void add_name(cJSON *names, SourceToken word, unsigned line) {
    char *name = strndup(word.start, source_length(word));
    survey_require(name != NULL);
    cJSON_AddNumberToObject(names, name, line);
    free(name);
}

// A declared name follows a type, a star or a comma, and is not part of an initialiser.
static void add_names(cJSON *names, Switch found) {
    int depth = 0;
    bool is_in_value = false;
    bool may_follow = false;
    for (SourceToken at = body_of(found.keyword);
         !source_is_over(at) && depth >= 0 && !source_is(at, "case") && !source_is(at, "default");
         at = source_next_code(at)) {
        if (!depth && may_follow && !is_in_value && source_is_word(at)) {
            add_name(names, at, found.line);
        }
        if (!depth && strchr("=,;", *at.start)) {
            is_in_value = *at.start == '=';
        }
        may_follow = source_is_word(at) || strchr("*,>}", *at.start);
        depth += nesting_change(at);
    }
}

void survey_switches(Survey *survey) {
    VEC(Switch) all = {0};
    for (SourceToken at = source_first(&survey->text); !source_is_over(at); at = source_next(at)) {
        if (source_is(at, "switch") && !at.is_in_directive) {
            Switch found = {at, 0};
            free(survey_place(survey, (size_t)(at.start - survey->text.items), &found.line));
            survey_require(VEC_PUSH(&all, found));
        }
    }
    cJSON *names = cJSON_AddObjectToObject(survey->answer, "before_cases");
    for (size_t i = 0; i < all.count; i++) {
        // A line must name one switch.
        if ((i == 0 || all.items[i - 1].line != all.items[i].line) &&
            (i + 1 == all.count || all.items[i + 1].line != all.items[i].line)) {
            add_names(names, all.items[i]);
        }
    }
    VEC_FREE(&all);
}
