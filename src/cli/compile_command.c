#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/sources.h"

static const char introduction[] =
    "usage: assigner compile -b FILE... [-o FILE] [options]\n"
    "\n"
    "Compiles and links a program, and writes it as LLVM IR that `assigner -b` runs.\n";

int compile_command(int argc, char **argv) {
    SourceOptions files = {0};
    const char *output = NULL;
    const char *budget = NULL;
    const Option options[] = {
        SOURCE_OPTIONS(&files),
        {0, "budget", "BUDGET", "compile for a run with a budget; which does not matter",
         .word = &budget},
        {'o', "output", "FILE", "the IR to write (default: STEM.ll)", .word = &output},
        {0},
    };
    int status = ASSIGNER_OK;
    if (options_parse(&(Syntax){introduction, options, &files.paths, NULL}, argc, argv, &status)) {
        status = ASSIGNER_BAD_INPUT;
        if (sources_given(&files)) {
            char path[PATH_MAX];
            assigner_error error = {0};
            assigner_sources sources = sources_from_options(&files, NULL, budget);
            assigner_write_ir(
                &sources, output ? output : default_output(path, NULL, files.paths.items[0], "ll"),
                &error);
            status = finish(&error);
        }
    }
    sources_free(&files);
    return status;
}
