// Only a mark proves that NAME2 is an old part of NAME, and not a file that the user called so. One
// that merely looks like a part is neither removed nor left to pass for current: the run is
// refused.
#include "api/outputs.h"

#include <string.h>
#include <unistd.h>

#include "assigner/assigner.h"
#include "backend/plonk/files/files.h"
#include "front/source/source.h"
#include "support/file_mark.h"

// Public inputs, shared values and results. No single prover has three.
enum { COLUMNS_OF_A_PART = 3 };

typedef struct {
    const Output *outputs;
    size_t count;
    size_t provers;
} Parts;

char *assigner_prover_path(const char *path, size_t prover, size_t prover_count) {
    Text name = {0};
    text_printf(&name, "%s", path);
    if (prover_count > 1 && !file_is_stream(path)) {
        text_printf(&name, "%zu", prover);
    }
    char *copy = name.failed ? NULL : strdup(text_string(&name));
    text_free(&name);
    return copy;
}

static bool is_being_written(const Parts *parts, const char *path) {
    bool found = false;
    for (size_t i = 0; i < parts->count && !found; i++) {
        found = parts->outputs[i].path && file_same(parts->outputs[i].path, path);
    }
    return found;
}

static bool refuse_unmarked(const char *path, Diag *diag) {
    return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                     "this seems to be left from a run with another number of provers, and could "
                     "be taken for a new file; remove that run's files, or choose another name");
}

static bool list_whole(const Parts *parts, const char *family, PathList *paths, Diag *diag) {
    if (is_being_written(parts, family)) {
        return true;
    }
    return file_has_mark(family, family)
               ? path_list_add(paths, family, diag)
               : !plonk_guess_public_columns(family) || refuse_unmarked(family, diag);
}

// Without public results a part has the columns of a single prover's file, which only that file's
// own mark tells apart.
static bool seems_unmarked_part(const char *path, const char *family) {
    return plonk_guess_public_columns(path) >= COLUMNS_OF_A_PART - 1 &&
           !file_has_mark(path, family) && !file_has_mark(path, path);
}

static const char *name_part(Text *name, const char *family, size_t prover) {
    name->count = 0;
    text_printf(name, "%s%zu", family, prover);
    return text_string(name);
}

// --target-prover leaves gaps, so the search goes on past a few.
static bool list_parts(const Parts *parts, const char *family, PathList *paths, Diag *diag) {
    enum { LONGEST_GAP = 10 };
    Text name = {0};
    bool has_unmarked_run = seems_unmarked_part(name_part(&name, family, 0), family);
    bool done = true;
    size_t prover = parts->provers > 1 ? parts->provers : 0;
    for (size_t gap = 0; done && gap < LONGEST_GAP; prover++) {
        const char *path = name_part(&name, family, prover);
        gap++;
        if (access(path, F_OK) != 0 || is_being_written(parts, path)) {
            continue;
        }
        if (file_has_mark(path, family)) {
            done = path_list_add(paths, path, diag);
            gap = 0;
        } else if (has_unmarked_run && prover && seems_unmarked_part(path, family)) {
            done = refuse_unmarked(path, diag);
        }
    }
    done = done && (!name.failed || diag_out_of_memory(diag));
    text_free(&name);
    return done;
}

static bool list_leftovers(void *context, PathList *paths, Diag *diag) {
    const Parts *parts = context;
    const char *previous = "";
    bool done = true;
    for (size_t i = 0; done && i < parts->count; i++) {
        const char *family = parts->outputs[i].target ? parts->outputs[i].family : NULL;
        if (family && strcmp(family, previous) != 0) {
            done = (parts->provers == 1 || list_whole(parts, family, paths, diag)) &&
                   list_parts(parts, family, paths, diag);
            previous = family;
        }
    }
    return done;
}

bool parts_commit(Output *outputs, size_t count, size_t provers, Diag *diag) {
    Parts parts = {outputs, count, provers};
    return output_commit_replacing(outputs, count, &(Leftovers){list_leftovers, &parts, NULL},
                                   diag);
}

void sources_add(Text *sources, const char *path) {
    if (path) {
        text_append(sources, path, strlen(path) + 1);
    }
}

static bool refuse_replacing(const char *path, const char *victim, Diag *diag) {
    return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                     "this output would replace %s; give it another name", victim);
}

bool sources_spared(const Text *sources, const char *path, Diag *diag) {
    if (sources->failed) {
        return diag_out_of_memory(diag);
    }
    return !source_was_read(sources, path) || refuse_replacing(path, "an input", diag);
}

bool output_open_among(Output *output, const char *const *paths, size_t index, const Text *sources,
                       OutputPrivacy privacy, Diag *diag) {
    for (size_t i = 0; i < index; i++) {
        if (paths[i] && file_same(paths[index], paths[i])) {
            return refuse_replacing(paths[index], "another output", diag);
        }
    }
    return sources_spared(sources, paths[index], diag) &&
           output_open(output, paths[index], privacy, diag);
}
