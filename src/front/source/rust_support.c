// Builds guest/rust. Only the compiler that made a crate can read it, so that happens on first use,
// and the result is cached under a checksum of the toolchain, the flags and the sources.
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "front/source/rust.h"
#include "front/source/scratch.h"
#include "support/cache_folder.h"
#include "support/checksum.h"
#include "support/file.h"
#include "support/home.h"

static const Tool RUSTC = {"rustc", "install Rust", .status_of_errors = 1, .writes_files = true,
                           .runs_others = true};

typedef struct {
    const char *name;
    const char *source;
    const char *flag;
} Crate;

// The first holds the macros, which the others use.
static const Crate CRATES[] = {{"assigner_macros", "macros.rs", "--crate-type=proc-macro"},
                               {"assigner", "lib.rs", NULL},
                               {"assigner_runtime", "runtime.rs", NULL},
                               {"assigner_core", "prelude.rs", NULL},
                               {"assigner_std", "prelude.rs", "--cfg=stands_for_std"}};

static const char *const SOURCES[] = {"macros.rs", "lib.rs",     "fields.rs", "hashes.rs",
                                      "hint.rs",   "runtime.rs", "prelude.rs"};

static const char *crate_path(RustBuild *build, const char *folder, const Crate *crate) {
    return rust_format(build, "%s/lib%s.%s", folder, crate->name, crate == CRATES ? "so" : "rlib");
}

static bool build_crate(RustBuild *build, const char *sources, const char *folder,
                        const Crate *crate) {
    const char *words[] = {"rustc",
                           "--edition=2024",
                           "--cap-lints=allow",
                           rust_format(build, "--crate-name=%s", crate->name),
                           rust_format(build, "--out-dir=%s", folder),
                           rust_format(build, "--remap-path-prefix=%s=guest/rust", sources),
                           rust_format(build, "%s/%s", sources, crate->source)};
    Command command = rust_command(build);
    command_add_all(&command, words, COUNT_OF(words));
    command_add_all(&command, &crate->flag, crate->flag != NULL);
    if (crate != CRATES) {
        const char *macros = crate_path(build, folder, CRATES);
        command_add(&command,
                    workspace_join(&build->workspace, "--extern=assigner_macros=", macros));
        command_add(&command, "--crate-type=rlib");
        command_add(&command, RUST_TARGET_FLAG);
        rust_add_common_flags(&command);
    }
    Outcome outcome = {0};
    bool ok = rust_run(build, &RUSTC, &command, &outcome,
                       "rustc cannot build assigner's own crates; it must be 1.88 or later, with a "
                       "linker and the target " RUST_TARGET);
    outcome_free(&outcome);
    return ok;
}

static bool build_crates(RustBuild *build, const char *sources, const char *folder) {
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(CRATES); i++) {
        ok = build_crate(build, sources, folder, &CRATES[i]);
    }
    return ok;
}

// Leaves the path empty if there is no cache that can be trusted and written.
static bool find_entry(RustBuild *build, Text *path, const char *sources, const char *toolchain) {
    Text key = {0};
    Command flags = {0};
    rust_add_common_flags(&flags);
    text_printf(&key, "%s", toolchain);
    for (size_t i = 0; i < flags.words.count; i++) {
        text_printf(&key, "%s\n", flags.words.items[i]);
    }
    bool ok = !flags.failed || diag_out_of_memory(build->diag);
    for (size_t i = 0; ok && i < COUNT_OF(SOURCES); i++) {
        const char *source = rust_format(build, "%s/%s", sources, SOURCES[i]);
        ok = source && file_read(&key, source, IR_MAX_FILE_SIZE, build->diag);
    }
    bool has_cache = ok && cache_folder_find(path);
    text_printf(path, "/rust-%016" PRIx64, checksum_bytes(key.items, key.count));
    if (!has_cache || path->failed || !cache_folder_make(path->items)) {
        text_free(path);
    }
    VEC_FREE(&flags.words);
    text_free(&key);
    return ok;
}

static bool is_complete(RustBuild *build, const char *folder) {
    for (size_t i = 0; i < COUNT_OF(CRATES); i++) {
        const char *path = crate_path(build, folder, &CRATES[i]);
        if (!path || access(path, R_OK) != 0) {
            return false;
        }
    }
    return true;
}

// Runs that race each build a folder of their own, and the first to move it into place wins.
static bool fill_entry(RustBuild *build, const char *sources, const char *entry) {
    Diag ignored = {0};
    Scratch fresh = {0};
    if (is_complete(build, entry) || !scratch_make(&fresh, entry, &ignored)) {
        return true;
    }
    bool ok = build_crates(build, sources, fresh.path.items);
    if (ok && rename(fresh.path.items, entry) != 0 && !is_complete(build, entry)) {
        folder_remove(entry);
        (void)rename(fresh.path.items, entry);
    }
    scratch_remove(&fresh);
    return ok;
}

bool rust_build_support(RustBuild *build, const char *toolchain) {
    Text sources = {0};
    Text entry = {0};
    bool ok = home_find(&sources, "guest/rust", build->diag) &&
              find_entry(build, &entry, sources.items, toolchain) &&
              (!entry.count || fill_entry(build, sources.items, entry.items));
    bool is_cached = ok && entry.count && is_complete(build, entry.items);
    ok = ok &&
         (build->support = rust_format(
              build, "%s", is_cached ? entry.items : build->compiled->scratch.path.items)) &&
         (is_cached || build_crates(build, sources.items, build->support));
    text_free(&entry);
    text_free(&sources);
    return ok;
}
