#include "cli/batch_folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "line-"
#define DIGITS "0123456789"

enum { NAME_SIZE = 64 };

typedef enum { WITNESS, RECEIPT, TEMPORARY } Role;

static bool cannot(const char *action, const char *path, assigner_error *error) {
    return set_error(error, ASSIGNER_BAD_INPUT, IN_FILE(path), "cannot %s: %s", action,
                     strerror(errno));
}

// Reads line-N.json, line-N.wtns or line-N.tblK, perhaps with the .PID-N.tmp of a temporary file.
// Returns the line, or 0 for a name that no batch writes.
static uint64_t parse_name(const char *name, Role *role) {
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0 ||
        !isdigit((unsigned char)name[strlen(PREFIX)]) || name[strlen(PREFIX)] == '0') {
        return 0;
    }
    char *rest = NULL;
    uint64_t line = strtoull(name + strlen(PREFIX), &rest, 10);
    *role = strncmp(rest, ".json", strlen(".json")) == 0 ? RECEIPT : WITNESS;
    if (*role == RECEIPT || strncmp(rest, ".wtns", strlen(".wtns")) == 0) {
        rest += strlen(".json");
    } else if (strncmp(rest, ".tbl", strlen(".tbl")) == 0) {
        rest += strlen(".tbl");
        rest += strspn(rest, DIGITS);
    } else {
        return 0;
    }
    int length = 0;
    if (sscanf(rest, ".%*[" DIGITS "]-%*[" DIGITS "].tmp%n", &length) == 0 && length) {
        *role = TEMPORARY;
    }
    return rest[length] ? 0 : line;
}

static bool is_batch_file(const char *path, const char *out_dir) {
    char folder[PATH_MAX];
    char file[PATH_MAX];
    char *slash = path && realpath(path, file) ? strrchr(file, '/') : NULL;
    Role role = WITNESS;
    if (!slash || !realpath(out_dir, folder)) {
        return false;
    }
    *slash = '\0';
    return parse_name(slash + 1, &role) && strcmp(*file ? file : "/", folder) == 0;
}

bool folder_create(const Request *request, assigner_error *error) {
    const char *inputs[] = {request->batch, request->plan, request->options.public_inputs,
                            request->options.private_inputs, request->options.inputs};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        if (is_batch_file(inputs[i], request->out_dir)) {
            return set_error(error, ASSIGNER_BAD_INPUT, IN_FILE(inputs[i]),
                             "the batch would replace this input; give it another name");
        }
    }
    if (strlen(request->out_dir) + NAME_SIZE >= PATH_MAX) {
        errno = ENAMETOOLONG;
    } else if (mkdir(request->out_dir, 0777) == 0 || errno == EEXIST) {
        DIR *listing = opendir(request->out_dir);
        if (listing) {
            return closedir(listing) == 0;
        }
    }
    return cannot("make the folder", request->out_dir, error);
}

assigner_receipt folder_receipt(const Folder *folder, char stem[PATH_MAX], uint64_t line,
                                const char *inputs) {
    (void)snprintf(stem, PATH_MAX, "%s/" PREFIX "%" PRIu64, folder->request->out_dir, line);
    return (assigner_receipt){folder->plan, stem, inputs, folder->request->base};
}

assigner_receipt_state folder_state(const Folder *folder, uint64_t line) {
    char stem[PATH_MAX];
    assigner_receipt receipt = folder_receipt(folder, stem, line, NULL);
    return assigner_receipt_examine(&receipt);
}

void line_tally_add(LineTally *tally, uint64_t line) {
    tally->first = tally->count++ && tally->first < line ? tally->first : line;
}

typedef struct {
    const char *name;
    uint64_t line;
    Role role;
} Entry;

// The next entry that is named like a file of this shard.
static bool next_entry(DIR *listing, Shard shard, Entry *entry) {
    for (const struct dirent *found = NULL; (found = readdir(listing));) {
        entry->name = found->d_name;
        entry->line = parse_name(entry->name, &entry->role);
        if (entry->line && (entry->line - 1) % shard.count == shard.index) {
            return true;
        }
    }
    return false;
}

bool folder_tally_other_plans(const Folder *folder, LineTally *tally, assigner_error *error) {
    DIR *listing = opendir(folder->request->out_dir);
    if (!listing) {
        return cannot("read the folder", folder->request->out_dir, error);
    }
    for (Entry entry; next_entry(listing, folder->request->shard, &entry);) {
        if (entry.role == RECEIPT &&
            folder_state(folder, entry.line) == ASSIGNER_RECEIPT_OTHER_PLAN) {
            line_tally_add(tally, entry.line);
        }
    }
    (void)closedir(listing);
    return true;
}

// A newer temporary file belongs to a run that is still going.
static bool is_older(const char *path, struct timespec start) {
    struct stat status;
    return lstat(path, &status) == 0 &&
           (status.st_ctim.tv_sec == start.tv_sec ? status.st_ctim.tv_nsec < start.tv_nsec
                                                  : status.st_ctim.tv_sec < start.tv_sec);
}

// A temporary file that cannot be removed does no harm.
bool folder_conclude(const Folder *folder, uint64_t lines, LineTally *beyond,
                     assigner_error *error) {
    DIR *listing = opendir(folder->request->out_dir);
    if (!listing) {
        return cannot("read the folder", folder->request->out_dir, error);
    }
    for (Entry entry; next_entry(listing, folder->request->shard, &entry);) {
        if (entry.role == TEMPORARY && entry.line <= lines) {
            char path[PATH_MAX + NAME_MAX];
            (void)snprintf(path, sizeof path, "%s/%s", folder->request->out_dir, entry.name);
            if (is_older(path, folder->start)) {
                (void)unlink(path);
            }
        } else if (entry.role == RECEIPT && entry.line > lines &&
                   folder_state(folder, entry.line) != ASSIGNER_RECEIPT_MISSING) {
            line_tally_add(beyond, entry.line);
        }
    }
    (void)closedir(listing);
    return true;
}
