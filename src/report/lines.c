#include "report/lines.h"

#include <string.h>

// A site with all that it calls. In depth-first order they are neighbours.
typedef struct {
    uint64_t cost;
    uint32_t sites;
    uint32_t next_position; // for a callee
} Subtree;

bool lines_share_file(const Line *a, const Line *b) {
    return a->is_runtime == b->is_runtime && (a->path == b->path || strcmp(a->path, b->path) == 0);
}

static void order_depth_first(uint32_t *order, Subtree *subtrees, const Report *report) {
    for (size_t i = report->site_count; i-- > 0;) {
        uint32_t caller = report->sites[i].caller;
        subtrees[i].cost += report->sites[i].cost;
        subtrees[i].sites++;
        if (caller != REPORT_NO_CALLER) {
            subtrees[caller].cost += subtrees[i].cost;
            subtrees[caller].sites += subtrees[i].sites;
        }
    }
    uint32_t next_root = 0;
    for (uint32_t i = 0; i < report->site_count; i++) {
        uint32_t caller = report->sites[i].caller;
        uint32_t *position =
            caller == REPORT_NO_CALLER ? &next_root : &subtrees[caller].next_position;
        order[*position] = i;
        subtrees[i].next_position = *position + 1;
        *position += subtrees[i].sites;
    }
}

static Line *line_of(LineList *lines, ReportSite site) {
    Line line = {.path = site.place.file ? site.place.file : "",
                 .number = site.place.line,
                 .is_runtime = site.is_runtime};
    return INTERN(lines, &line, path, is_runtime);
}

static int compare_lines(const void *first, const void *second) {
    const Line *a = first;
    const Line *b = second;
    if (a->total != b->total) {
        return a->total < b->total ? 1 : -1;
    }
    if (a->is_runtime != b->is_runtime) {
        return a->is_runtime - b->is_runtime;
    }
    return a->number == b->number ? strcmp(a->path, b->path)
                                  : (a->number > b->number) - (a->number < b->number);
}

bool lines_tally(LineList *lines, const Report *report) {
    uint32_t *order = calloc(report->site_count + 1, sizeof *order);
    Subtree *subtrees = calloc(report->site_count + 1, sizeof *subtrees);
    bool done = order && subtrees;
    if (done) {
        order_depth_first(order, subtrees, report);
    }
    for (size_t position = 0; done && position < report->site_count; position++) {
        ReportSite site = report->sites[order[position]];
        Subtree subtree = subtrees[order[position]];
        Line *line = line_of(lines, site);
        done = line != NULL;
        if (done) {
            line->own += site.cost;
        }
        if (done && position >= line->counted_end) {
            line->total += subtree.cost;
            line->counted_end = position + subtree.sites;
        }
    }
    if (lines->count) {
        qsort(lines->items, lines->count, sizeof(Line), compare_lines);
    }
    free(order);
    free(subtrees);
    hash_free(&lines->index);
    return done;
}
