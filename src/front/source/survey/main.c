#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "front/load.h"
#include "front/source/survey/survey.h"
#include "support/file.h"

// Status 1 would say that the file has errors.
enum { STATUS_STOPPED = 2, FIRST_FLAG = 4 };

void survey_require(bool has_memory) {
    if (!has_memory) {
        _Exit(STATUS_STOPPED);
    }
}

char *survey_take(CXString string) {
    const char *text = clang_getCString(string);
    char *copy = strdup(text ? text : "");
    survey_require(copy != NULL);
    clang_disposeString(string);
    return copy;
}

char *survey_place(const Survey *survey, size_t offset, unsigned *line) {
    CXString file;
    clang_getPresumedLocation(
        clang_getLocationForOffset(survey->unit, survey->file, (unsigned)offset), &file, line,
        NULL);
    return survey_take(file);
}

void survey_fail(Survey *survey, size_t offset, const char *format, ...) {
    if (cJSON_HasObjectItem(survey->answer, "error")) {
        return;
    }
    char message[ASSIGNER_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    unsigned line = 0;
    char *file = survey_place(survey, offset, &line);
    cJSON *error = cJSON_AddObjectToObject(survey->answer, "error");
    cJSON_AddStringToObject(error, "file", file);
    cJSON_AddNumberToObject(error, "line", line);
    cJSON_AddStringToObject(error, "message", message);
    free(file);
}

// So that no fact is dropped in silence.
static void *allocate_or_stop(size_t size) {
    void *memory = malloc(size);
    survey_require(memory != NULL);
    return memory;
}

static void parse(Survey *survey, char **flags, int flag_count) {
    // Macros have had their turn. Only the one warning is wanted, from every file.
    static const char *const always[] = {"-undef",           "-nostdinc",
                                         "-ferror-limit=0",  "-Wno-everything",
                                         "-Wsystem-headers", "-Wunknown-attributes"};
    VEC(const char *) words = {0};
    // These come last, so that no build's -Wno-attributes hides a misspelt mark.
    for (size_t i = 0, given = (size_t)flag_count; i < given + COUNT_OF(always); i++) {
        survey_require(VEC_PUSH(&words, i < given ? flags[i] : always[i - given]));
    }
    struct CXUnsavedFile text = {"survey", survey->text.items, survey->text.count};
    // Skipping bodies halves the work.
    unsigned options = CXTranslationUnit_KeepGoing | CXTranslationUnit_SkipFunctionBodies;
    survey->unit = clang_parseTranslationUnit(clang_createIndex(0, 0), text.Filename, words.items,
                                              (int)words.count, &text, 1, options);
    survey_require(survey->unit != NULL);
    survey->file = clang_getFile(survey->unit, text.Filename);
    VEC_FREE(&words);
}

int main(int argc, char **argv) {
    Text preprocessed = {0};
    Diag diag = {0};
    if (argc < FIRST_FLAG || !file_read(&preprocessed, argv[1], IR_MAX_FILE_SIZE, &diag)) {
        return STATUS_STOPPED;
    }
    cJSON_InitHooks(&(cJSON_Hooks){allocate_or_stop, free});
    Survey survey = {.entry = argv[2],
                     .is_alone = strcmp(argv[3], "alone") == 0,
                     .answer = cJSON_CreateObject()};
    for (int i = FIRST_FLAG; i < argc; i++) {
        survey.has_ms_extensions |= strcmp(argv[i], "-fms-extensions") == 0;
    }
    survey_respell(&survey, &preprocessed);
    text_free(&preprocessed);
    parse(&survey, argv + FIRST_FLAG, argc - FIRST_FLAG);
    survey.functions = cursor_functions(survey.unit);
    survey_marks(&survey);
    survey_records(&survey);
    survey_switches(&survey);
    bool is_printed = fputs(cJSON_PrintUnformatted(survey.answer), stdout) >= 0 && !fflush(stdout);
    // Taking the syntax tree apart would only take time.
    _Exit(is_printed ? EXIT_SUCCESS : STATUS_STOPPED);
}
