// The options that name a program, which assigning and compiling share.
#ifndef ASSIGNER_CLI_SOURCES_H
#define ASSIGNER_CLI_SOURCES_H

#include <limits.h>

#include "assigner/assigner.h"
#include "cli/options.h"

typedef struct {
    WordList paths;
    WordList include_folders;
    WordList flags; // for clang, in their order
    const char *compile_commands;
    const char *level;
    bool allows_overruns;
    uint64_t max_seconds;
} SourceOptions;

// clang-format off
#define CLANG_OPTION(sources, letter, words, value, help)                                          \
    {letter, NULL, value, help, .list = &(sources)->flags, .traits = OPTION_BUILDS,                \
     .clang_spelling = (words)}

#define SOURCE_OPTIONS(sources)                                                                    \
    {'b', "bytecode", "FILE",                                                                      \
     "the program: C, C++, Rust, LLVM IR as text or bitcode,\n"                                    \
     "Cargo.toml or compile_commands.json; several are linked",                                    \
     .list = &(sources)->paths, .traits = OPTION_ZKLLVM | OPTION_BUILDS | OPTION_READS},           \
    {'O', NULL, "0|1|2|3", "optimise sources (default: 0; for Rust or --budget, 2)",               \
     .word = &(sources)->level, .traits = OPTION_BUILDS},                                          \
    {'I', NULL, "FOLDER", "look for headers here too", .list = &(sources)->include_folders,        \
     .traits = OPTION_BUILDS},                                                                     \
    CLANG_OPTION(sources, 'D', "-D", "NAME[=VALUE]", "define a macro"),                            \
    CLANG_OPTION(sources, 'U', "-U", "NAME", "undefine one"),                                      \
    CLANG_OPTION(sources, 0, "-include", "FILE", "read this header before each source"),           \
    CLANG_OPTION(sources, 0, "-std=", "NAME", "the standard (default: gnu23, gnu++20, rust2024)"), \
    CLANG_OPTION(sources, 0, "-f", "FLAG", "for clang, unless that would weaken a promise"),       \
    {0, "compile-commands", "FILE", "take each file's flags from this database",                   \
     .word = &(sources)->compile_commands, .traits = OPTION_BUILDS},                               \
    {0, "allow-overruns", NULL, "let an index leave its array, and a shift wrap",                  \
     .flag = &(sources)->allows_overruns, .traits = OPTION_BUILDS},                                \
    {0, "max-compile-time", "SECONDS", "give each source this long to compile (default: 15)",      \
     .number = &(sources)->max_seconds, .most = UINT_MAX, .traits = OPTION_BUILDS}
// clang-format on

// Reports a usage error if there is no file.
bool sources_given(const SourceOptions *options);

// The compiler's messages go to stderr. `entry` and `budget` may be NULL.
assigner_sources sources_from_options(const SourceOptions *options, const char *entry,
                                      const char *budget);

// Whether both paths lead to one regular file.
bool is_same_file(const char *first, const char *second);

// FOLDER/STEM.extension, from the name of `source`. A NULL folder is the current one.
const char *default_output(char path[PATH_MAX], const char *folder, const char *source,
                           const char *extension);

void sources_free(SourceOptions *options);

#endif
