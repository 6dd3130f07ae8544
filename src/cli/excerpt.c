#include "cli/excerpt.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/options.h"

enum { WIDTH = 120, MARGIN = 40 };

typedef struct {
    char file[PATH_MAX];
    uint64_t line;
    uint64_t column;
} Location;

static bool take_last_number(char *text, uint64_t *number) {
    char *colon = strrchr(text, ':');
    if (!colon || !parse_whole_number(colon + 1, UINT32_MAX, number)) {
        return false;
    }
    *colon = '\0';
    return *number != 0;
}

static bool is_source(const char *path) {
    static const char *const EXTENSIONS[] = {".c", ".cpp", ".cc", ".cxx", ".c++", ".C",
                                             ".h", ".hpp", ".hh", ".hxx", ".ll"};
    const char *dot = strrchr(path, '.');
    struct stat status;
    for (size_t i = 0; dot && i < sizeof EXTENSIONS / sizeof *EXTENSIONS; i++) {
        if (strcmp(dot, EXTENSIONS[i]) == 0) {
            return stat(path, &status) == 0 && S_ISREG(status.st_mode);
        }
    }
    return false;
}

// Reads the line from byte `start` on, as far as fits, with nothing that could drive a terminal.
static size_t read_line(char text[WIDTH], const Location *location, uint64_t start) {
    FILE *stream = fopen(location->file, "rb");
    size_t length = 0;
    uint64_t line = 1;
    for (int byte = 0;
         stream && line <= location->line && length < WIDTH && (byte = getc(stream)) != EOF;) {
        if (byte == '\n') {
            line++;
        } else if (line == location->line && start) {
            start--;
        } else if (line == location->line && byte != '\r') {
            char unprintable = byte == '\t' ? ' ' : '?';
            text[length++] = (char)(isprint(byte) ? byte : unprintable);
        }
    }
    if (stream) {
        (void)fclose(stream);
    }
    return length;
}

void excerpt_print(const char *place, size_t length, bool has_colour) {
    Location location;
    (void)snprintf(location.file, sizeof location.file, "%.*s", (int)length, place);
    if (!take_last_number(location.file, &location.column) ||
        !take_last_number(location.file, &location.line) || !is_source(location.file)) {
        return;
    }
    char text[WIDTH];
    uint64_t start = location.column > WIDTH - MARGIN ? location.column - MARGIN : 0;
    size_t caret = (size_t)(location.column - 1 - start);
    size_t shown = read_line(text, &location, start);
    // A column past the end means that the file has changed since it was compiled.
    if (shown && caret <= shown) {
        int gutter = fprintf(stderr, "%5lu", (unsigned long)location.line);
        (void)fprintf(stderr, " | %.*s\n%*s | %*s%s\n", (int)shown, text, gutter, "", (int)caret,
                      "", has_colour ? "\033[1;32m^\033[0m" : "^");
    }
}
