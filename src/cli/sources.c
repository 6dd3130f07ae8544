#include "cli/sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/messages.h"

bool sources_given(const SourceOptions *options) {
    return options->paths.count || usage_error("no program: name one with -b FILE");
}

assigner_sources sources_from_options(const SourceOptions *options) {
    return (assigner_sources){.paths = options->paths.items,
                              .path_count = options->paths.count,
                              .optimization =
                                  options->level ? (unsigned)(*options->level - '0') : 0,
                              .include_folders = options->include_folders.items,
                              .include_count = options->include_folders.count,
                              .definitions = options->definitions.items,
                              .definition_count = options->definitions.count,
                              .messages = {print_to_stderr, NULL}};
}

// A name that gets cut here is too long to be opened.
const char *sources_default_output(char path[PATH_MAX], const SourceOptions *options,
                                   const char *extension) {
    const char *program = options->paths.items[0];
    const char *slash = strrchr(program, '/');
    const char *name = slash ? slash + 1 : program;
    const char *dot = strrchr(name, '.');
    size_t length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    (void)snprintf(path, PATH_MAX, "%.*s.%s", (int)length, name, extension);
    return path;
}

void sources_free(SourceOptions *options) {
    free((void *)options->paths.items);
    free((void *)options->include_folders.items);
    free((void *)options->definitions.items);
}
