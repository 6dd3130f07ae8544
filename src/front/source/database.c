#include "front/source/database.h"

#include <cJSON.h>
#include <string.h>
#include <strings.h>

#include "front/source/compile.h"
#include "front/source/flag_rules.h"
#include "support/file.h"

enum { LARGEST_FILE = 1 << 28, MOST_RESPONSE_FILES = 64 };

typedef struct {
    const char *path;
    Workspace *workspace;
    Text *reads;
    Diag *diag;
    // Of the entry that is being read.
    size_t number;
    const char *folder;
    Command command;
    unsigned response_files;
} Reader;

bool is_database(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, ".json") == 0;
}

static bool reject(const Reader *reader, const char *fault) {
    return DIAG_FAIL(reader->diag, ASSIGNER_BAD_INPUT, (Place){reader->path, 0, 0},
                     "entry %zu of the compilation database %s", reader->number, fault);
}

static bool read_file(Reader *reader, Text *contents, const char *path) {
    text_append(reader->reads, path, strlen(path) + 1);
    return file_read(contents, path, LARGEST_FILE, reader->diag);
}

// Quotes and backslashes as in a POSIX shell, which is not run: nothing is expanded. Gives the
// word's end, or NULL if a quote is left open.
static const char *unquote(const char *at, Text *word) {
    char quote = 0;
    for (; *at && (quote || !strchr(" \t\r\n", *at)); at++) {
        if (quote ? *at == quote : *at == '"' || *at == '\'') {
            quote = (char)(quote ? 0 : *at);
            continue;
        }
        bool is_escaped =
            *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`\n", at[1])));
        at += is_escaped;
        text_append(word, at, !is_escaped || *at != '\n');
    }
    return quote ? NULL : at;
}

static bool add_word(Reader *reader, const char *word);

static bool add_line(Reader *reader, const char *line) {
    Text word = {0};
    bool ok = true;
    for (const char *at = line; ok && *(at += strspn(at, " \t\r\n"));) {
        word.count = 0;
        at = unquote(at, &word);
        ok = (at || reject(reader, "has a quote that is not closed")) &&
             (!word.failed || diag_out_of_memory(reader->diag)) &&
             add_word(reader, text_string(&word));
    }
    text_free(&word);
    return ok;
}

static bool add_response_file(Reader *reader, const char *name) {
    // CMake makes this list of C++ modules only as it builds.
    const char *extension = strrchr(name, '.');
    if (extension && strcmp(extension, ".modmap") == 0) {
        return true;
    }
    const char *path = path_from(reader->workspace, reader->folder, name);
    Text contents = {0};
    bool ok =
        (++reader->response_files <= MOST_RESPONSE_FILES ||
         reject(reader, "has response files without end")) &&
        (path || diag_out_of_memory(reader->diag)) && read_file(reader, &contents, path) &&
        add_line(reader, text_string(&contents) + text_mark_size(contents.items, contents.count));
    text_free(&contents);
    return ok;
}

// Flags that are handed through to a later stage are unwrapped, and judged like any other.
static bool add_word(Reader *reader, const char *word) {
    if (*word == '@') {
        return add_response_file(reader, word + 1);
    }
    if (flag_is_among(word, "-Wp,*")) {
        for (const char *at = strchr(word, ','); at; at = strchr(at + 1, ',')) {
            command_add(&reader->command,
                        arena_text(&reader->workspace->arena, at + 1, strcspn(at + 1, ",")));
        }
    } else if (!flag_is_among(word, "-Xclang -Xpreprocessor")) {
        command_add(&reader->command, workspace_join(reader->workspace, word, ""));
    }
    return !reader->command.failed || diag_out_of_memory(reader->diag);
}

static bool read_command(Reader *reader, const cJSON *entry) {
    const cJSON *arguments = cJSON_GetObjectItemCaseSensitive(entry, "arguments");
    const char *line = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, "command"));
    bool ok = cJSON_IsArray(arguments) || !line || add_line(reader, line);
    for (const cJSON *word = cJSON_IsArray(arguments) ? arguments->child : NULL; ok && word;
         word = word->next) {
        ok = cJSON_IsString(word) ? add_word(reader, word->valuestring)
                                  : reject(reader, "has an argument that is not a string");
    }
    return ok &&
           (reader->command.words.count || reject(reader, "needs \"command\" or \"arguments\""));
}

// LANGUAGE_IR stands for any other: assembly, Fortran, a header to precompile.
static Language language_named(const char *name) {
    if (strcmp(name, "c") == 0) {
        return LANGUAGE_C;
    }
    return strcmp(name, "c++") == 0 ? LANGUAGE_CPP : LANGUAGE_IR;
}

static Language language_in(const Command *command, const char *path) {
    const char *const *words = command->words.items;
    Language language = language_of(path);
    bool is_launching = true; // as in "ccache g++"
    for (size_t i = 0; i < command->words.count; i++) {
        is_launching = is_launching && *words[i] != '-' && language_of(words[i]) == LANGUAGE_IR;
        if (is_launching && language == LANGUAGE_C && strstr(path_last_part(words[i]), "++")) {
            language = LANGUAGE_CPP;
        } else if (flag_is_among(words[i], "-x*")) {
            const char *name =
                words[i][2] || i + 1 == command->words.count ? words[i] + 2 : words[i + 1];
            language = strcmp(name, "none") == 0 ? language : language_named(name);
        }
    }
    return language;
}

BuildStep *database_find(const BuildSteps *steps, const char *path) {
    for (size_t i = 0; i < steps->count; i++) {
        const char *other = steps->items[i].path;
        if (strcmp(path_last_part(path), path_last_part(other)) == 0 && file_same(path, other)) {
            return &steps->items[i];
        }
    }
    return NULL;
}

static bool add_step(Reader *reader, BuildSteps *steps, const char *path) {
    const char *const *words = reader->command.words.items;
    size_t count = reader->command.words.count;
    Language language = language_in(&reader->command, path);
    // bear also records the process that clang starts for itself.
    if ((language != LANGUAGE_C && language != LANGUAGE_CPP) ||
        (count > 1 && strcmp(words[1], "-cc1") == 0) || database_find(steps, path)) {
        return true;
    }
    if (flag_is_among(path_last_part(words[0]), "cl clang-cl*") || strstr(words[0], "cl.exe")) {
        return reject(reader, "has MSVC's flags; make it with GCC or clang");
    }
    const char *const *kept = (const char *const *)arena_copy(
        &reader->workspace->arena, (const void *)(words + 1), count - 1, sizeof *words);
    BuildStep step = {path, language, {kept, count - 1, reader->path, path, reader->folder}, false};
    return (kept && VEC_PUSH(steps, step)) || diag_out_of_memory(reader->diag);
}

static bool read_entry(Reader *reader, BuildSteps *steps, const cJSON *entry, const char *home) {
    Workspace *workspace = reader->workspace;
    const char *file = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, "file"));
    const char *folder = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, "directory"));
    reader->number++;
    reader->command.words.count = reader->response_files = 0;
    if (!file || !folder) {
        return reject(reader, "needs the strings \"file\" and \"directory\"");
    }
    reader->folder = workspace_join(
        workspace, strcmp(folder, ".") == 0 ? home : path_from(workspace, home, folder), "");
    const char *path = workspace_join(workspace, path_from(workspace, reader->folder, file), "");
    return ((reader->folder && path) || diag_out_of_memory(reader->diag)) &&
           read_command(reader, entry) && add_step(reader, steps, path);
}

static cJSON *parse(const Reader *reader, const Text *contents) {
    const char *text = text_string(contents);
    const char *end = text;
    cJSON *entries = cJSON_ParseWithLengthOpts(text, contents->count + 1, &end, true);
    Place place = {reader->path, 1, 0};
    for (const char *at = text; !entries && *at && at < end; at++) {
        place.line += *at == '\n';
    }
    if (cJSON_IsArray(entries)) {
        return entries;
    }
    diag_report(reader->diag, ASSIGNER_BAD_INPUT, place,
                "a compilation database is a JSON array, in UTF-8, and this is not");
    cJSON_Delete(entries);
    return NULL;
}

bool database_read(BuildSteps *steps, const char *path, Workspace *workspace, Text *reads,
                   Diag *diag) {
    Reader reader = {.path = path, .workspace = workspace, .reads = reads, .diag = diag};
    const char *home = arena_text(&workspace->arena, path, (size_t)(path_last_part(path) - path));
    Text contents = {0};
    bool ok = (home || diag_out_of_memory(diag)) && read_file(&reader, &contents, path);
    cJSON *entries = ok ? parse(&reader, &contents) : NULL;
    ok = entries != NULL;
    for (const cJSON *entry = ok ? entries->child : NULL; ok && entry; entry = entry->next) {
        ok = read_entry(&reader, steps, entry, home);
    }
    cJSON_Delete(entries);
    text_free(&contents);
    VEC_FREE(&reader.command.words);
    return ok && (steps->count || DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0},
                                            "the compilation database lists no C or C++ file"));
}
