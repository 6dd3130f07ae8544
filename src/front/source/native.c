#include "front/source/native.h"

#include <unistd.h>

#include "front/load.h"
#include "front/source/clang.h"
#include "front/source/flag_rules.h"
#include "front/source/scratch.h"
#include "support/file.h"
#include "support/home.h"

#ifdef __x86_64__
enum { HOST_IS_X86_64 = true };
#else
enum { HOST_IS_X86_64 = false };
#endif

static const Tool LINKER = {"clang", "install clang-22", .status_of_errors = 1,
                            .writes_files = true, .runs_others = true};

// Whether the flag is `start` and then a list that has this name.
static bool lists(const char *flag, const char *start, const char *name) {
    if (strncmp(flag, start, strlen(start)) != 0) {
        return false;
    }
    for (const char *at = flag + strlen(start); *at; at += strspn(at, ",")) {
        size_t length = strcspn(at, ",");
        if (length == strlen(name) && strncmp(at, name, length) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

static bool take_sanitizer(NativeFlags *flags, const char *flag, Diag *diag) {
    static const char *const UNFIT[][2] = {
        {"memory", "it needs every library to be built with it"},
        {"leak", "a circuit need not free anything"},
        {"fuzzer", "it has a main function of its own; link a harness with assigner-guest"}};
    for (size_t i = 0; i < COUNT_OF(UNFIT); i++) {
        if (lists(flag, "-fsanitize=", UNFIT[i][0])) {
            return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE, "-fsanitize=%s is refused: %s",
                             UNFIT[i][0], UNFIT[i][1]);
        }
    }
    if (lists(flag, "-fno-sanitize=", "address") || lists(flag, "-fno-sanitize=", "all")) {
        flags->checks_addresses = false;
    }
    flags->checks_addresses |= lists(flag, "-fsanitize=", "address");
    command_add(&flags->sanitizers, flag);
    return true;
}

bool native_sort_flags(NativeFlags *flags, Command *for_sources, const assigner_sources *files,
                       Diag *diag) {
    bool ok = HOST_IS_X86_64 || DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                                          "--native needs x86-64, which programs are compiled for");
    for (size_t i = 0; ok && i < files->flag_count; i++) {
        if (flag_is_among(files->flags[i], "-fsanitize* -fno-sanitize*")) {
            ok = take_sanitizer(flags, files->flags[i], diag);
        } else {
            command_add(&flags->others, files->flags[i]);
        }
    }
    flags->files = *files;
    flags->files.flags = flags->others.words.items;
    flags->files.flag_count = flags->others.words.count;
    if (flags->sanitizers.words.count) {
        // Their passes wait until the marks and types have been read.
        command_add(for_sources, "-Xclang");
        command_add(for_sources, "-disable-llvm-passes");
        command_add_all(for_sources, flags->sanitizers.words.items, flags->sanitizers.words.count);
    }
    return ok && ((!flags->others.failed && !flags->sanitizers.failed) || diag_out_of_memory(diag));
}

void native_flags_free(NativeFlags *flags) {
    VEC_FREE(&flags->others.words);
    VEC_FREE(&flags->sanitizers.words);
}

static bool add_from_home(Command *command, Workspace *workspace, const char *name, Diag *diag) {
    Text path = {0};
    bool is_found = home_find(&path, name, diag);
    if (is_found) {
        command_add(command, workspace_join(workspace, path.items, ""));
    }
    text_free(&path);
    return is_found;
}

static void add_library(Command *command, const char *configured, const char *flag) {
    command_add(command, access(configured, R_OK) == 0 ? configured : flag);
}

static bool add_libraries(Command *command, Workspace *workspace, Diag *diag) {
    // Whole, or a sanitizer's own lgamma and sincos would be taken for ours.
    command_add(command, "-Wl,--whole-archive");
    bool ok = add_from_home(command, workspace, "libassigner_guest.a", diag) &&
              add_from_home(command, workspace, "libassigner_orders.a", diag) &&
              add_from_home(command, workspace, "assigner_runner.o", diag);
    command_add(command, "-Wl,--no-whole-archive,--as-needed");
    add_library(command, GMP_LIBRARY, "-lgmp");
    add_library(command, CJSON_LIBRARY, "-lcjson");
    return ok;
}

bool native_build(Text *executable, const Text *bitcode, const NativeFlags *flags, Text *messages,
                  Diag *diag) {
    static const char *const ALWAYS[] = {
        "--driver-mode=g++", "-fno-color-diagnostics", "-fno-crash-diagnostics", "-g",
        // The program is already as optimised as its circuit, and must compute nothing anew.
        "-O0", "-mllvm", "-disable-fp-call-folding",
        // Code that is never called may lack definitions.
        "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"};
    Place place = {flags->files.paths[0], 0, 0};
    Workspace workspace = {0};
    Command command = {0};
    Outcome outcome = {0};
    Scratch folder = {0};
    WorkFile input;
    bool ok =
        scratch_make(&folder, NULL, diag) && workspace_add_file(&workspace, &input, bitcode, diag);
    if (ok) {
        const char *output = workspace_join(&workspace, folder.path.items, "/program");
        const char *files[] = {"-o", output, "-xir", input.path, "-xnone"};
        command_add(&command, clang_path());
        command_add_all(&command, ALWAYS, COUNT_OF(ALWAYS));
        command_add_all(&command, flags->sanitizers.words.items, flags->sanitizers.words.count);
        command_add_all(&command, files, COUNT_OF(files));
        ok = add_libraries(&command, &workspace, diag) &&
             process_run(&outcome, &command, &workspace, &(Allowance){&LINKER, place.file, 0, 0},
                         diag) &&
             (outcome.has_succeeded ||
              DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place, "the program does not link natively")) &&
             file_read(executable, output, IR_MAX_FILE_SIZE, diag);
    }
    text_append(messages, outcome.log.items, outcome.log.count);
    outcome_free(&outcome);
    VEC_FREE(&command.words);
    workspace_close(&workspace);
    scratch_remove(&folder);
    return ok;
}
