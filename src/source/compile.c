#include "source/compile.h"

#include <string.h>
#include <unistd.h>

#include "source/clang.h"
#include "source/extensions.h"
#include "source/marks.h"
#include "support/file.h"

typedef struct {
    const char *path;
    Workspace workspace;
    Command command;
    size_t fixed_words;  // of the command; the rest depend on what the files hold
    const char *input;   // the path, as clang is given it
    bool has_extensions; // in any file so far
    const char *bitcode; // these three are the paths of clang's outputs
    const char *dependencies;
    const char *log;
    Diag *diag;
} Compilation;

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

static bool write_copy(const char *path, const Text *contents, Diag *diag) {
    Output output = {0};
    bool ok = path ? output_open(&output, path, OUTPUT_PRIVATE, diag) : diag_out_of_memory(diag);
    if (ok) {
        output_write(&output, contents->items, contents->count);
        ok = output_commit(&output, 1, diag);
    }
    output_close(&output);
    return ok;
}

static void add_words(Compilation *compilation, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        command_add(&compilation->command, words[i]);
    }
}

// Has clang read these contents under the file's own name.
static bool remap(Compilation *compilation, const char *path, const Text *contents) {
    Workspace *workspace = &compilation->workspace;
    if (strchr(path, ';')) {
        return DIAG_FAIL(compilation->diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0},
                         "the path of a file with marks cannot hold a ';'");
    }
    const char *copy = contents->failed ? NULL : workspace_new_path(workspace);
    const char *words[] = {"-Xclang", "-remap-file", "-Xclang",
                           workspace_join(workspace, workspace_join(workspace, path, ";"), copy)};
    add_words(compilation, words, COUNT_OF(words));
    return write_copy(copy, contents, compilation->diag);
}

typedef bool Visit(Compilation *compilation, const char *path, Text *contents);

static bool look_for_extensions(Compilation *compilation, const char *path, Text *contents) {
    (void)path;
    compilation->has_extensions = compilation->has_extensions || extensions_are_used(contents);
    return true;
}

static bool rewrite(Compilation *compilation, const char *path, Text *contents) {
    bool is_changed = marks_replace(contents);
    if (compilation->has_extensions) {
        is_changed |= extensions_replace_pragmas(contents);
        is_changed |=
            language_of(compilation->path) == LANGUAGE_CPP && extensions_replace_vectors(contents);
    }
    return !is_changed || remap(compilation, path, contents);
}

static bool visit_file(Compilation *compilation, const char *path, Visit *visit) {
    Text contents = {0};
    bool ok = file_read(&contents, path, IR_MAX_FILE_SIZE, compilation->diag) &&
              visit(compilation, path, &contents);
    text_free(&contents);
    return ok;
}

// Takes the next path off a rule for make.
static bool take_dependency(Text *path, const char **rule) {
    const char *at = *rule;
    while (*at == ' ' || *at == '\n' || (at[0] == '\\' && at[1] == '\n')) {
        at++;
    }
    for (path->count = 0; *at && *at != ' ' && *at != '\n'; at++) {
        at += (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$');
        text_append(path, at, 1);
    }
    *rule = at;
    return path->count && !path->failed;
}

// The main file, and the user's headers that clang has read so far.
static bool visit_files(Compilation *compilation, Visit *visit) {
    Text dependencies = {0};
    Text path = {0};
    bool ok =
        visit_file(compilation, compilation->input, visit) &&
        (access(compilation->dependencies, F_OK) != 0 ||
         file_read(&dependencies, compilation->dependencies, IR_MAX_FILE_SIZE, compilation->diag));
    const char *rule = text_string(&dependencies);
    // The target and the main file come first.
    for (size_t i = 0; ok && take_dependency(&path, &rule); i++) {
        ok = i < 2 || visit_file(compilation, path.items, visit);
    }
    ok = ok && (!path.failed || diag_out_of_memory(compilation->diag));
    text_free(&path);
    text_free(&dependencies);
    return ok;
}

static bool finish_command(Compilation *compilation) {
    // The warning shows a pragma that macros put together, which would otherwise do nothing.
    static const char *const prelude[] = {"-include", EXTENSIONS_PRELUDE, "-Wunknown-pragmas"};
    compilation->command.words.count = compilation->fixed_words;
    if (!visit_files(compilation, look_for_extensions)) {
        return false;
    }
    add_words(compilation, prelude, compilation->has_extensions ? COUNT_OF(prelude) : 0);
    return visit_files(compilation, rewrite) &&
           (!compilation->command.failed || diag_out_of_memory(compilation->diag));
}

static bool prepare(Compilation *compilation, const assigner_sources *files) {
    Workspace *workspace = &compilation->workspace;
    const char *path = compilation->path;
    // Clang would take these for an option or a file of options.
    const char *input = workspace_join(workspace, *path == '-' || *path == '@' ? "./" : "", path);
    compilation->bitcode = workspace_new_path(workspace);
    compilation->dependencies = workspace_new_path(workspace);
    compilation->log = workspace_new_path(workspace);
    if (!clang_start_command(&compilation->command, workspace, language_of(path), files,
                             compilation->diag)) {
        return false;
    }
    const char *words[] = {
        "-MMD", "-MT", "bitcode", "-MF", compilation->dependencies, "-o", compilation->bitcode,
        input};
    add_words(compilation, words, COUNT_OF(words));
    compilation->input = input;
    compilation->fixed_words = compilation->command.words.count;
    return compilation->command.failed ? diag_out_of_memory(compilation->diag)
                                       : finish_command(compilation);
}

static bool run(Compilation *compilation, bool *has_succeeded) {
    if (!clang_run(&compilation->command, compilation->log, has_succeeded, compilation->diag)) {
        return false;
    }
    *has_succeeded = *has_succeeded && access(compilation->bitcode, R_OK) == 0;
    return true;
}

// Only a run tells which headers are read, even one that fails. If they need rewriting, it takes
// another.
static bool compile_with_headers(Compilation *compilation, bool *has_succeeded) {
    size_t words = 0;
    while (words < compilation->command.words.count) {
        words = compilation->command.words.count;
        if (!run(compilation, has_succeeded) || !finish_command(compilation)) {
            return false;
        }
    }
    return true;
}

static bool judge(const Compilation *compilation, bool has_succeeded, const char *log) {
    Place place = {compilation->path, 0, 0};
    if (!has_succeeded) {
        return DIAG_FAIL(compilation->diag, ASSIGNER_BAD_INPUT, place, "the file does not compile");
    }
    // Going on would make a private input public.
    if (strstr(log, "warning: unknown attribute 'private_input'") ||
        strstr(log, "warning: unknown attribute 'circuit'")) {
        return DIAG_FAIL(compilation->diag, ASSIGNER_BAD_INPUT, place,
                         "clang ignored a mark; write [[circuit]] and [[private_input]] whole, "
                         "brackets included, in a file");
    }
    return true;
}

bool compile_file(Text *bitcode, const char *path, const assigner_sources *files, Text *messages,
                  Diag *diag) {
    Compilation compilation = {.path = path, .diag = diag};
    Text log = {0};
    bool has_succeeded = false;
    bool ok = workspace_open(&compilation.workspace, diag) && prepare(&compilation, files) &&
              compile_with_headers(&compilation, &has_succeeded) &&
              file_read(&log, compilation.log, IR_MAX_FILE_SIZE, diag);
    marks_restore(&log);
    text_append(messages, log.items, log.count);
    ok = ok && judge(&compilation, has_succeeded, text_string(&log)) &&
         file_read(bitcode, compilation.bitcode, IR_MAX_FILE_SIZE, diag);
    text_free(&log);
    VEC_FREE(&compilation.command.words);
    workspace_close(&compilation.workspace);
    return ok;
}
