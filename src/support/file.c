#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 16 };

static bool fail(Diag *diag, const char *path, const char *action, int error) {
    return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path}, "cannot %s the file: %s",
                     action, strerror(error));
}

bool file_read(Text *contents, const char *path, size_t limit, Diag *diag) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return fail(diag, path, "read", errno);
    }
    char buffer[BUFFER_SIZE];
    size_t size = sizeof buffer;
    while (size == sizeof buffer && contents->count <= limit && !contents->failed) {
        size = fread(buffer, 1, sizeof buffer, stream);
        text_append(contents, buffer, size);
    }
    int error = ferror(stream) ? errno : 0;
    (void)fclose(stream);
    if (error) {
        return fail(diag, path, "read", error);
    }
    if (contents->count > limit) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){.file = path},
                         "the file is larger than the limit of %zu bytes", limit);
    }
    return !contents->failed || diag_out_of_memory(diag);
}

static int create_temporary(Output *output, OutputPrivacy privacy) {
    enum { ATTEMPTS = 100 };
    output->target = realpath(output->path, NULL);
    output->target = output->target ? output->target : strdup(output->path);
    for (int attempt = 0; output->target && attempt < ATTEMPTS; attempt++) {
        text_printf(&output->temporary, "%s.%ld-%d.tmp", output->target, (long)getpid(), attempt);
        int file = open(text_string(&output->temporary), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        privacy == OUTPUT_PRIVATE ? 0600 : 0666);
        if (file >= 0) {
            return file;
        }
        output->temporary.count = 0;
        if (errno != EEXIST) {
            break;
        }
    }
    return -1;
}

bool output_open(Output *output, const char *path, OutputPrivacy privacy, Diag *diag) {
    *output = (Output){.path = path};
    struct stat status;
    bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    int file = special ? open(path, O_WRONLY | O_CLOEXEC) : create_temporary(output, privacy);
    if (file < 0) {
        return fail(diag, path, "write", errno);
    }
    output->stream = fdopen(file, "wb");
    if (!output->stream) {
        (void)close(file);
        return diag_out_of_memory(diag);
    }
    return true;
}

void output_write(Output *output, const void *bytes, size_t size) {
    if (!output->error && size && fwrite(bytes, 1, size, output->stream) != size) {
        output->error = errno;
    }
}

bool output_commit(Output *outputs, size_t count, Diag *diag) {
    for (Output *output = outputs; output < outputs + count; output++) {
        if (output->stream && fclose(output->stream) != 0 && !output->error) {
            output->error = errno;
        }
        output->stream = NULL;
        if (output->error) {
            return fail(diag, output->path, "write", output->error);
        }
    }
    for (Output *output = outputs; output < outputs + count; output++) {
        if (output->temporary.count && rename(output->temporary.items, output->target) != 0) {
            return fail(diag, output->path, "write", errno);
        }
        output->temporary.count = 0;
    }
    return true;
}

void output_close(Output *output) {
    if (output->stream) {
        (void)fclose(output->stream);
    }
    if (output->temporary.count) {
        (void)unlink(output->temporary.items);
    }
    text_free(&output->temporary);
    free(output->target);
    *output = (Output){0};
}

static bool same_inode(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

// Returns the path's last part, or NULL if its folder does not exist.
static const char *stat_folder(struct stat *status, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    Text folder = {0};
    text_printf(&folder, "%.*s.", (int)(name - path), path);
    bool found = stat(text_string(&folder), status) == 0;
    text_free(&folder);
    return found ? name : NULL;
}

bool file_same(const char *first, const char *second) {
    struct stat first_status;
    struct stat second_status;
    if (stat(first, &first_status) == 0 && stat(second, &second_status) == 0) {
        return S_ISREG(first_status.st_mode) && same_inode(&first_status, &second_status);
    }
    const char *first_name = stat_folder(&first_status, first);
    const char *second_name = stat_folder(&second_status, second);
    return first_name && second_name && same_inode(&first_status, &second_status) &&
           strcmp(first_name, second_name) == 0;
}
