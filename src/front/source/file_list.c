#include "front/source/file_list.h"

#include "front/source/compile.h"
#include "front/source/database.h"

typedef struct {
    FileList *list;
    const assigner_sources *given;
    Diag *diag;
} Lister;

static bool add_each(const Lister *lister, ClangFlags *flags, const char *flag,
                     const char *const *values, size_t count) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const char *words[] = {flag, values[i]};
        ok = flags_add(flags, (GivenFlags){.words = words, .count = COUNT_OF(words)},
                       &lister->list->workspace, lister->diag);
    }
    return ok;
}

// The user's flags win over the build's: as folders by coming first, and otherwise by coming last.
static bool add_file(const Lister *lister, const char *path, const BuildStep *step,
                     bool is_swept_in) {
    const assigner_sources *given = lister->given;
    FileList *list = lister->list;
    ListedFile file = {path, {.language = step ? step->language : language_of(path)}, is_swept_in};
    // A build that names no standard has had its compiler's.
    file.flags.standard = step && step->language == LANGUAGE_C ? "-std=gnu17" : NULL;
    if (!VEC_PUSH(&list->files, file)) {
        return diag_out_of_memory(lister->diag);
    }
    ClangFlags *flags = &VEC_LAST(&list->files).flags;
    return add_each(lister, flags, "-I", given->include_folders, given->include_count) &&
           (!step || flags_add(flags, step->flags, &list->workspace, lister->diag)) &&
           add_each(lister, flags, "-D", given->definitions, given->definition_count) &&
           flags_add(flags, (GivenFlags){.words = given->flags, .count = given->flag_count},
                     &list->workspace, lister->diag);
}

static bool add_named_files(const Lister *lister, const BuildSteps *whole,
                            const BuildSteps *consulted) {
    const assigner_sources *given = lister->given;
    bool has_consulted = !given->compile_commands;
    bool ok = true;
    for (size_t i = 0; ok && i < given->path_count; i++) {
        const char *path = given->paths[i];
        BuildStep *in_whole = database_find(whole, path);
        const BuildStep *step = database_find(consulted, path);
        has_consulted = has_consulted || step;
        if (in_whole) {
            in_whole->is_taken = true;
        }
        ok = is_database(path) || add_file(lister, path, step ? step : in_whole, false);
    }
    return ok && (has_consulted || DIAG_FAIL(lister->diag, ASSIGNER_BAD_INPUT,
                                             (Place){given->compile_commands, 0, 0},
                                             "the compilation database lists none of the files"));
}

bool file_list_make(FileList *list, const assigner_sources *given, Text *reads, Diag *diag) {
    Lister lister = {list, given, diag};
    BuildSteps whole = {0};
    BuildSteps consulted = {0};
    bool ok = !given->compile_commands ||
              database_read(&consulted, given->compile_commands, &list->workspace, reads, diag);
    for (size_t i = 0; ok && i < given->path_count; i++) {
        ok = !is_database(given->paths[i]) ||
             database_read(&whole, given->paths[i], &list->workspace, reads, diag);
    }
    ok = ok && add_named_files(&lister, &whole, &consulted);
    for (size_t i = 0; ok && i < whole.count; i++) {
        ok = whole.items[i].is_taken ||
             add_file(&lister, whole.items[i].path, &whole.items[i], true);
    }
    VEC_FREE(&whole);
    VEC_FREE(&consulted);
    return ok;
}

void file_list_free(FileList *list) {
    for (size_t i = 0; i < list->files.count; i++) {
        flags_free(&list->files.items[i].flags);
    }
    VEC_FREE(&list->files);
    workspace_close(&list->workspace);
}
