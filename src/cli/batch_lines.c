#include "cli/batch_lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_CAPACITY = 256, LONGEST_LINE = 1 << 28 };

static const char SPACE[] = " \t\r";

static bool cannot_read(const LineReader *reader, assigner_error *error) {
    return set_error(error, ASSIGNER_BAD_INPUT, "%s: error: cannot read the file: %s", reader->path,
                     strerror(errno));
}

bool lines_open(LineReader *reader, const char *path, assigner_error *error) {
    struct stat status;
    *reader = (LineReader){.path = path, .stream = fopen(path, "rb")};
    if (!reader->stream || fstat(fileno(reader->stream), &status) != 0) {
        return cannot_read(reader, error);
    }
    reader->file_size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return true;
}

void lines_close(LineReader *reader) {
    if (reader->stream) {
        (void)fclose(reader->stream);
    }
    reader->stream = NULL;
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

// `line` is NULL to skip one. Returns whether there was one.
static bool read_line(LineReader *reader, Line *line) {
    uint64_t start = reader->bytes;
    for (int byte = 0; byte != '\n' && (byte = getc_unlocked(reader->stream)) != EOF;) {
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

// Past the bracket that closes the one at `at`, or NULL. The library checks what lies between.
static const char *skip_array(const char *at) {
    size_t depth = 0;
    bool is_quoted = false;
    for (; *at; at++) {
        if (*at == '"') {
            is_quoted = !is_quoted;
        } else if (is_quoted) {
            at += *at == '\\' && at[1];
        } else if (*at == '[') {
            depth++;
        } else if (*at == ']' && --depth == 0) {
            return at + 1;
        }
    }
    return NULL;
}

static bool take(const char **at, const char *token) {
    bool found = strncmp(*at, token, strlen(token)) == 0;
    *at = found ? skip_space(*at + strlen(token)) : *at;
    return found;
}

// These return what is wrong at `at`, or NULL.
static const char *take_array(const Line *line, const char **at, char **copy) {
    if (**at != '[') {
        return "expected an array of inputs";
    }
    const char *end = skip_array(*at);
    if (!end) {
        return "this array does not end on its line";
    }
    size_t indent = (size_t)(*at - line->text);
    if (!(*copy = strndup(line->text, (size_t)(end - line->text)))) {
        return "out of memory";
    }
    memset(*copy, ' ', indent);
    *at = skip_space(end);
    return NULL;
}

static const char *take_member(Line *line, const char **at) {
    char **copy = NULL;
    if (!line->public_text && take(at, "\"public\"")) {
        copy = &line->public_text;
    } else if (!line->private_text && take(at, "\"private\"")) {
        copy = &line->private_text;
    } else {
        return "expected the key \"public\" or \"private\", each at most once";
    }
    return take(at, ":") ? take_array(line, at, copy) : "expected ':'";
}

static const char *take_line(Line *line, const char **at) {
    if (**at == '[') {
        return take_array(line, at, &line->public_text);
    }
    if (!take(at, "{")) {
        return "expected {\"public\": [...], \"private\": [...]}";
    }
    const char *problem = NULL;
    for (bool has_more = **at != '}'; has_more; has_more = !problem && take(at, ",")) {
        problem = take_member(line, at);
    }
    return problem || take(at, "}") ? problem : "expected ',' or '}'";
}

static void forget_split(Line *line) {
    free(line->public_text);
    free(line->private_text);
    line->public_text = line->private_text = NULL;
}

bool line_split(Line *line, const char *path, assigner_error *error) {
    forget_split(line);
    if (line->is_too_long) {
        return set_error(error, ASSIGNER_UNSUPPORTED,
                         "%s:1: error: the line does not fit the limit of %d bytes, or in memory",
                         path, LONGEST_LINE);
    }
    const char *at = skip_space(line->text);
    const char *problem = take_line(line, &at);
    if (!problem && at != line->text + line->size) {
        problem = "expected the end of the line";
    }
    return !problem || set_error(error, ASSIGNER_BAD_INPUT, "%s:1:%td: error: %s", path,
                                 at - line->text + 1, problem);
}

// Each line was read as a file of its own, so a place in it says line 1.
void line_locate_error(const Line *line, const char *path, assigner_error *error) {
    size_t length = strlen(path);
    if (strncmp(error->message, path, length) == 0 &&
        strncmp(error->message + length, ":1:", 3) == 0) {
        assigner_error original = *error;
        set_error(error, original.status, "%s:%" PRIu64, path, line->number);
        strncat(error->message, original.message + length + 2,
                sizeof error->message - strlen(error->message) - 1);
        return;
    }
    assigner_error cause = *error;
    set_error(error, cause.status, "%s:%" PRIu64 ": error: this line has no witness", path,
              line->number);
    size_t used = strlen(error->message);
    (void)snprintf(error->message + used, sizeof error->message - used, "\n%.*s",
                   (int)(sizeof error->message - 2), cause.message);
}

void line_free(Line *line) {
    forget_split(line);
    free(line->text);
}
