#include "source/source.h"

#include "source/compile.h"
#include "support/file.h"
#include "support/vec.h"

typedef struct {
    VEC(Text) contents;
    VEC(IrSource) sources;
} Gathered;

static bool check_options(const assigner_sources *files, Diag *diag) {
    bool has_empty = false;
    for (size_t i = 0; i < files->include_count; i++) {
        has_empty = has_empty || !*files->include_folders[i];
    }
    for (size_t i = 0; i < files->definition_count; i++) {
        has_empty = has_empty || !*files->definitions[i];
    }
    if (has_empty) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE, "-I and -D need a value");
    }
    return files->optimization <= 3 ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE, "the optimisation level must be 0 to 3");
}

static bool gather(Gathered *gathered, const assigner_sources *files, Text *messages, Diag *diag) {
    if (!check_options(files, diag)) {
        return false;
    }
    if (!VEC_RESIZE(&gathered->contents, files->path_count) ||
        !VEC_RESIZE(&gathered->sources, files->path_count)) {
        return diag_out_of_memory(diag);
    }
    for (size_t i = 0; i < files->path_count; i++) {
        const char *path = files->paths[i];
        Text *contents = &gathered->contents.items[i];
        bool is_source = language_of(path) != LANGUAGE_IR;
        if (is_source ? !compile_file(contents, path, files, messages, diag)
                      : !file_read(contents, path, IR_MAX_FILE_SIZE, diag)) {
            return false;
        }
        gathered->sources.items[i] = (IrSource){path, text_string(contents), contents->count,
                                                is_source ? files->optimization : 0, NULL};
    }
    return true;
}

static void gathered_free(Gathered *gathered) {
    for (size_t i = 0; i < gathered->contents.count; i++) {
        text_free(&gathered->contents.items[i]);
    }
    VEC_FREE(&gathered->contents);
    VEC_FREE(&gathered->sources);
}

IrModule *source_load(const assigner_sources *files, Text *messages, Diag *diag) {
    Gathered gathered = {0};
    IrModule *module = NULL;
    if (gather(&gathered, files, messages, diag)) {
        module = ir_link(gathered.sources.items, gathered.sources.count, diag);
    }
    gathered_free(&gathered);
    return module;
}

bool source_write_ir(const char *path, const assigner_sources *files, Text *messages, Diag *diag) {
    for (size_t i = 0; i < files->path_count; i++) {
        if (file_same(path, files->paths[i])) {
            return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0},
                             "this output is also an input; choose another path");
        }
    }
    Gathered gathered = {0};
    Text text = {0};
    Output output = {0};
    bool ok = gather(&gathered, files, messages, diag) &&
              ir_print_linked(&text, gathered.sources.items, gathered.sources.count, diag) &&
              output_open(&output, path, OUTPUT_PUBLIC, diag);
    if (ok) {
        output_write(&output, text.items, text.count);
        ok = output_commit(&output, 1, diag);
    }
    output_close(&output);
    text_free(&text);
    gathered_free(&gathered);
    return ok;
}
