#include "cli/progress.h"

#include <stdio.h>
#include <time.h>

#include "cli/signals.h"

enum { BAR_WIDTH = 24, NANOSECONDS = 1000000000, REDRAW_NANOSECONDS = 250000000 };

static double now(void) {
    struct timespec time = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double progress_seconds(const Progress *progress) {
    return now() - progress->start;
}

static void wipe(Progress *progress) {
    if (progress->width > 0) {
        (void)fprintf(stderr, "\r%*s\r", progress->width, "");
    }
    progress->width = 0;
}

static void paint(Progress *progress) {
    char bar[2 * BAR_WIDTH] = "";
    char lines[2 * BAR_WIDTH] = "";
    if (progress->fraction >= 0) {
        int full = (int)(progress->fraction * (double)BAR_WIDTH);
        (void)snprintf(bar, sizeof bar, " [%.*s%*s] %d%%", full, "########################",
                       BAR_WIDTH - full, "", (int)(progress->fraction * 100));
    }
    if (progress->lines) {
        (void)snprintf(lines, sizeof lines, ", %lu lines", (unsigned long)progress->lines);
    }
    wipe(progress);
    progress->width = fprintf(stderr, "%s%s%s, %.0f s", progress->activity, bar, lines,
                              progress_seconds(progress));
}

static void *keep_painting(void *context) {
    Progress *progress = context;
    (void)pthread_mutex_lock(&progress->lock);
    while (progress->is_painting) {
        struct timespec next = {0};
        (void)clock_gettime(CLOCK_REALTIME, &next);
        next.tv_nsec += REDRAW_NANOSECONDS;
        next.tv_sec += next.tv_nsec / NANOSECONDS;
        next.tv_nsec %= NANOSECONDS;
        (void)pthread_cond_timedwait(&progress->stopped, &progress->lock, &next);
        if (progress->is_painting) {
            paint(progress);
        }
    }
    (void)pthread_mutex_unlock(&progress->lock);
    return NULL;
}

void progress_start(Progress *progress, LogLevel level) {
    *progress = (Progress){.level = level,
                           .start = now(),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .stopped = PTHREAD_COND_INITIALIZER,
                           .activity = "starting",
                           .fraction = -1};
    (void)pthread_mutex_lock(&progress->lock);
    progress->is_painting =
        level <= LOG_NOTES && has_terminal() &&
        signals_start_deaf_thread(&progress->painter, keep_painting, progress) == 0;
    (void)pthread_mutex_unlock(&progress->lock);
}

void progress_stop(Progress *progress) {
    (void)pthread_mutex_lock(&progress->lock);
    bool was_painting = progress->is_painting;
    progress->is_painting = false;
    wipe(progress);
    (void)pthread_cond_signal(&progress->stopped);
    (void)pthread_mutex_unlock(&progress->lock);
    if (was_painting) {
        (void)pthread_join(progress->painter, NULL);
    }
}

void progress_begin(void *progress, const char *activity) {
    Progress *self = progress;
    (void)pthread_mutex_lock(&self->lock);
    self->activity = activity;
    if (self->level == LOG_DEBUG) {
        wipe(self);
        (void)fprintf(stderr, "assigner: %.3f s: %s\n", progress_seconds(self), activity);
    }
    (void)pthread_mutex_unlock(&self->lock);
}

void progress_advance(Progress *progress, double fraction) {
    (void)pthread_mutex_lock(&progress->lock);
    progress->fraction = fraction > progress->fraction ? fraction : progress->fraction;
    // The first line shows at once that the batch is under way.
    if (progress->lines++ == 0 && progress->is_painting) {
        paint(progress);
    }
    (void)pthread_mutex_unlock(&progress->lock);
}

void progress_print(void *progress, const char *text, size_t size) {
    Progress *self = progress;
    (void)pthread_mutex_lock(&self->lock);
    wipe(self);
    print_to_stderr(NULL, text, size);
    (void)pthread_mutex_unlock(&self->lock);
}

void progress_message(Progress *progress, const assigner_error *message) {
    (void)pthread_mutex_lock(&progress->lock);
    wipe(progress);
    print_message(message);
    (void)pthread_mutex_unlock(&progress->lock);
}

void progress_note(Progress *progress, assigner_diagnostic note) {
    (void)pthread_mutex_lock(&progress->lock);
    wipe(progress);
    print_diagnostic(progress->level, note);
    (void)pthread_mutex_unlock(&progress->lock);
}
