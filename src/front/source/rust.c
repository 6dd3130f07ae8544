// Has stock rustc make a crate's bitcode, unoptimised. src/front/llvm/rust_link.c adds the rest.
#include "front/source/rust.h"

#include <dirent.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

#include "front/producer.h"
#include "front/source/make_rule.h"
#include "front/source/scratch.h"
#include "support/file.h"

#define RUST_ADVICE "install Rust 1.88 or later"

static const Tool RUSTC = {"rustc", RUST_ADVICE, .status_of_errors = 1, .writes_files = true};
// Rustup may first install the toolchain that the folder asks for.
static const Tool QUERY = {"rustc", RUST_ADVICE, .status_of_errors = 1, .runs_others = true};

const char *rust_format(RustBuild *build, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *kept = workspace_join(&build->workspace, text.failed ? NULL : text.items, "");
    text_free(&text);
    if (!kept) {
        diag_out_of_memory(build->diag);
    }
    return kept;
}

Command rust_command(const RustBuild *build) {
    Command command = {0};
    const char *words[] = {"env", "-C", build->folder};
    command_add_all(&command, words, COUNT_OF(words));
    return command;
}

bool rust_run(RustBuild *build, const Tool *tool, Command *command, Outcome *outcome,
              const char *failure) {
    unsigned seconds = build->files->max_seconds;
    Allowance allowance = {tool, build->path, seconds ? seconds : DEFAULT_COMPILE_SECONDS, 0};
    bool ok = process_run(outcome, command, &build->workspace, &allowance, build->diag);
    VEC_FREE(&command->words);
    if (ok) {
        text_append(&build->log->messages, outcome->log.items, outcome->log.count);
    }
    return ok && (outcome->has_succeeded || DIAG_FAIL(build->diag, ASSIGNER_BAD_INPUT,
                                                      (Place){build->path, 0, 0}, "%s", failure));
}

void rust_add_common_flags(Command *command) {
    static const char *const words[] = {
        "--cfg=assigner", "-Cpanic=abort", "-Coverflow-checks=on", "-Cdebug-assertions=off",
        // Above this level rustc builds on what is undefined, before our checks are in.
        "-Copt-level=0", "-Cno-prepopulate-passes",
        // A library is then one module of bitcode.
        "-Ccodegen-units=1", "-Clinker-plugin-lto", "-Cpasses=name-anon-globals",
        // Places and the source's types come from this.
        "-Cdebuginfo=2"};
    command_add_all(command, words, COUNT_OF(words));
}

void rust_add_top_flags(RustBuild *build, Command *command, bool has_library) {
    const char *support = build->support;
    // The standard library's stand-ins only add #[circuit] to the prelude.
    const char *words[] = {rust_format(build, "--emit=llvm-bc=%s", build->bitcode),
                           rust_format(build, "-Ldependency=%s", support),
                           rust_format(build, "--extern=std=%s/libassigner_std.rlib", support),
                           rust_format(build, "--extern=core=%s/libassigner_core.rlib", support)};
    command_add_all(command, words, COUNT_OF(words));
    if (!has_library) {
        const char *library = rust_format(build, "%s/libassigner.rlib", support);
        command_add(command, workspace_join(&build->workspace, "--extern=assigner=", library));
        rust_add_crate(build, library);
    }
}

static const char *definition_at(const Command *flags, size_t index) {
    if (strncmp(flags->words.items[index], "-D", strlen("-D")) != 0) {
        return NULL;
    }
    const char *definition = flags->words.items[index] + strlen("-D");
    size_t length = strcspn(definition, "=");
    while (++index < flags->words.count) {
        const char *later = flags->words.items[index];
        if (strncmp(later, "-U", strlen("-U")) == 0 && strlen(later + strlen("-U")) == length &&
            strncmp(later + strlen("-U"), definition, length) == 0) {
            return NULL;
        }
    }
    return definition;
}

// Cargo splits its flags at a control character.
static void append_escaped(Text *word, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool is_special = text[i] == '"' || text[i] == '\\' || (unsigned char)text[i] < ' ';
        text_printf(word, is_special ? "\\x%02x" : "%c", text[i]);
    }
}

static void add_configuration(RustBuild *build, Command *command, const char *definition) {
    Text word = {0};
    size_t length = strcspn(definition, "=");
    text_printf(&word, "--cfg=");
    append_escaped(&word, definition, length);
    if (definition[length]) {
        text_printf(&word, "=\"");
        append_escaped(&word, definition + length + 1, strlen(definition + length + 1));
        text_printf(&word, "\"");
    }
    command_add(command, word.failed ? NULL : workspace_join(&build->workspace, word.items, ""));
    text_free(&word);
}

void rust_add_definitions(RustBuild *build, Command *for_rustc, Command *for_cargo) {
    static const char FEATURE[] = "feature=";
    const Command *flags = &build->flags->preprocessor;
    for (size_t i = 0; i < flags->words.count; i++) {
        const char *definition = definition_at(flags, i);
        if (definition && for_cargo && strncmp(definition, FEATURE, strlen(FEATURE)) == 0) {
            command_add(for_cargo,
                        rust_format(build, "--features=%s", definition + strlen(FEATURE)));
        } else if (definition) {
            add_configuration(build, for_rustc, definition);
        }
    }
}

void rust_add_crate(RustBuild *build, const char *path) {
    Text *crates = &build->compiled->crates;
    crates->failed |= !path;
    text_append(crates, path, path ? strlen(path) + 1 : 0);
}

static bool build_file(RustBuild *build) {
    const ClangFlags *flags = build->flags;
    const char *edition = flags->standard ? flags->standard + strlen("-std=rust") : "2024";
    const char *rule_path = rust_format(build, "%s.d", build->bitcode);
    // Its `main` is never called, and neither is a helper that only `main` calls.
    const char *words[] = {
        "rustc", RUST_TARGET_FLAG, rust_format(build, "--edition=%s", edition), "--crate-type=rlib",
        "--crate-name=circuit", "--allow=dead_code",
        rust_format(build, "--out-dir=%s", build->compiled->scratch.path.items),
        workspace_join(&build->workspace, "--emit=dep-info=", rule_path),
        // Rustc would take these for an option or a file of options.
        workspace_join(&build->workspace, strchr("-@", *build->path) ? "./" : "", build->path)};
    Command command = rust_command(build);
    command_add_all(&command, words, COUNT_OF(words));
    rust_add_common_flags(&command);
    rust_add_top_flags(build, &command, false);
    rust_add_definitions(build, &command, NULL);
    Outcome outcome = {0};
    Text rule = {0};
    bool ok = rust_run(build, &RUSTC, &command, &outcome, "the file does not compile") &&
              file_read(&rule, rule_path, IR_MAX_FILE_SIZE, build->diag);
    make_rule_read(&build->log->reads, text_string(&rule));
    text_free(&rule);
    outcome_free(&outcome);
    return ok;
}

static bool ask_rustc(RustBuild *build, const char *question, Outcome *answer) {
    const char *words[] = {"rustc", RUST_TARGET_FLAG, question};
    Command command = rust_command(build);
    command_add_all(&command, words, COUNT_OF(words));
    return rust_run(build, &QUERY, &command, answer, "rustc does not work here");
}

static bool has_readable_bitcode(const RustBuild *build, const char *toolchain) {
    static const char LABEL[] = "LLVM version: ";
    const char *line = strstr(toolchain, LABEL);
    long version = line ? strtol(line + strlen(LABEL), NULL, 10) : 0;
    return version <= READER_LLVM_VERSION ||
           DIAG_FAIL(build->diag, ASSIGNER_UNSUPPORTED, (Place){build->path, 0, 0},
                     "this rustc has LLVM %ld, and assigner reads up to %d; choose an older one, "
                     "as with RUSTUP_TOOLCHAIN=1.95.0",
                     version, READER_LLVM_VERSION);
}

static void add_standard_crate(RustBuild *build, const char *folder, const char *name) {
    const char *pattern = rust_format(build, "lib%s-*.rlib", name);
    DIR *listing = pattern ? opendir(folder) : NULL;
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        if (fnmatch(pattern, entry->d_name, 0) == 0) {
            rust_add_crate(build, rust_format(build, "%s/%s", folder, entry->d_name));
        }
    }
    if (listing) {
        closedir(listing);
    }
}

static bool add_standard_crates(RustBuild *build) {
    // Those between the first and the last two may hold an instance of generic code that is shared.
    static const char *const NAMES[] = {"std",         "addr2line", "gimli",  "object",
                                        "miniz_oxide", "adler2",    "memchr", "rustc_demangle",
                                        "std_detect",  "hashbrown", "libc",   "alloc",
                                        "core"};
    Outcome answer = {0};
    bool ok = ask_rustc(build, "--print=target-libdir", &answer);
    if (ok) {
        answer.output.items[answer.output.count - 1] = '\0';
    }
    rust_add_crate(build, rust_format(build, "%s/libassigner_runtime.rlib", build->support));
    rust_add_crate(build, "");
    for (size_t i = 0; ok && i < COUNT_OF(NAMES); i++) {
        add_standard_crate(build, answer.output.items, NAMES[i]);
    }
    outcome_free(&answer);
    return ok && (!build->compiled->crates.failed || diag_out_of_memory(build->diag));
}

// The tools would give a missing file the blame for their own failure to start.
static bool find_folder(RustBuild *build, bool is_manifest) {
    Text contents = {0};
    bool ok = file_read(&contents, build->path, IR_MAX_FILE_SIZE, build->diag);
    char *copy = arena_text(&build->workspace.arena, build->path, strlen(build->path));
    text_free(&contents);
    build->folder = copy && is_manifest ? dirname(copy) : ".";
    return ok && (copy || diag_out_of_memory(build->diag));
}

bool compile_rust(Compiled *compiled, const char *path, const ClangFlags *flags,
                  const assigner_sources *files, SourceLog *log, Diag *diag) {
    RustBuild build = {path,       .flags = flags, .files = files, .compiled = compiled,
                       .log = log, .diag = diag};
    bool is_manifest = language_of(path) == LANGUAGE_CARGO;
    Outcome toolchain = {0};
    bool ok =
        find_folder(&build, is_manifest) && ask_rustc(&build, "-vV", &toolchain) &&
        has_readable_bitcode(&build, toolchain.output.items) &&
        scratch_make(&compiled->scratch, NULL, diag) &&
        (build.bitcode = rust_format(&build, "%s/circuit.bc", compiled->scratch.path.items)) &&
        rust_build_support(&build, toolchain.output.items) &&
        (is_manifest ? cargo_build(&build) : build_file(&build)) &&
        file_read(&compiled->contents, build.bitcode, IR_MAX_FILE_SIZE, diag) &&
        add_standard_crates(&build);
    outcome_free(&toolchain);
    workspace_close(&build.workspace);
    return ok;
}
