#include "front/source/clang.h"

#include <unistd.h>

#include "support/home.h"

void clang_add_language(Command *command, Language language) {
    command_add(command, "--target=x86_64-pc-linux-gnu");
    command_add(command, language == LANGUAGE_C ? "-xc" : "-xc++");
    command_add(command, language == LANGUAGE_C ? "-std=gnu23" : "-std=gnu++20");
}

bool clang_start_command(Command *command, Workspace *workspace, Language language,
                         const assigner_sources *files, Diag *diag) {
    static const char *const levels[] = {"-O0", "-O1", "-O2", "-O3"};
    static const char *const always[] = {
        "-D__ASSIGNER__", "-D__ZKLLVM__",
        // Clang skips the marks; the survey reads them, and judges the other unknown attributes.
        "-Wno-unknown-attributes",
        // Overflow wraps, so that the optimiser cannot delete a check for it.
        "-fwrapv", "-fwrapv-pointer",
        // Nor may it assume away a null pointer, an endless loop or a pun.
        "-fno-delete-null-pointer-checks", "-fno-finite-loops", "-fno-strict-aliasing",
        // Without a sanitizer, this only has clang mark where variables end, at -O0 too.
        "-Xclang", "-fsanitize-address-use-after-scope",
        // Places and the source's types come from debug information, with paths as they were given.
        "-g", "-fstandalone-debug", "-fdebug-compilation-dir=.", "-fno-discard-value-names",
        // This keeps loops from being vectorised, which would hide where they end.
        "-mno-implicit-float",
        // A circuit has one thread, no errno to speak of, and its own bounds checks.
        "-fno-threadsafe-statics", "-fno-math-errno", "-fno-stack-protector", "-U_FORTIFY_SOURCE",
        // glibc's inline bsearch and <ctype.h> tables cost more than the run-time library's.
        "-D__NO_INLINE__", "-D__NO_CTYPE", "-fno-color-diagnostics", "-fno-crash-diagnostics"};
    command_add(command, access(CLANG_PATH, X_OK) == 0 ? CLANG_PATH : "clang-22");
    clang_add_language(command, language);
    command_add_all(command, always, COUNT_OF(always));
    command_add(command, levels[files->optimization]);
    if (files->optimization) {
        command_add(command, "-Xclang");
        command_add(command, "-disable-llvm-passes");
    }
    for (size_t i = 0; i < files->definition_count; i++) {
        command_add(command, workspace_join(workspace, "-D", files->definitions[i]));
    }
    for (size_t i = 0; i < files->include_count; i++) {
        command_add(command, workspace_join(workspace, "-I", files->include_folders[i]));
    }
    Text headers = {0};
    bool has_headers = home_find(&headers, "guest/include", diag);
    if (has_headers) {
        // As system headers they are left out of the files that may need rewriting.
        command_add(command, workspace_join(workspace, "-isystem", headers.items));
    }
    text_free(&headers);
    return has_headers;
}
