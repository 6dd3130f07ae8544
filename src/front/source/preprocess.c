// Runs the preprocessor, which shows what files a source reads and what its macros make of it.
#include <string.h>
#include <unistd.h>

#include "front/load.h"
#include "front/mark_names.h"
#include "front/source/compilation.h"
#include "front/source/extensions.h"
#include "front/source/line_markers.h"
#include "front/source/make_rule.h"
#include "ir/ir.h"
#include "support/file.h"

typedef struct {
    Compilation *compilation;
    size_t fixed_words; // of the command; the rest depend on what the files hold
    // The main file, and the user's headers that clang has read so far. A file that is only
    // embedded is data, and is not among them.
    VEC(const char *) paths;
    bool has_extensions; // in any of them
} Preprocessor;

// Has clang read these contents under the file's own name.
static bool remap(Compilation *compilation, const char *path, const Text *contents) {
    Workspace *workspace = &compilation->workspace;
    WorkFile copy;
    if (strchr(path, ';')) {
        return DIAG_FAIL(compilation->diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0},
                         "the path of a file with zkLLVM's extensions cannot hold a ';'");
    }
    if (!workspace_add_file(workspace, &copy, contents, compilation->diag)) {
        return false;
    }
    const char *pair = workspace_join(workspace, workspace_join(workspace, path, ";"), copy.path);
    const char *words[] = {"-Xclang", "-remap-file", "-Xclang", pair};
    command_add_all(&compilation->command, words, COUNT_OF(words));
    return true;
}

static uint32_t line_of(const Text *contents, SourceToken token) {
    uint32_t line = 1;
    for (const char *at = contents->items; at < token.start; at++) {
        line += *at == '\n';
    }
    return line;
}

// Whether the word, followed by a mark in parentheses, asks if clang has that. In a condition, any
// macro may stand for such a question.
static bool asks_about(SourceToken word, SourceToken mark, bool is_in_condition) {
    return ((source_is(word, "__has_attribute") || source_is(word, "__has_c_attribute") ||
             source_is(word, "__has_cpp_attribute")) ||
            (is_in_condition && !source_is(word, "defined"))) &&
           mark_named(mark.start, source_length(mark)) != MARK_NONE;
}

// Clang would answer no, and the code would go on without its mark.
static bool asks_about_no_mark(const Text *contents, const char *path, Diag *diag) {
    bool is_in_condition = false;
    for (SourceToken word = source_first(contents); !source_is_over(word);) {
        SourceToken next = source_next(word);
        SourceToken mark = next;
        if (word.starts_line) {
            is_in_condition =
                word.is_in_directive && (source_is(next, "if") || source_is(next, "elif"));
        }
        if (source_is_word(word) && source_take(&mark, "(") &&
            asks_about(word, mark, is_in_condition)) {
            return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){path, line_of(contents, mark), 0},
                             "clang cannot be asked whether it has '%.*s'; test for the macro "
                             "__ASSIGNER__ instead",
                             (int)source_length(mark), mark.start);
        }
        word = next;
    }
    return true;
}

typedef bool Visit(Preprocessor *preprocessor, const char *path, Text *contents);

static bool inspect(Preprocessor *preprocessor, const char *path, Text *contents) {
    preprocessor->has_extensions = preprocessor->has_extensions || extensions_are_used(contents);
    return asks_about_no_mark(contents, path, preprocessor->compilation->diag);
}

static bool rewrite(Preprocessor *preprocessor, const char *path, Text *contents) {
    Compilation *compilation = preprocessor->compilation;
    bool is_changed = extensions_replace_pragmas(contents);
    is_changed |=
        compilation->flags->language == LANGUAGE_CPP && extensions_replace_vectors(contents);
    return !is_changed || remap(compilation, path, contents);
}

static bool visit_files(Preprocessor *preprocessor, Visit *visit) {
    bool ok = true;
    for (size_t i = 0; ok && i < preprocessor->paths.count; i++) {
        const char *path = preprocessor->paths.items[i];
        Text contents = {0};
        ok = file_read(&contents, path, IR_MAX_FILE_SIZE, preprocessor->compilation->diag) &&
             visit(preprocessor, path, &contents);
        text_free(&contents);
    }
    return ok;
}

static bool finish_command(Preprocessor *preprocessor) {
    // The warning shows a pragma that macros put together, which would otherwise do nothing.
    static const char *const prelude[] = {"-include", EXTENSIONS_PRELUDE, "-Wunknown-pragmas"};
    Command *command = &preprocessor->compilation->command;
    command->words.count = preprocessor->fixed_words;
    if (!visit_files(preprocessor, inspect)) {
        return false;
    }
    command_add_all(command, prelude, preprocessor->has_extensions ? COUNT_OF(prelude) : 0);
    return !preprocessor->has_extensions || visit_files(preprocessor, rewrite);
}

static bool add_path(Preprocessor *preprocessor, const char *path) {
    for (size_t i = 0; i < preprocessor->paths.count; i++) {
        if (strcmp(preprocessor->paths.items[i], path) == 0) {
            return true;
        }
    }
    path = workspace_join(&preprocessor->compilation->workspace, path, "");
    return path && VEC_PUSH(&preprocessor->paths, path);
}

static bool add_headers(Preprocessor *preprocessor, const Text *preprocessed) {
    Text path = {0};
    bool ok = true;
    for (SourceToken at = source_first(preprocessed); ok && !source_is_over(at);
         at = source_next(at)) {
        LineMarker marker;
        if (line_marker_read(&marker, at) && marker.enters) {
            line_marker_path(&marker, &path);
            // A build may give its own folders with -isystem. "<built-in>" is no file.
            bool is_skipped = (marker.is_system && ir_is_library(text_string(&path))) ||
                              access(text_string(&path), F_OK) != 0;
            ok = !path.failed && (is_skipped || add_path(preprocessor, path.items));
        }
    }
    text_free(&path);
    return ok || diag_out_of_memory(preprocessor->compilation->diag);
}

// Only a run tells which headers are read, even one that fails. If they need rewriting, it takes
// another.
static bool run_until_settled(Preprocessor *preprocessor, Outcome *outcome, const char *rule_path) {
    Compilation *compilation = preprocessor->compilation;
    Command *command = &compilation->command;
    const char *words[] = {"-E", "-MD", "-MT", "text", "-MF", rule_path, compilation->input};
    bool ok = finish_command(preprocessor);
    for (size_t count = 0; ok && count < command->words.count;) {
        count = command->words.count;
        command_add_all(command, words, COUNT_OF(words));
        ok = run_clang(compilation, outcome) && add_headers(preprocessor, &outcome->output) &&
             finish_command(preprocessor);
    }
    return ok;
}

bool preprocess(Compilation *compilation, Outcome *outcome, Text *reads) {
    Diag *diag = compilation->diag;
    Preprocessor preprocessor = {compilation, .fixed_words = compilation->command.words.count};
    WorkFile rule_file;
    Text rule = {0};
    bool ok = (add_path(&preprocessor, compilation->input) || diag_out_of_memory(diag)) &&
              workspace_add_file(&compilation->workspace, &rule_file, NULL, diag) &&
              run_until_settled(&preprocessor, outcome, rule_file.path) &&
              file_read(&rule, rule_file.path, IR_MAX_FILE_SIZE, diag);
    make_rule_read(reads, text_string(&rule));
    text_free(&rule);
    VEC_FREE(&preprocessor.paths);
    return ok && (!reads->failed || diag_out_of_memory(diag));
}
