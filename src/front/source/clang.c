#include "front/source/clang.h"

#include <string.h>
#include <unistd.h>

#include "front/source/flag_rules.h"
#include "support/home.h"

const char *clang_path(void) {
    return access(CLANG_PATH, X_OK) == 0 ? CLANG_PATH : "clang-22";
}

void clang_add_language(Command *command, const ClangFlags *flags) {
    // Compilers took these for decades, so older C has them.
    static const char *const lenient[] = {"-Wno-deprecated-non-prototype",
                                          "-Wno-error=implicit-int",
                                          "-Wno-error=implicit-function-declaration",
                                          "-Wno-error=int-conversion",
                                          "-Wno-error=incompatible-pointer-types",
                                          "-Wno-error=incompatible-function-pointer-types",
                                          "-Wno-error=return-mismatch"};
    bool is_c = flags->language == LANGUAGE_C;
    command_add(command, "--target=x86_64-pc-linux-gnu");
    command_add(command, is_c ? "-xc" : "-xc++");
    const char *usual = is_c ? "-std=gnu23" : "-std=gnu++20";
    command_add(command, flags->standard ? flags->standard : usual);
    if (is_c && flags->standard && !flag_is_among(flags->standard, "-std=c2* -std=gnu2*")) {
        command_add_all(command, lenient, COUNT_OF(lenient));
    }
    command_add_all(command, flags->dialect.words.items, flags->dialect.words.count);
}

static bool defines(const Command *given, const char *definition) {
    size_t length = strcspn(definition, "=");
    for (size_t i = 0; i < given->words.count; i++) {
        const char *word = given->words.items[i];
        if (strncmp(word, definition, length) == 0 && strchr("=", word[length])) {
            return true;
        }
    }
    return false;
}

// A circuit has no vector unit, so libraries are led to their portable code. __x86_64__ stays: the
// system's headers need it, and programs choose sizes by it, which results depend on.
static void add_portable_macros(Command *command, const Command *given) {
    static const char *const features[] = {"-U__MMX__", "-U__SSE__", "-U__SSE2__", "-U__FXSR__"};
    // The switches of libraries that take SIMD or assembly for granted on x86-64.
    static const char *const switches[] = {
        "-DSTBI_NO_SIMD=",         "-DSTBIR_NO_SIMD=",      "-DSIMDE_NO_NATIVE=",
        "-DEIGEN_DONT_VECTORIZE=", "-DZSTD_NO_INTRINSICS=", "-DZSTD_DISABLE_ASM=",
        "-DLTC_NO_ASM=",           "-DBLAKE3_NO_SSE2=",     "-DBLAKE3_NO_SSE41=",
        "-DBLAKE3_NO_AVX2=",       "-DBLAKE3_NO_AVX512="};
    command_add_all(command, features, COUNT_OF(features));
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (!defines(given, switches[i])) {
            command_add(command, switches[i]);
        }
    }
}

bool clang_start_command(Command *command, Workspace *workspace, const ClangFlags *flags,
                         const assigner_sources *files, Diag *diag) {
    static const char *const levels[] = {"-O0", "-O1", "-O2", "-O3"};
    static const char *const always[] = {
        "-D__ASSIGNER__", "-D__ZKLLVM__",
        // Clang skips the marks; the survey reads them, and judges the other unknown attributes.
        "-Wno-unknown-attributes",
        // A build's flags may be GCC's.
        "-Wno-unknown-warning-option",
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
        // Even at -O0, inlining would compute exp(1) with this machine's library.
        "-mllvm", "-disable-fp-call-folding",
        // glibc's inline bsearch and <ctype.h> tables cost more than the run-time library's.
        "-D__NO_INLINE__", "-D__NO_CTYPE", "-fno-color-diagnostics", "-fno-crash-diagnostics"};
    command_add(command, clang_path());
    clang_add_language(command, flags);
    command_add_all(command, always, COUNT_OF(always));
    command_add(command, levels[files->optimization]);
    if (files->optimization) {
        command_add(command, "-Xclang");
        command_add(command, "-disable-llvm-passes");
    }
    Text headers = {0};
    bool has_headers = home_find(&headers, "guest/include", diag);
    if (has_headers) {
        // As system headers they are left out of the files that may need rewriting.
        command_add(command, workspace_join(workspace, "-isystem", headers.items));
    }
    text_free(&headers);
    add_portable_macros(command, &flags->preprocessor);
    command_add_all(command, flags->preprocessor.words.items, flags->preprocessor.words.count);
    return has_headers;
}
