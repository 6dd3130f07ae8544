// Has cargo build a package and its dependencies, in a profile of our own.
#include <cJSON.h>
#include <fnmatch.h>

#include "front/source/make_rule.h"
#include "front/source/rust.h"
#include "support/file.h"

#define PROFILE "assigner"
#define OUTPUT_FOLDER "/" RUST_TARGET "/" PROFILE "/"

static const Tool CARGO = {"cargo", "install it with Rust", .status_of_errors = 101,
                           .runs_others = true};

typedef struct {
    const cJSON *description; // as `cargo metadata` has it
    const cJSON *target;
    bool is_library;
} Package;

static const char *text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

static bool has_kind(const cJSON *target, const char *wanted) {
    const cJSON *kind = NULL;
    cJSON_ArrayForEach(kind, cJSON_GetObjectItem(target, "kind")) {
        // Such as "rlib" and "cdylib", which are all built as one.
        if (cJSON_IsString(kind) && strstr(kind->valuestring, wanted)) {
            return true;
        }
    }
    return false;
}

static void add_subcommand(RustBuild *build, Command *command, const char *name) {
    const char *words[] = {"cargo", name, "--quiet", "--color=never",
                           rust_format(build, "--manifest-path=%s", path_last_part(build->path))};
    command_add_all(command, words, COUNT_OF(words));
}

// The library if there is one, and otherwise the only program.
static bool choose_target(const RustBuild *build, Package *package, const cJSON *metadata) {
    Place place = {build->path, 0, 0};
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(metadata, "packages")) {
        if (file_same(text_of(item, "manifest_path"), build->path)) {
            package->description = item;
        }
    }
    if (!package->description) {
        return DIAG_FAIL(build->diag, ASSIGNER_BAD_INPUT, place,
                         "this is a workspace without a package; pass the Cargo.toml of a member");
    }
    size_t programs = 0;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(package->description, "targets")) {
        if (has_kind(item, "lib")) {
            package->target = item;
            package->is_library = true;
            return true;
        }
        if (has_kind(item, "bin")) {
            package->target = item;
            programs++;
        }
    }
    return programs == 1 ||
           DIAG_FAIL(build->diag, ASSIGNER_BAD_INPUT, place,
                     "the package needs a library, or exactly one program, to hold the circuit");
}

static bool depends_on_assigner(const Package *package) {
    const cJSON *dependency = NULL;
    cJSON_ArrayForEach(dependency, cJSON_GetObjectItem(package->description, "dependencies")) {
        const char *rename = text_of(dependency, "rename");
        if (strcmp(*rename ? rename : text_of(dependency, "name"), "assigner") == 0 &&
            !*text_of(dependency, "kind")) {
            return true;
        }
    }
    return false;
}

// This variable overrides all other sources of flags, and the flags override the profile. Build
// scripts and macros do not get them.
static void add_flags(RustBuild *build, Command *command, Command *features) {
    static const char SEPARATOR[] = "\x1f";
    Command flags = {0};
    rust_add_common_flags(&flags);
    command_add(&flags, "--check-cfg=cfg(assigner)");
    rust_add_definitions(build, &flags, features);
    const char *word = flags.failed || features->failed ? NULL : "CARGO_ENCODED_RUSTFLAGS=";
    for (size_t i = 0; word && i < flags.words.count; i++) {
        word = rust_format(build, "%s%s%s", word, i ? SEPARATOR : "", flags.words.items[i]);
    }
    command_add(command, word);
    VEC_FREE(&flags.words);
}

static Command build_command(RustBuild *build, const Package *package) {
    static const char *const always[] = {RUST_TARGET_FLAG,
                                         "--message-format=json-render-diagnostics",
                                         "--profile=" PROFILE,
                                         "--config=profile." PROFILE ".inherits='release'",
                                         "--config=profile." PROFILE ".lto=false",
                                         "--config=profile." PROFILE ".incremental=false"};
    Command command = rust_command(build);
    // The same compiler as built our own crates.
    command_add(&command, "RUSTC=rustc");
    Command features = {0};
    add_flags(build, &command, &features);
    add_subcommand(build, &command, "rustc");
    command_add_all(&command, always, COUNT_OF(always));
    command_add_all(&command, features.words.items, features.words.count);
    VEC_FREE(&features.words);
    const char *library[] = {"--lib", "--crate-type=rlib", "--"};
    // A program's own machine code is of no use, so nothing links it.
    const char *program[] = {rust_format(build, "--bin=%s", text_of(package->target, "name")), "--",
                             "-Clinker=true"};
    command_add_all(&command, package->is_library ? library : program, COUNT_OF(library));
    // Any such flag keeps cargo from naming its files after the others, which differ in every run.
    command_add(&command, "--remap-path-prefix=/=/");
    rust_add_top_flags(build, &command, depends_on_assigner(package));
    return command;
}

// Cargo lists the sources of all local packages beside what it built.
static void add_reads(RustBuild *build, const Package *package, const cJSON *metadata) {
    const char *path =
        rust_format(build, "%s" OUTPUT_FOLDER "%s%s.d", text_of(metadata, "target_directory"),
                    package->is_library ? "lib" : "", text_of(package->target, "name"));
    Diag ignored = {0};
    Text rule = {0};
    if (path && file_read(&rule, path, IR_MAX_FILE_SIZE, &ignored)) {
        make_rule_read(&build->log->reads, text_string(&rule));
    }
    text_free(&rule);
}

static void add_artifact(RustBuild *build, const Package *package, const cJSON *message) {
    const cJSON *target = cJSON_GetObjectItem(message, "target");
    bool is_top = strcmp(text_of(target, "src_path"), text_of(package->target, "src_path")) == 0;
    const cJSON *file = NULL;
    cJSON_ArrayForEach(file, cJSON_GetObjectItem(message, "filenames")) {
        const char *path = cJSON_IsString(file) ? file->valuestring : "";
        // Those in other folders are for build scripts and macros.
        if (!is_top && fnmatch("*" OUTPUT_FOLDER "*.rlib", path, 0) == 0) {
            rust_add_crate(build, path);
        }
    }
}

// A message to a line; a macro may print others.
static void add_artifacts(RustBuild *build, const Package *package, const char *messages) {
    for (const char *line = messages; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        cJSON *message = cJSON_ParseWithLength(line, length);
        if (strcmp(text_of(message, "reason"), "compiler-artifact") == 0) {
            add_artifact(build, package, message);
        }
        cJSON_Delete(message);
        line += length;
    }
}

bool cargo_build(RustBuild *build) {
    Command command = rust_command(build);
    add_subcommand(build, &command, "metadata");
    command_add(&command, "--no-deps");
    command_add(&command, "--format-version=1");
    Outcome outcome = {0};
    Package package = {0};
    bool ok = rust_run(build, &CARGO, &command, &outcome, "cargo cannot read this manifest");
    cJSON *metadata = ok ? cJSON_Parse(outcome.output.items) : NULL;
    ok = ok && choose_target(build, &package, metadata);
    if (ok) {
        command = build_command(build, &package);
        ok = rust_run(build, &CARGO, &command, &outcome, "the package does not build");
    }
    if (ok) {
        add_artifacts(build, &package, outcome.output.items);
        add_reads(build, &package, metadata);
    }
    cJSON_Delete(metadata);
    outcome_free(&outcome);
    return ok;
}
