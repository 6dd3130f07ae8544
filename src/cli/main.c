#include <signal.h>
#include <string.h>

#include "cli/assign_command.h"
#include "cli/check_command.h"
#include "cli/compile_command.h"
#include "cli/inputs_command.h"
#include "cli/kernels_command.h"

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} subcommands[] = {
    {"check", check_command},
    {"compile", compile_command},
    {"inputs", inputs_command},
    {"kernels", kernels_command},
};

int main(int argc, char **argv) {
    // A closed pipe or a file size limit should be an error that cleans up, not a sudden death.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; argc > 1 && i < sizeof subcommands / sizeof *subcommands; i++) {
        if (strcmp(argv[1], subcommands[i].name) == 0) {
            return subcommands[i].run(argc - 1, argv + 1);
        }
    }
    return assign_command(argc, argv);
}
