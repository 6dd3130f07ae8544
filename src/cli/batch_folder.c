#include "cli/batch_folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "line-"
#define DIGITS "0123456789"
#define RECEIPT SIZE_MAX // in place of a prover

enum { NAME_SIZE = 64 };

static bool cannot(const char *action, const char *path, assigner_error *error) {
    return set_error(error, ASSIGNER_BAD_INPUT, "%s: error: cannot %s: %s", path, action,
                     strerror(errno));
}

static void name_file(char name[NAME_SIZE], const Folder *folder, uint64_t line, size_t prover) {
    const char *extension = assigner_plan_is_r1cs(folder->plan) ? "wtns" : "tbl";
    int length = snprintf(name, NAME_SIZE, PREFIX "%" PRIu64 ".%s", line,
                          prover == RECEIPT ? "json" : extension);
    if (prover != RECEIPT && assigner_plan_file_count(folder->plan) > 1) {
        (void)snprintf(name + length, NAME_SIZE - (size_t)length, "%zu", prover);
    }
}

static char *path_of(char path[PATH_MAX], const Folder *folder, const Line *line, size_t prover) {
    char name[NAME_SIZE];
    name_file(name, folder, line->number, prover);
    (void)snprintf(path, PATH_MAX, "%s/%s", folder->request->out_dir, name);
    return path;
}

// Reads line-N.json, line-N.wtns or line-N.tblK, perhaps with the ending of a temporary file.
// Returns the line, or 0 for a name that no batch writes.
static uint64_t parse_name(const char *name, size_t *prover) {
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0 ||
        !isdigit((unsigned char)name[strlen(PREFIX)]) || name[strlen(PREFIX)] == '0') {
        return 0;
    }
    char *rest = NULL;
    uint64_t line = strtoull(name + strlen(PREFIX), &rest, 10);
    *prover = strncmp(rest, ".json", strlen(".json")) == 0 ? RECEIPT : 0;
    if (*prover == RECEIPT || strncmp(rest, ".wtns", strlen(".wtns")) == 0) {
        rest += strlen(".json");
    } else if (strncmp(rest, ".tbl", strlen(".tbl")) == 0) {
        rest += strlen(".tbl");
        *prover = isdigit((unsigned char)*rest) ? strtoull(rest, &rest, 10) : 0;
    } else {
        return 0;
    }
    bool is_temporary =
        *rest == '.' && strcmp(rest + 1 + strspn(rest + 1, DIGITS "-"), ".tmp") == 0;
    return !*rest || is_temporary ? line : 0;
}

static bool is_batch_file(const char *path, const char *out_dir) {
    char folder[PATH_MAX];
    char file[PATH_MAX];
    char *slash = path && realpath(path, file) ? strrchr(file, '/') : NULL;
    size_t prover = 0;
    if (!slash || !realpath(out_dir, folder)) {
        return false;
    }
    *slash = '\0';
    return parse_name(slash + 1, &prover) && strcmp(*file ? file : "/", folder) == 0;
}

bool folder_create(const Request *request, assigner_error *error) {
    const char *inputs[] = {request->batch, request->plan, request->options.public_inputs,
                            request->options.private_inputs};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        if (is_batch_file(inputs[i], request->out_dir)) {
            return set_error(error, ASSIGNER_BAD_INPUT,
                             "%s: error: the batch would replace this input; give it another name",
                             inputs[i]);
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

// The receipt up to its results, as it should read for the files that are there now. NULL if one is
// missing or of the wrong size.
static char *receipt_start(const Folder *folder, const Line *line) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        return NULL;
    }
    (void)fprintf(stream, "{\"plan\": \"%016" PRIx64 "\", \"format\": \"%s\", \"written\": [",
                  assigner_plan_checksum(folder->plan),
                  folder->request->base == ASSIGNER_HEX ? "hex" : "dec");
    bool found = true;
    for (size_t i = 0; found && i < assigner_plan_file_count(folder->plan); i++) {
        char path[PATH_MAX];
        struct stat status = {0};
        found = stat(path_of(path, folder, line, i), &status) == 0 &&
                (uint64_t)status.st_size == assigner_plan_file_size(folder->plan, i);
        (void)fprintf(stream, "%s\"%jd.%09ld\"", i ? ", " : "", (intmax_t)status.st_mtim.tv_sec,
                      status.st_mtim.tv_nsec);
    }
    (void)fprintf(stream, "], \"inputs\": %s, \"results\": [", line->text);
    found = !ferror(stream) && found;
    if (fclose(stream) != 0 || !found) {
        free(text);
        return NULL;
    }
    return text;
}

// The only line break in a receipt is its last byte.
static bool receipt_matches(FILE *stream, const char *start) {
    for (; *start; start++) {
        if (getc_unlocked(stream) != (unsigned char)*start) {
            return false;
        }
    }
    int byte = 0;
    while (byte != '\n' && byte != EOF) {
        byte = getc_unlocked(stream);
    }
    return byte == '\n';
}

bool folder_has_line(const Folder *folder, const Line *line) {
    char path[PATH_MAX];
    FILE *stream = fopen(path_of(path, folder, line, RECEIPT), "rb");
    if (!stream) {
        return false;
    }
    char *start = receipt_start(folder, line);
    bool matches = start && receipt_matches(stream, start);
    free(start);
    (void)fclose(stream);
    return matches;
}

static bool remove_file(const char *path, assigner_error *error) {
    return unlink(path) == 0 || errno == ENOENT || cannot("remove the file", path, error);
}

bool folder_remove_line(const Folder *folder, const Line *line, assigner_error *error) {
    char path[PATH_MAX];
    bool done = remove_file(path_of(path, folder, line, RECEIPT), error);
    for (size_t i = 0; done && i < assigner_plan_file_count(folder->plan); i++) {
        done = remove_file(path_of(path, folder, line, i), error);
    }
    return done;
}

static bool write_witness(const Folder *folder, const Line *line, assigner_assignment *assignment,
                          assigner_error *error) {
    size_t count = assigner_plan_file_count(folder->plan);
    const char **paths = (const char **)malloc(count * sizeof *paths);
    char *names = malloc(count * PATH_MAX);
    bool done = (paths && names) || out_of_memory(error);
    for (size_t i = 0; done && i < count; i++) {
        paths[i] = path_of(names + i * PATH_MAX, folder, line, i);
    }
    done = done && assigner_assignment_write(assignment, paths, error) == ASSIGNER_OK;
    free((void *)paths);
    free(names);
    return done;
}

static bool write_receipt(const char *path, const char *start,
                          const assigner_assignment *assignment, assigner_base base) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    FILE *stream = file < 0 ? NULL : fdopen(file, "wb");
    if (!stream) {
        if (file >= 0) {
            (void)close(file);
        }
        return false;
    }
    (void)fputs(start, stream);
    for (size_t i = 0; i < assigner_assignment_result_count(assignment); i++) {
        (void)fprintf(stream, "%s\"%s\"", i ? ", " : "",
                      assigner_assignment_result(assignment, i, base));
    }
    (void)fputs("]}\n", stream);
    bool done = !ferror(stream);
    return fclose(stream) == 0 && done;
}

bool folder_write_line(const Folder *folder, const Line *line, assigner_assignment *assignment,
                       assigner_error *error) {
    if (!write_witness(folder, line, assignment, error)) {
        return false;
    }
    char path[PATH_MAX];
    char *start = receipt_start(folder, line);
    path_of(path, folder, line, RECEIPT);
    bool done = start && write_receipt(path, start, assignment, folder->request->base);
    if (!done) {
        cannot("write the file", path, error);
        (void)unlink(path);
    }
    free(start);
    return done;
}

static bool is_stale(const Folder *folder, const char *name, uint64_t lines) {
    Shard shard = folder->request->shard;
    size_t prover = 0;
    uint64_t line = parse_name(name, &prover);
    if (!line || (line - 1) % shard.count != shard.index) {
        return false;
    }
    char wanted[NAME_SIZE];
    name_file(wanted, folder, line, prover);
    return line > lines || strcmp(name, wanted) != 0 ||
           (prover != RECEIPT && prover >= assigner_plan_file_count(folder->plan));
}

bool folder_sweep(const Folder *folder, uint64_t lines, assigner_error *error) {
    const char *out_dir = folder->request->out_dir;
    DIR *listing = opendir(out_dir);
    if (!listing) {
        return cannot("read the folder", out_dir, error);
    }
    bool done = true;
    for (const struct dirent *entry = NULL; done && (entry = readdir(listing));) {
        if (is_stale(folder, entry->d_name, lines)) {
            char path[PATH_MAX];
            (void)snprintf(path, sizeof path, "%s/%s", out_dir, entry->d_name);
            done = remove_file(path, error);
        }
    }
    (void)closedir(listing);
    return done;
}
