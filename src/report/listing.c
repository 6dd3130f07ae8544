// The costliest lines, file by file, with their text and as much around them as there is room for.
#include <inttypes.h>
#include <string.h>

#include "report/lines.h"
#include "report/literal.h"
#include "report/parts.h"
#include "report/quote.h"

enum {
    MOST_LINES = 4000,
    MOST_FILES = 100,
    CONTEXT = 2, // lines on each side of one that has a cost
    WHOLE_FILE_LINES = 600,
    ROOM_FOR_WHOLE = 1 << 18, // bytes of the listing so far
    ROOM_FOR_TEXT = 1 << 20
};

typedef struct {
    Text *json;
    size_t start; // of the listing in `json`
} Listing;

static bool has_room(Listing listing, size_t room) {
    return listing.json->count - listing.start < room;
}

static void write_line(Text *json, Line line, const char *text, size_t length) {
    literal_separate(json);
    text_printf(json, "[%u,%" PRIu64 ",%" PRIu64, line.number, line.own, line.total);
    if (text) {
        text_printf(json, ",");
        literal_write_bytes(json, text, length - (length && text[length - 1] == '\r'));
    }
    text_printf(json, "]");
}

static size_t count_lines(const Text *contents) {
    size_t count = 0;
    for (size_t i = 0; i < contents->count; i++) {
        count += contents->items[i] == '\n' || i + 1 == contents->count;
    }
    return count;
}

// The lines are in order. One that the text lacks is listed all the same.
static void write_lines(Listing listing, const Line *lines, size_t count, const char *text,
                        bool is_whole) {
    size_t next = 0;
    if (lines[0].number == 0) {
        write_line(listing.json, lines[next++], NULL, 0);
    }
    for (uint32_t number = 1; *text && has_room(listing, ROOM_FOR_TEXT); number++) {
        size_t length = strcspn(text, "\n");
        bool is_near = (next && number - lines[next - 1].number <= CONTEXT) ||
                       (next < count && lines[next].number - number <= CONTEXT);
        if (next < count && lines[next].number == number) {
            write_line(listing.json, lines[next++], text, length);
        } else if (is_whole || is_near) {
            write_line(listing.json, (Line){.number = number}, text, length);
        }
        text += length + (text[length] == '\n');
    }
    while (next < count) {
        write_line(listing.json, lines[next++], NULL, 0);
    }
}

static const char *read_source(Text *contents, const Line *last, const Report *report) {
    if (last->is_runtime) {
        return "it is part of the run-time library";
    }
    if (!last->path[0] || !last->number) {
        return "the program has no debug information for it";
    }
    const char *absence = quote_read(contents, last->path, report);
    return !absence && count_lines(contents) < last->number ? "it has changed since it was compiled"
                                                            : absence;
}

static void write_file(Listing listing, const Line *lines, size_t count, const Report *report) {
    Text contents = {0};
    const char *absence = read_source(&contents, &lines[count - 1], report);
    bool is_whole = count_lines(&contents) <= WHOLE_FILE_LINES && has_room(listing, ROOM_FOR_WHOLE);
    literal_separate(listing.json);
    text_printf(listing.json, "{\"path\":");
    literal_write(listing.json, lines[0].path);
    text_printf(listing.json, ",\"lines\":[");
    write_lines(listing, lines, count, absence ? "" : text_string(&contents), is_whole);
    text_printf(listing.json, "],\"absence\":");
    bool is_cut = !absence && !has_room(listing, ROOM_FOR_TEXT);
    literal_write(listing.json, is_cut ? "the page has no room for all of it" : absence);
    text_printf(listing.json, "}");
    text_free(&contents);
}

static int compare_numbers(const void *first, const void *second) {
    uint32_t a = ((const Line *)first)->number;
    uint32_t b = ((const Line *)second)->number;
    return (a > b) - (a < b);
}

// Moves the lines of the first line's file to `taken`, and keeps the order of the others.
static size_t take_file(Line *taken, LineList *lines) {
    Line first = lines->items[0];
    size_t count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < lines->count; i++) {
        if (lines_share_file(&lines->items[i], &first)) {
            taken[count++] = lines->items[i];
        } else {
            lines->items[kept++] = lines->items[i];
        }
    }
    lines->count = kept;
    qsort(taken, count, sizeof *taken, compare_numbers);
    return count;
}

void listing_write(Text *json, const Report *report) {
    LineList lines = {0};
    Line *taken = calloc(MOST_LINES, sizeof *taken);
    Listing listing = {json, json->count};
    if (taken && lines_tally(&lines, report)) {
        lines.count = lines.count < MOST_LINES ? lines.count : MOST_LINES;
        text_printf(json, "[");
        for (size_t files = 0; lines.count && files < MOST_FILES; files++) {
            write_file(listing, taken, take_file(taken, &lines), report);
        }
        text_printf(json, "]");
    } else {
        json->failed = true;
    }
    free(taken);
    VEC_FREE(&lines);
}
