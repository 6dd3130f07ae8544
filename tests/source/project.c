#include "project.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int project_enter(void **state) {
    char folder[] = "/tmp/assigner test-XXXXXX";
    *state = mkdtemp(folder) ? strdup(folder) : NULL;
    return *state ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int project_leave(void **state) {
    int result = chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

void write_file(const char *path, const char *contents) {
    FILE *file = fopen(path, "w");
    bool is_written = file && fputs(contents, file) >= 0;
    assert_true(file && fclose(file) == 0 && is_written);
}

IrModule *build(assigner_sources files) {
    SourceLog log = {0};
    Diag diag = {0};
    IrModule *module = source_load(&files, &log, &diag);
    if (!module) {
        fail_msg("%s%s", text_string(&log.messages), diag.message);
        abort();
    }
    source_log_free(&log);
    return module;
}

IrModule *build_one(const char *path, const char *contents, unsigned optimization) {
    write_file(path, contents);
    return build((assigner_sources){.paths = &path, .path_count = 1, .optimization = optimization});
}

const IrFunction *entry_of(const IrModule *module, const char *name) {
    Diag diag = {0};
    const IrFunction *entry = ir_find_entry(module, name, &diag);
    if (!entry) {
        fail_msg("%s", diag.message);
        abort();
    }
    return entry;
}

void expect_text(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("wanted \"%s\" in \"%s\"", part, text);
    }
}
