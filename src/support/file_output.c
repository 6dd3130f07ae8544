// Writing one file, up to the moment that it is moved into place.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "support/file_mark.h"
#include "support/file_system.h"

enum { BUFFER_SIZE = 1 << 16 };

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
    path_split(&folder, target);
    int file = file_open(text_string(&folder), O_WRONLY | O_TMPFILE, mode);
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
    for (int attempt = 0; path_temporary(&output->temporary, output->target, attempt); attempt++) {
        const char *name = output->temporary.items;
        int file = nameless;
        if (nameless < 0) {
            file = file_open(name, O_WRONLY | O_CREAT | O_EXCL, mode);
        } else if (TEMP_FAILURE_RETRY(linkat(AT_FDCWD, descriptor_path(file).text, AT_FDCWD, name,
                                             AT_SYMLINK_FOLLOW))) {
            file = -1;
        }
        if (file >= 0) {
            return file;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    output->temporary.count = 0;
    return -1;
}

static int create_temporary(Output *output, OutputPrivacy privacy) {
    static const mode_t MODES[] = {
        [OUTPUT_PUBLIC] = 0666, [OUTPUT_PRIVATE] = 0600, [OUTPUT_PROGRAM] = 0777};
    mode_t mode = MODES[privacy];
    output->target = realpath(output->path, NULL);
    output->target = output->target ? output->target : strdup(output->path);
    if (!output->target) {
        return -1;
    }
    int file = open_nameless(output->target, mode);
    return file >= 0 ? file : claim_temporary_name(output, -1, mode);
}

// A file that `>` has just made for private bytes gets the mode that we would have given it. A log
// keeps its own.
static void make_private_if_new(int file) {
    struct stat status;
    int flags = fcntl(file, F_GETFL);
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && !status.st_size &&
        !(flags & O_APPEND) && (flags & O_ACCMODE) != O_RDONLY) {
        (void)fchmod(file, status.st_mode & S_IRWXU);
    }
}

// A copy shares the descriptor's position, so that what is written there later comes after.
static int open_descriptor(const char *path, int descriptor, OutputPrivacy privacy) {
    if (descriptor == FOREIGN_DESCRIPTOR) {
        return file_open(path, O_WRONLY | O_APPEND, 0);
    }
    if (privacy == OUTPUT_PRIVATE) {
        make_private_if_new(descriptor);
    }
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

bool output_open(Output *output, const char *path, OutputPrivacy privacy, Diag *diag) {
    *output = (Output){.path = path};
    struct stat status;
    int descriptor = path_descriptor(path);
    if (descriptor != NO_DESCRIPTOR) {
        output->file = open_descriptor(path, descriptor, privacy);
    } else if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        output->file = file_open(path, O_WRONLY, 0);
    } else {
        output->file = create_temporary(output, privacy);
    }
    output->is_open = output->file >= 0;
    return output->is_open || file_fail(diag, path, "write", errno);
}

// A descriptor that we were given may be one that does not wait.
static void write_through(Output *output, const char *bytes, size_t size) {
    while (size && !output->error) {
        ssize_t written = TEMP_FAILURE_RETRY(write(output->file, bytes, size));
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (written < 0 && errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = output->file, .events = POLLOUT}, 1, -1);
        } else {
            output->error = written ? errno : EIO;
        }
    }
}

void output_flush(Output *output) {
    write_through(output, output->buffer.items, output->buffer.count);
    output->buffer.count = 0;
}

void output_write(Output *output, const void *bytes, size_t size) {
    if (output->buffer.count + size >= BUFFER_SIZE) {
        output_flush(output);
    }
    if (size >= BUFFER_SIZE) {
        write_through(output, bytes, size);
    } else if (size && !output->error) {
        text_append(&output->buffer, bytes, size);
        output->error = output->buffer.failed ? ENOMEM : 0;
    }
}

// A link cannot replace a file, so a nameless one takes a temporary name too.
void output_finish(Output *output) {
    if (output->target && output->family) {
        file_mark(output->file, output->path, output->family);
    }
    if (output->target && !output->temporary.count &&
        claim_temporary_name(output, output->file, 0) < 0) {
        output->error = errno;
    }
    // Linux has closed the file even if the call was interrupted.
    if (close(output->file) != 0 && errno != EINTR && !output->error) {
        output->error = errno;
    }
    output->is_open = false;
}

void output_close(Output *output) {
    if (output->temporary.count) {
        (void)unlink(output->temporary.items);
    }
    if (output->is_open) {
        (void)close(output->file);
    }
    text_free(&output->temporary);
    text_free(&output->buffer);
    free(output->target);
    *output = (Output){0};
}
