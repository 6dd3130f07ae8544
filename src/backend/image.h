// A file any part of which can be produced on its own. So it is written as a stream, by several
// threads, in blocks that suit the page cache.
#ifndef ASSIGNER_BACKEND_IMAGE_H
#define ASSIGNER_BACKEND_IMAGE_H

#include "field/field.h"
#include "support/file.h"

typedef struct {
    uint64_t size;
    const void *source;
    // Threads call it at once. False when out of memory.
    bool (*read)(const void *source, uint64_t offset, size_t size, uint8_t *bytes);
} ByteImage;

// Writes the whole file, to an output that is still empty. 0 threads stands for all cores. False
// when out of memory, or if the disk has no room for it: output_commit reports the rest.
MUST_USE bool image_write_bytes(Output *output, ByteImage image, unsigned threads, Diag *diag);

enum {
    IMAGE_PARTS = 4,
    IMAGE_HEADING_SIZE = 80 + FIELD_MAX_LIMBS * sizeof(Limb),
    IMAGE_CHUNK_LIMBS = 1 << 10
};

typedef struct {
    uint8_t heading[IMAGE_HEADING_SIZE];
    size_t heading_size;
    uint64_t count; // of the elements that follow
} ImagePart;

// One that consists of headings and field elements.
typedef struct {
    const Field *field;
    size_t element_size; // in the file
    ImagePart parts[IMAGE_PARTS];
    const void *source;
    // Encodes at most IMAGE_CHUNK_LIMBS limbs' worth of elements. Threads call it at once.
    void (*encode)(const void *source, size_t part, uint64_t first, uint32_t count, uint8_t *bytes);
} Image;

uint64_t image_size(const Image *image);

// Copies bytes from `offset` on.
void image_read(const Image *image, uint64_t offset, size_t size, uint8_t *bytes);

// As image_write_bytes.
MUST_USE bool image_write(Output *output, const Image *image, unsigned threads, Diag *diag);

// The same on one thread, which also takes the file's checksum.
MUST_USE bool image_write_summed(Output *output, const Image *image, uint64_t *sum, Diag *diag);

#endif
