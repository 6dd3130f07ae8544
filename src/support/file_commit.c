// Replacing a set of files. No call renames several at once, so all the old ones are set aside
// before any new one is placed: whenever this is killed, the files under the names are of one run.
// Other signals wait until the set is whole, and other commits until it is their turn.
//
// A kill may leave the rest of a set as NAME.PID-N.tmp. Nothing is flushed to disk, so a power
// cut may leave zeros; a check finds those, and a batch's rerun mends them.
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "support/file_lock.h"
#include "support/file_system.h"

typedef struct {
    const char *target;
    Output *output; // NULL if the old file only goes
    Text aside;     // where the old file waits, if there is one
    bool is_placed;
} Move;

typedef VEC(Move) MoveList;

bool path_list_add(PathList *paths, const char *path, Diag *diag) {
    char *copy = strdup(path);
    if (copy && VEC_PUSH(paths, copy)) {
        return true;
    }
    free(copy);
    return diag_out_of_memory(diag);
}

void path_list_free(PathList *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        free(paths->items[i]);
    }
    VEC_FREE(paths);
}

static bool move_file(const char *from, const char *to) {
    return TEMP_FAILURE_RETRY(rename(from, to)) == 0;
}

static bool fail(const Move *move, int error, Diag *diag) {
    return move->output ? file_fail(diag, move->output->path, "write", error)
                        : file_fail(diag, move->target, "remove", error);
}

static bool set_aside(Move *move, Diag *diag) {
    struct stat status;
    if (lstat(move->target, &status) != 0) {
        return errno == ENOENT || fail(move, errno, diag);
    }
    if (S_ISDIR(status.st_mode)) {
        return fail(move, EISDIR, diag);
    }
    for (int attempt = 0; path_temporary(&move->aside, move->target, attempt); attempt++) {
        if (lstat(move->aside.items, &status) != 0) {
            if (move_file(move->target, move->aside.items)) {
                return true;
            }
            break;
        }
    }
    move->aside.count = 0;
    return fail(move, errno, diag);
}

static bool place(Move *move, Diag *diag) {
    if (!move_file(move->output->temporary.items, move->target)) {
        return fail(move, errno, diag);
    }
    move->output->temporary.count = 0;
    move->is_placed = true;
    return true;
}

// The old files come back only if all the new ones are gone.
static void undo(MoveList *moves, Diag *diag) {
    bool is_clear = true;
    for (size_t i = moves->count; i--;) {
        const Move *move = &moves->items[i];
        is_clear = (!move->is_placed || unlink(move->target) == 0) && is_clear;
    }
    for (size_t i = 0; i < moves->count; i++) {
        Move *move = &moves->items[i];
        if (move->aside.count && !(is_clear && move_file(move->aside.items, move->target))) {
            diag_note(diag, (Place){.file = move->target}, "the old file is now %s",
                      move->aside.items);
        }
        move->aside.count = 0;
    }
}

// The last output is the first to go and the last to come, so it may vouch for the others.
static bool make_moves(MoveList *moves, Diag *diag) {
    bool one_call_does_it = moves->count == 1 && moves->items->output;
    bool done = true;
    for (size_t i = moves->count; done && !one_call_does_it && i--;) {
        done = set_aside(&moves->items[i], diag);
    }
    for (size_t i = 0; done && i < moves->count; i++) {
        done = !moves->items[i].output || place(&moves->items[i], diag);
    }
    if (!done) {
        undo(moves, diag);
    }
    return done;
}

static bool list_moves(MoveList *moves, const PathList *old, Output *outputs, size_t count,
                       Diag *diag) {
    bool done = true;
    for (size_t i = 0; done && i < old->count; i++) {
        done = VEC_PUSH(moves, (Move){.target = old->items[i]});
    }
    for (Output *output = outputs; done && output < outputs + count; output++) {
        if (output->is_open && output->target) {
            output_finish(output);
            if (output->error) {
                return file_fail(diag, output->path, "write", output->error);
            }
            done = VEC_PUSH(moves, (Move){.target = output->target, .output = output});
        }
    }
    return done || diag_out_of_memory(diag);
}

static void remove_temporary(Text *name) {
    if (name->count) {
        (void)unlink(name->items);
    }
    text_free(name);
}

static bool replace(Output *outputs, size_t count, const Leftovers *leftovers, NameLock *lock,
                    Diag *diag) {
    PathList old = {0};
    MoveList moves = {0};
    bool done = (!leftovers || leftovers->list(leftovers->context, &old, diag)) &&
                list_moves(&moves, &old, outputs, count, diag) && make_moves(&moves, diag);
    name_lock_free(lock);
    for (size_t i = 0; i < moves.count; i++) {
        remove_temporary(&moves.items[i].aside);
    }
    for (size_t i = 0; i < count; i++) {
        remove_temporary(&outputs[i].temporary);
    }
    path_list_free(&old);
    VEC_FREE(&moves);
    return done;
}

// If descriptor N was closed, /dev/fd/N may have led to the temporary file of another output.
static bool is_a_temporary(const Output *direct, const Output *outputs, size_t count) {
    struct stat ours;
    struct stat other;
    bool is_regular = fstat(direct->file, &ours) == 0 && S_ISREG(ours.st_mode);
    for (const Output *output = outputs; is_regular && output < outputs + count; output++) {
        if (output->is_open && output->target && fstat(output->file, &other) == 0 &&
            file_same_inode(&ours, &other)) {
            return true;
        }
    }
    return false;
}

// All that may wait for a reader is done here, while signals still get through.
static bool flush_all(Output *outputs, size_t count, Diag *diag) {
    for (Output *output = outputs; output < outputs + count; output++) {
        if (output->is_open) {
            output_flush(output);
        }
        if (output->is_open && !output->target && !output->error) {
            output->error = is_a_temporary(output, outputs, count) ? EBADF : 0;
            output_finish(output);
        }
        if (output->error) {
            return file_fail(diag, output->path, "write", output->error);
        }
    }
    return true;
}

bool output_commit_replacing(Output *outputs, size_t count, const Leftovers *leftovers,
                             Diag *diag) {
    NameLock lock = {0};
    bool is_ready = flush_all(outputs, count, diag) &&
                    (!leftovers || !leftovers->name || name_lock_add(&lock, leftovers->name, diag));
    for (size_t i = 0; is_ready && i < count; i++) {
        is_ready = !outputs[i].is_open || name_lock_add(&lock, outputs[i].target, diag);
    }
    if (!is_ready || !name_lock_take(&lock, diag)) {
        name_lock_free(&lock);
        return false;
    }
    sigset_t all;
    sigset_t usual;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, &usual);
    bool done = replace(outputs, count, leftovers, &lock, diag);
    (void)pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return done;
}

bool output_commit(Output *outputs, size_t count, Diag *diag) {
    return output_commit_replacing(outputs, count, NULL, diag);
}
