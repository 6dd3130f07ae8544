#include "front/source/source.h"

#include <string.h>

#include "front/load.h"
#include "front/source/compile.h"
#include "front/source/file_list.h"
#include "front/source/native.h"
#include "front/source/scratch.h"
#include "support/file.h"
#include "support/vec.h"

typedef struct {
    Command extra_flags; // for clang, past the rules for flags
    FileList list;
    VEC(Compiled) files;
    VEC(IrSource) sources;
} Gathered;

static bool check_options(const assigner_sources *files, Diag *diag) {
    return files->optimization <= 3 ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE, "the optimisation level must be 0 to 3");
}

static bool read_listed(Compiled *file, const ListedFile *listed, const assigner_sources *files,
                        SourceLog *log, Diag *diag) {
    const char *path = listed->path;
    text_append(&log->reads, path, strlen(path) + 1);
    if (listed->flags.language == LANGUAGE_IR) {
        return file_read(&file->contents, path, IR_MAX_FILE_SIZE, diag);
    }
    bool is_rust = listed->flags.language >= LANGUAGE_RUST;
    return (is_rust ? compile_rust : compile_file)(file, path, &listed->flags, files, log, diag);
}

// Clang must be told which of the library's functions the program defines, in any of its files.
// That is rare, so they are then compiled a second time.
static bool prefer_own_definitions(Gathered *gathered, const assigner_sources *files, Diag *diag) {
    Command words = {0};
    for (size_t i = 0; i < gathered->files.count; i++) {
        compile_add_own_builtins(&words, &gathered->list.workspace, &gathered->files.items[i]);
    }
    SourceLog repeated = {0};
    bool ok = !words.failed || diag_out_of_memory(diag);
    for (size_t i = 0; ok && words.words.count && i < gathered->files.count; i++) {
        ListedFile *listed = &gathered->list.files.items[i];
        Compiled *file = &gathered->files.items[i];
        if (listed->flags.language == LANGUAGE_C || listed->flags.language == LANGUAGE_CPP) {
            command_add_all(&listed->flags.preprocessor, words.words.items, words.words.count);
            text_free(&file->contents);
            text_free(&file->facts);
            ok = (!listed->flags.preprocessor.failed || diag_out_of_memory(diag)) &&
                 read_listed(file, listed, files, &repeated, diag);
        }
    }
    source_log_free(&repeated);
    VEC_FREE(&words.words);
    return ok;
}

// Rust's iterators show where their loops end only once they are inlined.
static unsigned level_of(Language language, const assigner_sources *files) {
    if (language >= LANGUAGE_RUST && !files->optimization && !files->unoptimized) {
        return 2;
    }
    return language == LANGUAGE_IR ? 0 : files->optimization;
}

static bool gather(Gathered *gathered, const assigner_sources *given, SourceLog *log, Diag *diag) {
    // A variable that outlasts a segment costs an access to memory, unless it is in a register.
    assigner_sources chosen = *given;
    if (given->for_budget && !given->optimization && !given->unoptimized) {
        chosen.optimization = 2;
    }
    const assigner_sources *files = &chosen;
    if (!check_options(files, diag) || !file_list_make(&gathered->list, files, &log->reads, diag)) {
        return false;
    }
    size_t count = chosen.path_count = gathered->list.files.count;
    chosen.paths = NULL;
    if (!VEC_RESIZE(&gathered->files, count) || !VEC_RESIZE(&gathered->sources, count)) {
        return diag_out_of_memory(diag);
    }
    for (size_t i = 0; i < count; i++) {
        ListedFile *listed = &gathered->list.files.items[i];
        if (listed->flags.language == LANGUAGE_C || listed->flags.language == LANGUAGE_CPP) {
            command_add_all(&listed->flags.preprocessor, gathered->extra_flags.words.items,
                            gathered->extra_flags.words.count);
        }
        if (listed->flags.preprocessor.failed || gathered->extra_flags.failed) {
            return diag_out_of_memory(diag);
        }
        if (!read_listed(&gathered->files.items[i], listed, files, log, diag)) {
            return false;
        }
    }
    if (!prefer_own_definitions(gathered, files, diag)) {
        return false;
    }
    bool wants_main = files->entry && strcmp(files->entry, "main") == 0;
    for (size_t i = 0; i < count; i++) {
        const ListedFile *listed = &gathered->list.files.items[i];
        const Compiled *file = &gathered->files.items[i];
        gathered->sources.items[i] =
            (IrSource){listed->path,         text_string(&file->contents),
                       file->contents.count, level_of(listed->flags.language, files),
                       file->facts.items,    files->allow_overruns,
                       files->for_budget,    listed->is_swept_in && !wants_main,
                       file->crates.items};
    }
    return !log->reads.failed || diag_out_of_memory(diag);
}

static void gathered_free(Gathered *gathered) {
    for (size_t i = 0; i < gathered->files.count; i++) {
        text_free(&gathered->files.items[i].contents);
        text_free(&gathered->files.items[i].facts);
        text_free(&gathered->files.items[i].crates);
        scratch_remove(&gathered->files.items[i].scratch);
    }
    VEC_FREE(&gathered->extra_flags.words);
    VEC_FREE(&gathered->files);
    VEC_FREE(&gathered->sources);
    file_list_free(&gathered->list);
}

void source_log_free(SourceLog *log) {
    text_free(&log->messages);
    text_free(&log->reads);
}

bool source_was_read(const Text *reads, const char *path) {
    for (size_t at = 0; at < reads->count; at += strlen(reads->items + at) + 1) {
        if (reads->items[at] && file_same(path, reads->items + at)) {
            return true;
        }
    }
    return false;
}

IrModule *source_load(const assigner_sources *files, SourceLog *log, Diag *diag) {
    Gathered gathered = {0};
    IrModule *module = NULL;
    if (gather(&gathered, files, log, diag)) {
        module = ir_link(gathered.sources.items, gathered.sources.count, diag);
    }
    gathered_free(&gathered);
    return module;
}

static bool is_no_input(const char *path, const SourceLog *log, Diag *diag) {
    return !source_was_read(&log->reads, path) ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0},
                     "this output is also an input; choose another path");
}

static bool write_whole(const char *path, const Text *text, OutputPrivacy privacy, Diag *diag) {
    Output output = {0};
    bool ok = output_open(&output, path, privacy, diag);
    if (ok) {
        output_write(&output, text->items, text->count);
        ok = output_commit(&output, 1, diag);
    }
    output_close(&output);
    return ok;
}

bool source_write_ir(const char *path, const assigner_sources *files, SourceLog *log, Diag *diag) {
    Gathered gathered = {0};
    Text text = {0};
    bool ok = gather(&gathered, files, log, diag) && is_no_input(path, log, diag) &&
              ir_print_linked(&text, gathered.sources.items, gathered.sources.count, diag) &&
              write_whole(path, &text, OUTPUT_PUBLIC, diag);
    text_free(&text);
    gathered_free(&gathered);
    return ok;
}

// The program is loaded as for a circuit first, so that it has the same entry or the same refusal.
static bool link_for_host(Text *bitcode, const Gathered *gathered, const NativeFlags *flags,
                          DescribeEntry *describe, Diag *diag) {
    const IrSource *sources = gathered->sources.items;
    IrModule *module = ir_link(sources, gathered->sources.count, diag);
    NativeEntry entry = {module ? ir_find_entry(module, flags->files.entry, diag) : NULL,
                         .checks_addresses = flags->checks_addresses};
    bool ok = entry.function && describe(&entry.interface, module, entry.function, diag) &&
              ir_link_native(bitcode, sources, gathered->sources.count, &entry, diag);
    text_free(&entry.interface);
    ir_free(module);
    return ok;
}

bool source_write_native(const char *path, const assigner_sources *files, DescribeEntry *describe,
                         SourceLog *log, Diag *diag) {
    Gathered gathered = {0};
    NativeFlags flags = {0};
    Text bitcode = {0};
    Text executable = {0};
    bool ok = native_sort_flags(&flags, &gathered.extra_flags, files, diag) &&
              gather(&gathered, &flags.files, log, diag) && is_no_input(path, log, diag) &&
              link_for_host(&bitcode, &gathered, &flags, describe, diag) &&
              native_build(&executable, &bitcode, &flags, &log->messages, diag) &&
              write_whole(path, &executable, OUTPUT_PROGRAM, diag);
    text_free(&executable);
    text_free(&bitcode);
    gathered_free(&gathered);
    native_flags_free(&flags);
    return ok;
}
