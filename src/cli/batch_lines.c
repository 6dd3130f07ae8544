#include "cli/batch_lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256, LONGEST_LINE = 1 << 28 };

static const char SPACE[] = " \t\r";

static bool cannot_read(const LineReader *reader, assigner_error *error) {
    return set_error(error, ASSIGNER_BAD_INPUT, IN_FILE(reader->path), "cannot read the file: %s",
                     strerror(errno));
}

bool lines_open(LineReader *reader, const char *path, assigner_error *error) {
    *reader = (LineReader){.path = path};
    do {
        reader->stream = fopen(path, "rb");
    } while (!reader->stream && errno == EINTR);
    if (!reader->stream || fstat(fileno(reader->stream), &reader->status) != 0) {
        return cannot_read(reader, error);
    }
    return true;
}

void lines_close(LineReader *reader) {
    if (reader->stream) {
        (void)fclose(reader->stream);
    }
    reader->stream = NULL;
}

bool lines_are_unchanged(const LineReader *reader, assigner_error *error) {
    const struct stat *before = &reader->status;
    struct stat now;
    return !S_ISREG(before->st_mode) ||
           (fstat(fileno(reader->stream), &now) == 0 && now.st_size == before->st_size &&
            now.st_mtim.tv_sec == before->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == before->st_mtim.tv_nsec) ||
           set_error(error, ASSIGNER_BAD_INPUT, IN_FILE(reader->path),
                     "the file changed while it was being read; run the batch again");
}

double lines_fraction(const LineReader *reader) {
    uint64_t size = S_ISREG(reader->status.st_mode) ? (uint64_t)reader->status.st_size : 0;
    return size && reader->bytes <= size ? (double)reader->bytes / (double)size : -1;
}

static bool has_room(Line *line) {
    if (line->size + 1 < line->capacity) {
        return true;
    }
    size_t capacity = line->capacity ? 2 * line->capacity : FIRST_CAPACITY;
    char *text = capacity <= LONGEST_LINE ? realloc(line->text, capacity) : NULL;
    if (text) {
        line->text = text;
        line->capacity = capacity;
    }
    return text != NULL;
}

static int next_byte(FILE *stream) {
    int byte = getc_unlocked(stream);
    while (byte == EOF && ferror(stream) && errno == EINTR) {
        clearerr(stream);
        byte = getc_unlocked(stream);
    }
    return byte;
}

// `line` is NULL to skip one. Returns whether there was one.
static bool read_line(LineReader *reader, Line *line) {
    uint64_t start = reader->bytes;
    for (int byte = 0; byte != '\n' && (byte = next_byte(reader->stream)) != EOF;) {
        reader->bytes++;
        if (line && byte != '\n' && !(line->is_too_long = line->is_too_long || !has_room(line))) {
            line->text[line->size++] = (char)byte;
        }
    }
    reader->lines += reader->bytes > start;
    return reader->bytes > start;
}

static void tidy(Line *line) {
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    size_t mark = strlen(BYTE_ORDER_MARK);
    line->size -= line->size && line->text[line->size - 1] == '\r';
    line->text[line->size] = '\0';
    if (strncmp(line->text, BYTE_ORDER_MARK, mark) == 0) {
        line->size -= mark;
        memmove(line->text, line->text + mark, line->size + 1);
    }
}

bool lines_next(LineReader *reader, Shard shard, Line *line, assigner_error *error) {
    line->size = 0;
    line->is_too_long = false;
    if (!has_room(line)) {
        return out_of_memory(error);
    }
    bool found = true;
    while (found && reader->lines % shard.count != shard.index) {
        found = read_line(reader, NULL);
    }
    found = found && read_line(reader, line);
    line->number = reader->lines;
    tidy(line);
    return ferror(reader->stream) ? cannot_read(reader, error) : found;
}

bool line_is_blank(const Line *line) {
    return strspn(line->text, SPACE) == line->size && !line->is_too_long;
}

static const char *skip_space(const char *at) {
    return at + strspn(at, SPACE);
}

bool line_shows_what_is_public(const Line *line) {
    const char *start = skip_space(line->text);
    if (*start != '{') {
        return true;
    }
    const char *key = skip_space(start + 1);
    return strncmp(key, "\"public\"", strlen("\"public\"")) == 0 ||
           strncmp(key, "\"private\"", strlen("\"private\"")) == 0;
}

bool line_is_whole(const Line *line, const char *path, assigner_error *error) {
    if (line->is_too_long) {
        return set_error(error, ASSIGNER_UNSUPPORTED, (assigner_place){path, 1, 0},
                         "the line does not fit the limit of %d bytes, or in memory", LONGEST_LINE);
    }
    const char *at = skip_space(line->text);
    const char *problem = NULL;
    if (*at != '{' && *at != '[') {
        problem = "expected {\"NAME\": VALUE, ...} or {\"public\": ..., \"private\": ...}";
    } else if (!strchr(at, *at == '{' ? '}' : ']')) {
        problem = *at == '{' ? "this object does not end on its line"
                             : "this array does not end on its line";
    } else if (strlen(line->text) < line->size) {
        // A receipt would know the line only up to its zero byte.
        at += strlen(at);
        problem = "expected the end of the line";
    }
    return !problem ||
           set_error(error, ASSIGNER_BAD_INPUT,
                     (assigner_place){path, 1, (uint64_t)(at - line->text) + 1}, "%s", problem);
}

// Each line was read as a file of its own, so a place in it says line 1.
void line_locate_error(const Line *line, const char *path, const char *product,
                       assigner_error *error) {
    assigner_error cause = *error;
    *error = (assigner_error){.status = cause.status, .code = cause.code};
    for (size_t i = 0; i < cause.count; i++) {
        assigner_diagnostic diagnostic = assigner_error_diagnostic(&cause, i);
        if (diagnostic.place.line == 1 && strcmp(diagnostic.place.file, path) == 0) {
            diagnostic.place.line = line->number;
        } else if (i == 0) {
            add_line(error, ASSIGNER_SEVERITY_ERROR, (assigner_place){path, line->number, 0},
                     "this line has no %s", product);
        }
        assigner_error_add(error, diagnostic);
    }
}

void line_free(Line *line) {
    free(line->text);
}
