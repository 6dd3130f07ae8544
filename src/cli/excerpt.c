// The line of source that a message points to, with a caret below it.
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/messages.h"

enum { WIDTH = 120, MARGIN = 40 };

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
static size_t read_line(char text[WIDTH], assigner_place place, uint64_t start) {
    FILE *stream = fopen(place.file, "rb");
    size_t length = 0;
    uint64_t line = 1;
    for (int byte = 0;
         stream && line <= place.line && length < WIDTH && (byte = getc(stream)) != EOF;) {
        if (byte == '\n') {
            line++;
        } else if (line == place.line && start) {
            start--;
        } else if (line == place.line && byte != '\r') {
            char unprintable = byte == '\t' ? ' ' : '?';
            text[length++] = (char)(isprint(byte) ? byte : unprintable);
        }
    }
    if (stream) {
        (void)fclose(stream);
    }
    return length;
}

void excerpt_print(assigner_place place, bool has_colour) {
    if (!place.column || !is_source(place.file)) {
        return;
    }
    char text[WIDTH];
    uint64_t start = place.column > WIDTH - MARGIN ? place.column - MARGIN : 0;
    size_t caret = (size_t)(place.column - 1 - start);
    size_t shown = read_line(text, place, start);
    // A column past the end means that the file has changed since it was compiled.
    if (shown && caret <= shown) {
        int gutter = fprintf(stderr, "%5lu", (unsigned long)place.line);
        (void)fprintf(stderr, " | %.*s\n%*s | %*s%s\n", (int)shown, text, gutter, "", (int)caret,
                      "", has_colour ? "\033[1;32m^\033[0m" : "^");
    }
}
