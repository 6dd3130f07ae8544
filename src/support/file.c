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

// Appends a name for the folder of the path, and returns the path's last part.
static const char *split_path(Text *folder, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    text_printf(folder, "%.*s.", (int)(name - path), path);
    return name;
}

typedef struct {
    char text[sizeof "/proc/self/fd/-2147483648"];
} DescriptorPath;

static DescriptorPath descriptor_path(int file) {
    DescriptorPath path;
    (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", file);
    return path;
}

// A file with no name vanishes if the process is killed. Not every file system has them, and giving
// one a name later needs /proc.
static int open_nameless(const char *target, mode_t mode) {
    Text folder = {0};
    split_path(&folder, target);
    int file = open(text_string(&folder), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
    text_free(&folder);
    if (file >= 0 && access(descriptor_path(file).text, F_OK) != 0) {
        (void)close(file);
        return -1;
    }
    return file;
}

// Finds a free name beside the target, for the nameless file or, if that is -1, for a new one.
// Returns the file, or -1 with errno set.
static int claim_temporary_name(Output *output, int nameless, mode_t mode) {
    enum { ATTEMPTS = 100 };
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        text_printf(&output->temporary, "%s.%ld-%d.tmp", output->target, (long)getpid(), attempt);
        const char *name = text_string(&output->temporary);
        int file = nameless;
        if (nameless < 0) {
            file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        } else if (linkat(AT_FDCWD, descriptor_path(file).text, AT_FDCWD, name,
                          AT_SYMLINK_FOLLOW)) {
            file = -1;
        }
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

static int create_temporary(Output *output, OutputPrivacy privacy) {
    mode_t mode = privacy == OUTPUT_PRIVATE ? 0600 : 0666;
    output->target = realpath(output->path, NULL);
    output->target = output->target ? output->target : strdup(output->path);
    if (!output->target) {
        return -1;
    }
    int file = open_nameless(output->target, mode);
    return file >= 0 ? file : claim_temporary_name(output, -1, mode);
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

// A link cannot replace a file, so a nameless one takes a temporary name too, once it is complete.
static void close_stream(Output *output) {
    if (output->target && !output->temporary.count && !output->error &&
        claim_temporary_name(output, fileno(output->stream), 0) < 0) {
        output->error = errno;
    }
    if (fclose(output->stream) != 0 && !output->error) {
        output->error = errno;
    }
    output->stream = NULL;
}

bool output_commit(Output *outputs, size_t count, Diag *diag) {
    for (Output *output = outputs; output < outputs + count; output++) {
        if (output->stream && fflush(output->stream) != 0 && !output->error) {
            output->error = errno;
        }
    }
    for (Output *output = outputs; output < outputs + count; output++) {
        if (output->stream) {
            close_stream(output);
        }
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
    Text folder = {0};
    const char *name = split_path(&folder, path);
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
