// Reading a batch: a line of JSON for each witness.
#ifndef ASSIGNER_CLI_BATCH_LINES_H
#define ASSIGNER_CLI_BATCH_LINES_H

#include <stdio.h>
#include <sys/stat.h>

#include "cli/request.h"

// Starts as {0}, and keeps its memory from one line to the next.
typedef struct {
    uint64_t number; // from 1
    char *text;      // zero-terminated, without the line ending
    size_t size;
    size_t capacity;
    bool is_too_long; // the text is then cut short
} Line;

typedef struct {
    const char *path;
    FILE *stream;
    struct stat status; // when it was opened
    uint64_t bytes;     // read so far
    uint64_t lines;
} LineReader;

bool lines_open(LineReader *reader, const char *path, assigner_error *error);
void lines_close(LineReader *reader);

// The shard's next line. False at the end, or with an error.
bool lines_next(LineReader *reader, Shard shard, Line *line, assigner_error *error);

// Otherwise a line could start in one version of the file, and end in another.
bool lines_are_unchanged(const LineReader *reader, assigner_error *error);

// How much of the file has been read; negative if that is unknown.
double lines_fraction(const LineReader *reader);

bool line_is_blank(const Line *line);

// Refuses what cannot be a whole object or array. The library reads the JSON.
bool line_is_whole(const Line *line, const char *path, assigner_error *error);

// Whether it starts with the key "public" or "private", or is an array of public inputs.
bool line_shows_what_is_public(const Line *line);

// Makes an error about the line's inputs name the line, which now has no `product`.
void line_locate_error(const Line *line, const char *path, const char *product,
                       assigner_error *error);

void line_free(Line *line);

#endif
