#include "source/clang.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "source/marks.h"
#include "support/home.h"

extern char **environ;

void command_add(Command *command, const char *word) {
    command->failed = command->failed || !word || !VEC_PUSH(&command->words, word);
}

bool clang_start_command(Command *command, Workspace *workspace, Language language,
                         const assigner_sources *files, Diag *diag) {
    static const char *const levels[] = {"-O0", "-O1", "-O2", "-O3"};
    static const char *const always[] = {
        "-c", "-emit-llvm", "--target=x86_64-pc-linux-gnu", "-D__ASSIGNER__", "-D__ZKLLVM__",
        // Overflow wraps, so that the optimiser cannot delete a check for it.
        "-fwrapv",
        // Places and the source's types come from debug information, with paths as they were given.
        "-g", "-fstandalone-debug", "-fdebug-compilation-dir=.", "-fno-discard-value-names",
        // This keeps loops from being vectorised, which would hide where they end.
        "-mno-implicit-float",
        // A circuit has one thread, no errno to speak of, and its own bounds checks.
        "-fno-threadsafe-statics", "-fno-math-errno", "-fno-stack-protector", "-U_FORTIFY_SOURCE",
        // glibc's inline bsearch and <ctype.h> tables cost more than the run-time library's.
        "-D__NO_INLINE__", "-D__NO_CTYPE", "-fno-color-diagnostics", "-fno-crash-diagnostics"};
    command_add(command, access(CLANG_PATH, X_OK) == 0 ? CLANG_PATH : "clang-19");
    command_add(command, language == LANGUAGE_C ? "-xc" : "-xc++");
    command_add(command, language == LANGUAGE_C ? "-std=gnu23" : "-std=gnu++20");
    for (size_t i = 0; i < COUNT_OF(always); i++) {
        command_add(command, always[i]);
    }
    command_add(command, CIRCUIT_DEFINITION);
    command_add(command, PRIVATE_DEFINITION);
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

// An errno value.
static int spawn(pid_t *child, const char *const *words, const char *log) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    if (!(error =
              posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)) &&
        !(error = posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log,
                                                   O_WRONLY | O_CREAT | O_TRUNC, 0600)) &&
        !(error = posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO))) {
        error = posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool clang_run(Command *command, const char *log, bool *has_succeeded, Diag *diag) {
    if (command->failed || !log || !VEC_PUSH(&command->words, NULL)) {
        return diag_out_of_memory(diag);
    }
    command->words.count--;
    pid_t child = 0;
    int error = spawn(&child, command->words.items, log);
    int status = 0;
    while (!error && waitpid(child, &status, 0) < 0) {
        error = errno == EINTR ? 0 : errno;
    }
    // A host that ignores SIGCHLD gets no status. Clang then shows failure by leaving no output.
    if (error && error != ECHILD) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                         "cannot run clang-19 (%s); install it, or pass LLVM IR", strerror(error));
    }
    if (WIFSIGNALED(status)) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "clang-19 was ended by signal %d",
                         WTERMSIG(status));
    }
    *has_succeeded = status == 0;
    return true;
}
