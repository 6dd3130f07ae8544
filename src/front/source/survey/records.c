// The survey's answer.
#include <stdlib.h>
#include <string.h>

#include "front/source/survey/survey.h"

typedef struct {
    CXCursor cursor;
    const Marked *marked; // or NULL
    char *name;
    char *symbol; // NULL for a template, whose instances are found by name and line
    char *file;
    unsigned line;
    bool is_definition;
} Declaration;

// A build may give its own folders with -isystem, so the entry counts wherever it lies.
static bool is_users(const Survey *survey, CXCursor cursor) {
    if (!clang_Location_isInSystemHeader(clang_getCursorLocation(cursor))) {
        return true;
    }
    const char *colon = strrchr(survey->entry, ':');
    char *name = *survey->entry ? survey_take(clang_getCursorSpelling(cursor)) : NULL;
    bool is_entry = name && strcmp(colon ? colon + 1 : survey->entry, name) == 0;
    free(name);
    return is_entry;
}

static unsigned depth_at(const Survey *survey, size_t offset) {
    unsigned depth = 0;
    for (size_t i = 0; i < survey->nestings.count && survey->nestings.items[i].offset < offset;
         i++) {
        depth = survey->nestings.items[i].depth;
    }
    return depth;
}

// Unless one is named, the entry is a marked function, or else the only one in the program.
static bool is_wanted(const Survey *survey, const Declaration *function) {
    const char *short_name = strrchr(survey->entry, ':');
    return (function->marked && function->marked->is_circuit) ||
           strcmp(short_name ? short_name + 1 : survey->entry, function->name) == 0 ||
           (function->symbol && strcmp(survey->entry, function->symbol) == 0);
}

static bool has_circuit(const Survey *survey) {
    bool is_found = false;
    for (size_t i = 0; i < survey->marked.count; i++) {
        is_found = is_found || survey->marked.items[i].is_circuit;
    }
    return is_found;
}

static bool has_depth(const cJSON *depths, unsigned wanted) {
    const cJSON *depth = NULL;
    cJSON_ArrayForEach(depth, depths) {
        if (depth->valueint == (int)wanted) {
            return true;
        }
    }
    return false;
}

static void prepare_entry(Survey *survey, const Declaration *function) {
    cJSON *depths = cJSON_GetObjectItem(survey->answer, "asserting_depths");
    unsigned depth = depth_at(survey, cursor_offset(function->cursor));
    if (!has_depth(depths, depth)) {
        cJSON_AddItemToArray(depths, cJSON_CreateNumber(depth));
    }
    if (function->symbol && (clang_getCursorLinkage(function->cursor) != CXLinkage_External ||
                             clang_Cursor_isFunctionInlined(function->cursor))) {
        cJSON_AddItemToArray(cJSON_GetObjectItem(survey->answer, "kept"),
                             cJSON_CreateString(function->symbol));
    }
}

// The files in which NDEBUG still drops an assertion, as keys.
static cJSON *files_without_assertions(const Survey *survey) {
    const cJSON *depths = cJSON_GetObjectItem(survey->answer, "asserting_depths");
    cJSON *files = cJSON_CreateObject();
    for (size_t i = 0; i < survey->dropped_assertions.count; i++) {
        size_t offset = survey->dropped_assertions.items[i];
        unsigned line = 0;
        char *file = survey_place(survey, offset, &line);
        if (!cJSON_GetObjectItemCaseSensitive(files, file) &&
            !has_depth(depths, depth_at(survey, offset))) {
            cJSON_AddNullToObject(files, file);
        }
        free(file);
    }
    return files;
}

// The position of the first parameter pack, counted from the last parameter, which is 1; or 0.
static size_t pack_from_end(CXCursor function) {
    CursorList parameters = cursor_parameters(function);
    size_t position = 0;
    for (size_t i = 0; i < parameters.count && !position; i++) {
        char *type = survey_take(clang_getTypeSpelling(clang_getCursorType(parameters.items[i])));
        size_t length = strlen(type);
        position = length > 3 && strcmp(type + length - 3, "...") == 0 ? parameters.count - i : 0;
        free(type);
    }
    VEC_FREE(&parameters);
    return position;
}

static void add_text(cJSON *record, const char *key, const Text *text) {
    survey_require(!text->failed);
    if (text->count) {
        cJSON_AddStringToObject(record, key, text->items);
    }
}

static void add_marks(cJSON *record, const Declaration *function) {
    const Marked *marked = function->marked;
    size_t pack = marked->privacy.count && !function->symbol ? pack_from_end(function->cursor) : 0;
    if (marked->is_circuit) {
        cJSON_AddTrueToObject(record, "is_circuit");
    }
    add_text(record, "privacy", &marked->privacy);
    add_text(record, "refusal", &marked->refusal);
    if (pack == 1) {
        cJSON_AddTrueToObject(record, "ends_in_pack");
    } else if (pack) {
        cJSON_AddStringToObject(record, "refusal",
                                "a template with private parameters may have a parameter pack "
                                "only at the end");
    }
}

// The preprocessor joins the lines that a comment or a macro's call spans, so the name may really
// stand on any line before the next that it starts.
static unsigned last_line_of(const Survey *survey, const Declaration *function) {
    SourceToken at = source_from(&survey->text, cursor_offset(function->cursor));
    do {
        at = source_next(at);
    } while (!source_is_over(at) && (!at.starts_line || at.is_in_directive));
    unsigned line = 0;
    char *file = survey_place(survey, (size_t)(at.start - survey->text.items), &line);
    bool is_known =
        !source_is_over(at) && strcmp(file, function->file) == 0 && line > function->line;
    free(file);
    return is_known ? line - 1 : UINT32_MAX;
}

static void add_record(Survey *survey, const Declaration *function, const cJSON *unasserted) {
    cJSON *record = cJSON_CreateObject();
    Text lengths = {0};
    if (function->marked) {
        add_marks(record, function);
    }
    if (function->is_definition && cJSON_GetObjectItemCaseSensitive(unasserted, function->file)) {
        cJSON_AddStringToObject(record, "refusal",
                                "NDEBUG has dropped the assertions of its file; mark its "
                                "definition [[circuit]], or do without NDEBUG");
    }
    survey_lengths(&lengths, function->cursor);
    add_text(record, "lengths", &lengths);
    add_text(record, "enum_bases", &survey->enum_bases);
    text_free(&lengths);
    if (!record->child) {
        cJSON_Delete(record);
        return;
    }
    cJSON_AddStringToObject(record, "name", function->name);
    if (function->symbol) {
        cJSON_AddStringToObject(record, "symbol", function->symbol);
    } else {
        cJSON_AddNumberToObject(record, "last_line", last_line_of(survey, function));
    }
    cJSON_AddStringToObject(record, "file", function->file);
    cJSON_AddNumberToObject(record, "line", function->line);
    cJSON_AddBoolToObject(record, "is_definition", function->is_definition);
    cJSON_AddBoolToObject(record, "is_local",
                          clang_getCursorLinkage(function->cursor) != CXLinkage_External);
    cJSON_AddItemToArray(cJSON_GetObjectItem(survey->answer, "functions"), record);
}

static void refuse_twins(Survey *survey, const Declaration *function, const Declaration *all,
                         size_t count) {
    for (size_t i = 0; !function->symbol && function->marked && i < count; i++) {
        if (all[i].marked != function->marked && all[i].line == function->line &&
            strcmp(all[i].name, function->name) == 0 && strcmp(all[i].file, function->file) == 0) {
            survey_fail(survey, cursor_offset(function->cursor),
                        "a marked template shares its name and its line with another function; "
                        "give each a line of its own");
        }
    }
}

static Declaration describe(const Survey *survey, CXCursor cursor, const Marked *marked) {
    Declaration function = {cursor, marked, survey_take(clang_getCursorSpelling(cursor)),
                            .is_definition = cursor_is_definition(survey, cursor)};
    function.file = survey_place(survey, cursor_offset(cursor), &function.line);
    if (!cursor_is_templated(cursor)) {
        function.symbol = survey_take(clang_Cursor_getMangling(cursor));
    }
    return function;
}

void survey_records(Survey *survey) {
    VEC(Declaration) all = {0};
    cJSON_AddArrayToObject(survey->answer, "kept");
    cJSON_AddArrayToObject(survey->answer, "functions");
    cJSON *depths = cJSON_AddArrayToObject(survey->answer, "asserting_depths");
    if (survey->is_alone && !*survey->entry && !has_circuit(survey)) {
        cJSON_AddItemToArray(depths, cJSON_CreateNumber(0));
    }
    for (size_t i = 0; i < survey->functions.count; i++) {
        CXCursor cursor = survey->functions.items[i];
        const Marked *marked = survey_find_marked(survey, cursor);
        if (marked || (is_users(survey, cursor) && !clang_isInvalidDeclaration(cursor))) {
            survey_require(VEC_PUSH(&all, describe(survey, cursor, marked)));
            if (VEC_LAST(&all).is_definition && is_wanted(survey, &VEC_LAST(&all))) {
                prepare_entry(survey, &VEC_LAST(&all));
            }
        }
    }
    survey_enum_bases(&survey->enum_bases, survey->unit);
    cJSON *unasserted = files_without_assertions(survey);
    Text questions = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Declaration *function = &all.items[i];
        refuse_twins(survey, function, all.items, all.count);
        add_record(survey, function, unasserted);
        if (function->is_definition && function->symbol) {
            survey_ask_if_builtin(&questions, function->cursor, function->symbol);
        }
    }
    survey_own_builtins(survey, &questions);
    text_free(&questions);
    cJSON_Delete(unasserted);
    for (size_t i = 0; i < all.count; i++) {
        free(all.items[i].name);
        free(all.items[i].symbol);
        free(all.items[i].file);
    }
    VEC_FREE(&all);
}
