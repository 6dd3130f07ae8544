#include "cli/sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/messages.h"

bool sources_given(const SourceOptions *options) {
    return options->paths.count || usage_error("no program: name one with -b FILE");
}

assigner_sources sources_from_options(const SourceOptions *options, const char *entry,
                                      const char *budget) {
    return (assigner_sources){.paths = options->paths.items,
                              .path_count = options->paths.count,
                              .optimization =
                                  options->level ? (unsigned)(*options->level - '0') : 0,
                              .include_folders = options->include_folders.items,
                              .include_count = options->include_folders.count,
                              .flags = options->flags.items,
                              .flag_count = options->flags.count,
                              .compile_commands = options->compile_commands,
                              .messages = {print_to_stderr, NULL},
                              .allow_overruns = options->allows_overruns,
                              .entry = entry,
                              .max_seconds = (unsigned)options->max_seconds,
                              .for_budget = budget != NULL,
                              .unoptimized = options->level && *options->level == '0'};
}

bool is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

// A name that gets cut here is too long to be opened.
const char *default_output(char path[PATH_MAX], const char *folder, const char *source,
                           const char *extension) {
    const char *slash = strrchr(source, '/');
    const char *name = slash ? slash + 1 : source;
    const char *dot = strrchr(name, '.');
    size_t length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    (void)snprintf(path, PATH_MAX, "%s%s%.*s.%s", folder ? folder : "", folder ? "/" : "",
                   (int)length, name, extension);
    return path;
}

void sources_free(SourceOptions *options) {
    free((void *)options->paths.items);
    free((void *)options->include_folders.items);
    free((void *)options->flags.items);
}
