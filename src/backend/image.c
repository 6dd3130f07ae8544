#include "backend/image.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "support/checksum.h"
#include "support/pages.h"
#include "support/pool.h"

// The system takes aligned blocks faster the larger they are, up to what stays in the cache. For a
// small file, faulting a large buffer in costs more than that saves.
enum {
    SMALL_BLOCK = 1 << 16,
    LARGE_BLOCK = 1 << 19,
    LARGE_FILE = 1 << 23,
    BYTES_PER_THREAD = 1 << 22,
    MOST_THREADS = 8 // writes to one file take turns
};

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

uint64_t image_size(const Image *image) {
    uint64_t size = 0;
    for (size_t i = 0; i < IMAGE_PARTS; i++) {
        size += image->parts[i].heading_size + image->parts[i].count * image->element_size;
    }
    return size;
}

// Bytes `from` up to `to` of a part's elements.
static void read_elements(const Image *image, size_t part, uint64_t from, uint64_t to,
                          uint8_t *bytes) {
    const size_t size = image->element_size;
    const uint64_t chunk = IMAGE_CHUNK_LIMBS / image->field->limbs;
    while (from < to) {
        uint64_t first = from / size;
        uint64_t count = least((to - from) / size, chunk - first % chunk);
        uint64_t length = count * size;
        if (from % size || !count) {
            uint8_t element[FIELD_MAX_LIMBS * sizeof(Limb)];
            image->encode(image->source, part, first, 1, element);
            length = least(size - from % size, to - from);
            memcpy(bytes, element + from % size, length);
        } else {
            image->encode(image->source, part, first, (uint32_t)count, bytes);
        }
        from += length;
        bytes += length;
    }
}

void image_read(const Image *image, uint64_t offset, size_t size, uint8_t *bytes) {
    for (size_t i = 0; i < IMAGE_PARTS; i++) {
        const ImagePart *part = &image->parts[i];
        uint64_t skipped = least(offset, part->heading_size);
        uint64_t length = least(size, part->heading_size - skipped);
        memcpy(bytes, part->heading + skipped, length);
        offset -= skipped;
        bytes += length;
        size -= length;
        uint64_t body = part->count * image->element_size;
        skipped = least(offset, body);
        length = least(size, body - skipped);
        read_elements(image, i, skipped, skipped + length, bytes);
        offset -= skipped;
        bytes += length;
        size -= length;
    }
}

typedef struct {
    ByteImage image;
    Output *output;
    Checksum *checksum; // or NULL; it needs a single thread
    int file;           // of full size and all zeros, or -1 to write in order
    uint8_t *blocks[MOST_THREADS];
    _Atomic int error;
} Writing;

static bool is_blank(const uint8_t *bytes, size_t size) {
    return !bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void write_at(Writing *writing, const uint8_t *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size && !writing->error;) {
        ssize_t written = pwrite(writing->file, bytes + done, size - done, (off_t)(offset + done));
        if (written > 0) {
            done += (size_t)written;
        } else if (written == 0 || errno != EINTR) {
            writing->error = written ? errno : EIO;
        }
    }
}

static bool write_block(void *context, PoolTask task, Diag *diag) {
    Writing *writing = context;
    const size_t size = task.end - task.first;
    // Only the last block is shorter, so a worker's first is its longest.
    if (!writing->blocks[task.worker]) {
        writing->blocks[task.worker] = pages_allocate(size);
    }
    uint8_t *block = writing->blocks[task.worker];
    if (!block || !writing->image.read(writing->image.source, task.first, size, block)) {
        return diag_out_of_memory(diag);
    }
    if (writing->checksum) {
        checksum_add(writing->checksum, block, size);
    }
    if (writing->file < 0) {
        output_write(writing->output, block, size);
        writing->error = writing->output->error;
    } else if (!is_blank(block, size)) {
        write_at(writing, block, size, task.first);
    }
    return !writing->error;
}

// Reserving the space spares the system that work on each write, and a flush on renaming.
// A file that cannot fit is refused before it fills the disk, whether or not that can reserve.
static int reserve(int file, uint64_t size) {
    struct statvfs disk;
    if (fstatvfs(file, &disk) == 0 && disk.f_blocks && disk.f_frsize &&
        size / disk.f_frsize > disk.f_bfree) {
        return ENOSPC;
    }
    if (TEMP_FAILURE_RETRY(fallocate(file, 0, 0, (off_t)size)) == 0) {
        return 0;
    }
    if (errno == ENOSPC || errno == EDQUOT) {
        return errno;
    }
    return TEMP_FAILURE_RETRY(ftruncate(file, (off_t)size)) == 0 ? 0 : errno;
}

static bool write_image(Output *output, ByteImage image, unsigned threads, Checksum *checksum,
                        Diag *diag) {
    const uint64_t size = image.size;
    Writing writing = {.image = image, .output = output, .checksum = checksum, .file = -1};
    PoolJob job = {&writing, write_block, size, size < LARGE_FILE ? SMALL_BLOCK : LARGE_BLOCK};
    uint64_t useful = 1;
    if (output->target) {
        writing.file = output->file;
        writing.error = reserve(writing.file, size);
        if (writing.error == ENOSPC || writing.error == EDQUOT) {
            return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = output->path},
                             "cannot write the file: %s (it needs %" PRIu64 " bytes)",
                             strerror(writing.error), size);
        }
        useful = least(size / BYTES_PER_THREAD, MOST_THREADS);
    }
    threads = useful < 2 ? 1 : (unsigned)least(useful, pool_workers(job, threads));
    bool is_written = !writing.error && pool_run(job, threads, diag);
    for (unsigned i = 0; i < threads; i++) {
        free(writing.blocks[i]);
    }
    // The output reports its own errors when it is committed.
    output->error = output->error ? output->error : writing.error;
    return is_written || output->error;
}

bool image_write_bytes(Output *output, ByteImage image, unsigned threads, Diag *diag) {
    return write_image(output, image, threads, NULL, diag);
}

static bool read_bytes(const void *image, uint64_t offset, size_t size, uint8_t *bytes) {
    image_read(image, offset, size, bytes);
    return true;
}

static ByteImage bytes_of(const Image *image) {
    return (ByteImage){image_size(image), image, read_bytes};
}

bool image_write(Output *output, const Image *image, unsigned threads, Diag *diag) {
    return write_image(output, bytes_of(image), threads, NULL, diag);
}

bool image_write_summed(Output *output, const Image *image, uint64_t *sum, Diag *diag) {
    Checksum *checksum = checksum_start();
    bool done = checksum ? write_image(output, bytes_of(image), 1, checksum, diag)
                         : diag_out_of_memory(diag);
    *sum = checksum_finish(checksum);
    return done;
}
