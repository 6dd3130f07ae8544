#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/sources.h"

static const char introduction[] =
    "usage: assigner compile -b FILE... [-o FILE] [options]\n"
    "\n"
    "Compiles and links a program, and writes it as LLVM IR that `assigner -b` runs.\n"
    "With --native it writes an executable instead, for debuggers and sanitizers. That takes the\n"
    "same input files, prints the same results and fails on the same assertions.\n";

int compile_command(int argc, char **argv) {
    SourceOptions files = {0};
    const char *output = NULL;
    const char *budget = NULL;
    const char *entry = NULL;
    bool is_native = false;
    const Option options[] = {
        SOURCE_OPTIONS(&files),
        {0, "budget", "BUDGET", "compile for a run with a budget; which does not matter",
         .word = &budget},
        {0, "native", NULL, "write an executable; -fsanitize=LIST is then allowed",
         .flag = &is_native},
        {0, "entry", "NAME", "the function to run, by source or mangled name", .word = &entry},
        {'o', "output", "FILE", "what to write (default: STEM.ll, or STEM.native)",
         .word = &output},
        {0},
    };
    int status = ASSIGNER_OK;
    if (options_parse(&(Syntax){introduction, options, &files.paths, NULL}, argc, argv, &status)) {
        status = ASSIGNER_BAD_INPUT;
        if (sources_given(&files)) {
            char path[PATH_MAX];
            assigner_error error = {0};
            assigner_sources sources = sources_from_options(&files, entry, budget);
            if (!output) {
                output =
                    default_output(path, NULL, files.paths.items[0], is_native ? "native" : "ll");
            }
            (is_native ? assigner_write_native : assigner_write_ir)(&sources, output, &error);
            status = finish(&error);
        }
    }
    sources_free(&files);
    return status;
}
