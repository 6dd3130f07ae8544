#include <string.h>

#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/signals.h"
#include "cli/spelling.h"

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} subcommands[] = {
    {"audit", audit_command},         {"check", check_command},     {"compile", compile_command},
    {"inputs", inputs_command},       {"kernels", kernels_command}, {"prove", prove_command},
    {"statement", statement_command}, {"verify", verify_command},
};

enum { SUBCOMMAND_COUNT = sizeof subcommands / sizeof *subcommands };

int main(int argc, char **argv) {
    signals_install();
    const char *word = argc > 1 && argv[1][0] != '-' ? argv[1] : "";
    Suggestion suggestion = {.word = word, .length = strlen(word)};
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++) {
        if (strcmp(word, subcommands[i].name) == 0) {
            return subcommands[i].run(argc - 1, argv + 1);
        }
        suggestion_consider(&suggestion, subcommands[i].name);
    }
    if (suggestion.best) {
        usage_error("unexpected argument '%s' (did you mean `assigner %s`?)", word,
                    suggestion.best);
        return ASSIGNER_BAD_INPUT;
    }
    return assign_command(argc, argv);
}
