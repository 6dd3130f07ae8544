// Clang compiles the user's own text, in which it skips the marks. What they are attached to comes
// from a survey of the preprocessed text, which also says what the compilation must keep.
#include <cJSON.h>
#include <stdio.h>
#include <string.h>

#include "front/load.h"
#include "front/source/compilation.h"
#include "support/home.h"
#include "support/pool.h"

enum { GUESS_SECONDS = 2 };

static const Tool CLANG = {"clang", "install clang-22, or pass LLVM IR", .status_of_errors = 1};

Language language_of(const char *path) {
    static const char *const cpp[] = {".cpp", ".cc", ".cxx", ".c++", ".C"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(cpp); i++) {
        if (strcmp(extension, cpp[i]) == 0) {
            return LANGUAGE_CPP;
        }
    }
    if (extension && (strcmp(extension, ".rs") == 0 || strcmp(extension, ".toml") == 0)) {
        return extension[1] == 'r' ? LANGUAGE_RUST : LANGUAGE_CARGO;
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
        clang_add_language(&command, compilation->flags);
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
static void keep_assertions(Compilation *compilation, int depth) {
    char word[sizeof "-D__ASSIGNER_ASSERTS_AT_-2147483648=,"];
    (void)snprintf(word, sizeof word, "-D__ASSIGNER_ASSERTS_AT_%d=,", depth);
    command_add(&compilation->command, workspace_join(&compilation->workspace, word, ""));
}

static void ask_for_bitcode(Compilation *compilation) {
    const char *words[] = {"-c", "-emit-llvm", "-o", "-", compilation->input};
    command_add_all(&compilation->command, words, COUNT_OF(words));
}

static bool begin(Compilation *compilation, const char *path, const ClangFlags *flags,
                  const assigner_sources *files, Diag *diag) {
    *compilation = (Compilation){
        .path = path,
        .flags = flags,
        .files = files,
        .allowance = {&CLANG, path,
                      files->max_seconds ? files->max_seconds : DEFAULT_COMPILE_SECONDS, 0},
        .diag = diag};
    Workspace *workspace = &compilation->workspace;
    compilation->input = path_from(workspace, NULL, path);
    return (compilation->input || diag_out_of_memory(diag)) &&
           clang_start_command(&compilation->command, workspace, flags, files, diag);
}

static void end(Compilation *compilation) {
    VEC_FREE(&compilation->command.words);
    workspace_close(&compilation->workspace);
}

// Most of each step's time goes to starting clang. So while the survey is made, a second thread
// compiles the file with the command that a survey usually leads to.
typedef struct {
    Compilation main;
    SourceLog *log;
    Outcome facts;
    Compilation guess;
    Diag guess_error;
    Outcome guessed;
} Build;

static bool survey_file(Build *build) {
    Outcome text = {0};
    bool ok = preprocess(&build->main, &text, &build->log->reads) &&
              (!text.has_succeeded || run_survey(&build->main, &text.output, &build->facts));
    outcome_free(&text);
    return ok;
}

// Its time is short, so that two runs together stay within the limit on memory.
static void guess_bitcode(Build *build) {
    Compilation *guess = &build->guess;
    if (begin(guess, build->main.path, build->main.flags, build->main.files, &build->guess_error)) {
        guess->allowance.most_seconds = GUESS_SECONDS;
        keep_assertions(guess, 0);
        ask_for_bitcode(guess);
        build->guessed.has_succeeded =
            run_clang(guess, &build->guessed) && build->guessed.has_succeeded;
    }
    ir_prepare();
}

static bool run_step(void *context, PoolTask task, Diag *diag) {
    (void)diag; // each has its own
    if (task.first) {
        guess_bitcode(context);
    }
    return task.first || survey_file(context);
}

static bool guess_was_right(const Build *build) {
    const Command *wanted = &build->main.command;
    const Command *guessed = &build->guess.command;
    const Allowance *allowance = &build->main.allowance;
    bool was_right = build->guessed.has_succeeded && !wanted->failed &&
                     wanted->words.count == guessed->words.count &&
                     allowance->seconds + build->guess.allowance.seconds <= allowance->most_seconds;
    for (size_t i = 0; was_right && i < wanted->words.count; i++) {
        was_right = strcmp(wanted->words.items[i], guessed->words.items[i]) == 0;
    }
    return was_right;
}

static bool emit_bitcode(Build *build, const cJSON *survey, Outcome *outcome) {
    Compilation *compilation = &build->main;
    const cJSON *depth = NULL;
    cJSON_ArrayForEach(depth, cJSON_GetObjectItem(survey, "asserting_depths")) {
        keep_assertions(compilation, depth->valueint);
    }
    ask_for_bitcode(compilation);
    if (!keep_functions(compilation, cJSON_GetObjectItem(survey, "kept"))) {
        return false;
    }
    if (!guess_was_right(build)) {
        return run_clang(compilation, outcome);
    }
    *outcome = build->guessed;
    build->guessed = (Outcome){0};
    return true;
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

// C23 has new keywords, and no definitions in K&R's style.
static void suggest_older_standard(Compilation *compilation) {
    static const char *const older[] = {"-std=gnu17", "-Wno-implicit-int"};
    if (compilation->flags->language != LANGUAGE_C || compilation->flags->standard) {
        return;
    }
    Outcome outcome = {0};
    command_add_all(&compilation->command, older, COUNT_OF(older));
    if (run_clang(compilation, &outcome) && outcome.has_succeeded) {
        diag_note(compilation->diag, (Place){compilation->path, 0, 0},
                  "it was read as C23, and compiles with -std=gnu17");
    }
    outcome_free(&outcome);
}

static Text take(Text *text) {
    Text taken = *text;
    *text = (Text){0};
    return taken;
}

static bool run_steps(Build *build, Compiled *compiled) {
    Diag unused = {0};
    PoolJob job = {build, run_step, .count = 2, .share = 1};
    job.count = pool_workers(job, build->main.files->threads);
    Outcome code = {0};
    bool ok = pool_run(job, build->main.files->threads, &unused);
    cJSON *survey = build->facts.has_succeeded ? cJSON_Parse(build->facts.output.items) : NULL;
    ok = ok && emit_bitcode(build, survey, &code);
    if (ok) {
        text_append(&build->log->messages, code.log.items, code.log.count);
        ok = judge(&build->main, code.has_succeeded, survey);
        if (!code.has_succeeded) {
            suggest_older_standard(&build->main);
        }
    }
    *compiled = (Compiled){.contents = take(&code.output), .facts = take(&build->facts.output)};
    cJSON_Delete(survey);
    outcome_free(&code);
    return ok;
}

bool compile_file(Compiled *compiled, const char *path, const ClangFlags *flags,
                  const assigner_sources *files, SourceLog *log, Diag *diag) {
    Build build = {.log = log};
    bool ok = begin(&build.main, path, flags, files, diag) && run_steps(&build, compiled);
    outcome_free(&build.facts);
    outcome_free(&build.guessed);
    end(&build.guess);
    end(&build.main);
    return ok;
}

void compile_add_own_builtins(Command *command, Workspace *workspace, const Compiled *compiled) {
    cJSON *survey = compiled->facts.count ? cJSON_Parse(compiled->facts.items) : NULL;
    const cJSON *name = NULL;
    cJSON_ArrayForEach(name, cJSON_GetObjectItem(survey, "own_builtins")) {
        command_add(command, workspace_join(workspace, "-fno-builtin-", name->valuestring));
    }
    cJSON_Delete(survey);
}
