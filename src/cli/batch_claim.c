// Batches of one plan may share a folder. Those of different plans take turns, or each could finish
// with some of the other's lines. This holds among the processes of one machine.
//
// A plan stands for one byte of the folder, far above those that the library locks for names. A
// batch takes a shared lock on its byte, and withdraws if it then finds one on any other plan's.
#include <fcntl.h>
#include <time.h>

#include "assigner/plan.h"
#include "cli/batch.h"

static const int64_t FIRST_BYTE = (int64_t)1 << 32;
static const int64_t END_BYTE = (int64_t)1 << 62;

static bool set_lock(int folder, int64_t byte, short type) {
    return fcntl(folder, F_OFD_SETLK,
                 &(struct flock){.l_type = type, .l_start = byte, .l_len = 1}) == 0;
}

// A batch locks one byte; a longer lock is some other program's.
static bool has_batch(int folder, int64_t from, int64_t to) {
    struct flock found = {.l_type = F_WRLCK, .l_start = from, .l_len = to - from};
    return fcntl(folder, F_OFD_GETLK, &found) == 0 && found.l_type != F_UNLCK && found.l_len == 1;
}

// The clock's last digits keep two batches from coming back in step.
static void pause_briefly(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    (void)nanosleep(&(struct timespec){.tv_nsec = (1 + now.tv_nsec % 97) * 1000000}, NULL);
}

int batch_claim_folder(Session *session) {
    const char *path = session->request->out_dir;
    const int64_t byte = FIRST_BYTE + 1 + (int64_t)(assigner_plan_checksum(session->plan) >> 3);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (bool has_told = false;
         folder >= 0 && set_lock(folder, byte, F_RDLCK) &&
         (has_batch(folder, FIRST_BYTE, byte) || has_batch(folder, byte + 1, END_BYTE)) &&
         set_lock(folder, byte, F_UNLCK);
         has_told = true) {
        if (!has_told) {
            progress_note(
                &session->progress,
                (assigner_diagnostic){ASSIGNER_SEVERITY_NOTE, IN_FILE(path),
                                      "waiting for a batch of another plan to leave the folder"});
        }
        pause_briefly();
    }
    return folder;
}
