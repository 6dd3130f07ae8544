// Clang compiles the user's own text, in which it skips the marks. What they are attached to comes
// from a survey of the preprocessed text, which also says what the compilation must keep.
#include <cJSON.h>
#include <stdio.h>
#include <string.h>

#include "front/source/compilation.h"
#include "support/home.h"

enum { DEFAULT_SECONDS = 15 };

Language language_of(const char *path) {
    static const char *const cpp[] = {".cpp", ".cc", ".cxx", ".c++", ".C"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(cpp); i++) {
        if (strcmp(extension, cpp[i]) == 0) {
            return LANGUAGE_CPP;
        }
    }
    return extension && strcmp(extension, ".c") == 0 ? LANGUAGE_C : LANGUAGE_IR;
}

static bool run_survey(Compilation *compilation, const Text *preprocessed, Outcome *outcome) {
    const assigner_sources *files = compilation->files;
    Workspace *workspace = &compilation->workspace;
    Diag *diag = compilation->diag;
    Text program = {0};
    Command command = {0};
    WorkFile text;
    bool ok = home_find(&program, "assigner-survey", diag) &&
              workspace_add_file(workspace, &text, preprocessed, diag);
    if (ok) {
        const char *words[] = {program.items, text.path, files->entry ? files->entry : "",
                               files->path_count == 1 ? "alone" : "linked"};
        command_add_all(&command, words, COUNT_OF(words));
        clang_add_language(&command, language_of(compilation->path));
        ok = process_run(outcome, &command, workspace, &compilation->allowance, diag);
    }
    VEC_FREE(&command.words);
    text_free(&program);
    return ok;
}

// Clang emits a static or inline function only if something refers to its symbol.
static bool keep_functions(Compilation *compilation, const cJSON *symbols) {
    Text header = {0};
    const cJSON *symbol = NULL;
    size_t count = 0;
    cJSON_ArrayForEach(symbol, symbols) {
        text_printf(&header,
                    "[[gnu::weakref(\"%s\")]] static void __assigner_kept%zu(void);\n"
                    "[[gnu::used, gnu::nodebug]] static void (*const __assigner_keep%zu)(void) =\n"
                    "    __assigner_kept%zu;\n",
                    symbol->valuestring, count, count, count);
        count++;
    }
    WorkFile file;
    bool ok =
        !count || workspace_add_file(&compilation->workspace, &file, &header, compilation->diag);
    if (ok && count) {
        command_add(&compilation->command, "-include");
        command_add(&compilation->command, file.path);
    }
    text_free(&header);
    return ok;
}

// See guest/include/assert.h.
static void keep_assertions(Compilation *compilation, const cJSON *depths) {
    const cJSON *depth = NULL;
    cJSON_ArrayForEach(depth, depths) {
        char word[sizeof "-D__ASSIGNER_ASSERTS_AT_-2147483648=,"];
        (void)snprintf(word, sizeof word, "-D__ASSIGNER_ASSERTS_AT_%d=,", depth->valueint);
        command_add(&compilation->command, workspace_join(&compilation->workspace, word, ""));
    }
}

static bool emit_bitcode(Compilation *compilation, const cJSON *survey, Outcome *outcome) {
    const char *words[] = {"-c", "-emit-llvm", "-o", "-", compilation->input};
    keep_assertions(compilation, cJSON_GetObjectItem(survey, "asserting_depths"));
    command_add_all(&compilation->command, words, COUNT_OF(words));
    return keep_functions(compilation, cJSON_GetObjectItem(survey, "kept")) &&
           process_run(outcome, &compilation->command, &compilation->workspace,
                       &compilation->allowance, compilation->diag);
}

// Clang's own errors come first: the survey of a broken file means little.
static bool judge(const Compilation *compilation, bool has_compiled, const cJSON *survey) {
    Place place = {compilation->path, 0, 0};
    const cJSON *error = cJSON_GetObjectItem(survey, "error");
    if (!has_compiled) {
        return DIAG_FAIL(compilation->diag, ASSIGNER_BAD_INPUT, place, "the file does not compile");
    }
    if (error) {
        place = (Place){cJSON_GetStringValue(cJSON_GetObjectItem(error, "file")),
                        (uint32_t)cJSON_GetNumberValue(cJSON_GetObjectItem(error, "line")), 0};
        return DIAG_FAIL(compilation->diag, ASSIGNER_BAD_INPUT, place, "%s",
                         cJSON_GetStringValue(cJSON_GetObjectItem(error, "message")));
    }
    return survey || DIAG_FAIL(compilation->diag, ASSIGNER_UNSUPPORTED, place,
                               "libclang cannot read the file's declarations");
}

static Text take(Text *text) {
    Text taken = *text;
    *text = (Text){0};
    return taken;
}

static bool run_steps(Compilation *compilation, Compiled *compiled, SourceLog *log) {
    Outcome text = {0};
    Outcome facts = {0};
    Outcome code = {0};
    bool ok = preprocess(compilation, &text, &log->reads) &&
              (!text.has_succeeded || run_survey(compilation, &text.output, &facts));
    outcome_free(&text);
    cJSON *survey = facts.has_succeeded ? cJSON_Parse(facts.output.items) : NULL;
    ok = ok && emit_bitcode(compilation, survey, &code);
    if (ok) {
        text_append(&log->messages, code.log.items, code.log.count);
        ok = judge(compilation, code.has_succeeded, survey);
    }
    *compiled = (Compiled){take(&code.output), take(&facts.output)};
    cJSON_Delete(survey);
    outcome_free(&facts);
    outcome_free(&code);
    return ok;
}

bool compile_file(Compiled *compiled, const char *path, const assigner_sources *files,
                  SourceLog *log, Diag *diag) {
    Compilation compilation = {
        .path = path,
        .files = files,
        .allowance = {path, files->max_seconds ? files->max_seconds : DEFAULT_SECONDS, 0},
        .diag = diag};
    Workspace *workspace = &compilation.workspace;
    // Clang would take these for an option or a file of options.
    compilation.input = workspace_join(workspace, *path == '-' || *path == '@' ? "./" : "", path);
    bool ok =
        (compilation.input || diag_out_of_memory(diag)) &&
        clang_start_command(&compilation.command, workspace, language_of(path), files, diag) &&
        run_steps(&compilation, compiled, log);
    VEC_FREE(&compilation.command.words);
    workspace_close(workspace);
    return ok;
}
