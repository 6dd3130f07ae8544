// The tree of calls by function, cut down to its costliest frames.
#include <inttypes.h>
#include <string.h>

#include "report/literal.h"
#include "report/parts.h"
#include "support/intern.h"
#include "support/vec.h"

enum { MOST_FRAMES = 2000, DEEPEST = 48 };

typedef struct {
    const char *function;
    uint32_t parent; // an earlier frame; frame 0 is the whole circuit
    uint32_t depth;
    uint32_t position; // on the page
    uint64_t own;
    uint64_t total;
} Frame;

typedef struct {
    INTERNED(Frame) frames;
    bool failed;
} Flame;

// A function that calls itself stays in its frame.
static uint32_t frame_for(Flame *flame, uint32_t parent, const char *function) {
    const Frame *frames = flame->frames.items;
    if (parent && strcmp(frames[parent].function, function) == 0) {
        return parent;
    }
    Frame frame = {.function = function, .parent = parent, .depth = frames[parent].depth + 1};
    const Frame *stored = INTERN(&flame->frames, &frame, function, parent);
    flame->failed = !stored;
    return stored ? (uint32_t)(stored - flame->frames.items) : 0;
}

static void gather(Flame *flame, const Report *report) {
    uint32_t *site_frames = calloc(report->site_count + 1, sizeof *site_frames);
    flame->failed = !site_frames || !VEC_PUSH(&flame->frames, (Frame){.function = "whole circuit"});
    for (size_t i = 0; !flame->failed && i < report->site_count; i++) {
        ReportSite site = report->sites[i];
        uint32_t parent = site.caller == REPORT_NO_CALLER ? 0 : site_frames[site.caller];
        site_frames[i] = frame_for(flame, parent, site.function);
        flame->frames.items[site_frames[i]].own += site.cost;
    }
    free(site_frames);
    Frame *frames = flame->frames.items;
    for (size_t i = flame->frames.count; i-- > 0;) {
        frames[i].total += frames[i].own;
        frames[frames[i].parent].total += i ? frames[i].total : 0;
    }
}

// The costliest first. A frame thus comes after its parent.
static int compare_frames(const void *first, const void *second) {
    const Frame *a = *(Frame *const *)first;
    const Frame *b = *(Frame *const *)second;
    return a->total == b->total ? (a > b) - (a < b) : (a->total < b->total) - (a->total > b->total);
}

static void write_frames(Text *json, Flame *flame, Frame **order) {
    size_t count = 0;
    for (size_t i = 0; i < flame->frames.count; i++) {
        if (flame->frames.items[i].depth <= DEEPEST) {
            order[count++] = &flame->frames.items[i];
        }
    }
    qsort((void *)order, count, sizeof *order, compare_frames);
    text_printf(json, "[");
    for (uint32_t i = 0; i < count && i < MOST_FRAMES; i++) {
        Frame *frame = order[i];
        frame->position = i;
        literal_separate(json);
        text_printf(json, "[%u,%" PRIu64 ",%" PRIu64 ",",
                    flame->frames.items[frame->parent].position, frame->own, frame->total);
        literal_write(json, frame->function);
        text_printf(json, "]");
    }
    text_printf(json, "]");
}

void flame_write(Text *json, const Report *report) {
    Flame flame = {0};
    gather(&flame, report);
    Frame **order = flame.failed ? NULL : (Frame **)calloc(flame.frames.count + 1, sizeof *order);
    if (order) {
        write_frames(json, &flame, order);
    } else {
        json->failed = true;
    }
    free((void *)order);
    INTERN_FREE(&flame.frames);
}
