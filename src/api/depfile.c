// A rule for make, which says what the outputs were made from.
#include <string.h>

#include "api/handles.h"

static void write_path(Output *output, const char *path) {
    for (; *path; path++) {
        output_write(output, *path == '$' ? "$" : "\\", strchr(" #$", *path) != NULL);
        output_write(output, path, 1);
    }
}

bool write_depfile(Output *output, assigner_run *run) {
    const assigner_outputs *outputs = run->outputs;
    const char *target = outputs->r1cs ? outputs->r1cs : outputs->circuit;
    target = outputs->plan ? outputs->plan : target;
    const Text *sources = &run->sources;
    write_path(output, target ? target : output->path);
    output_write(output, ":", 1);
    for (size_t at = 0; at < sources->count; at += strlen(sources->items + at) + 1) {
        const char *path = sources->items + at;
        if (*path && !file_is_stream(path)) {
            output_write(output, " \\\n  ", strlen(" \\\n  "));
            write_path(output, path);
        }
    }
    output_write(output, "\n", 1);
    return true;
}
