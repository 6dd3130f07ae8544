// Reads a message whose size may be private, and pads it with one marker byte and then zeros.
#ifndef ASSIGNER_HASHES_MESSAGE_H
#define ASSIGNER_HASHES_MESSAGE_H

#include <assert.h>
#include <assigner/known.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t capacity; // a constant
    size_t offset;   // likewise
    uint8_t marker;
    bool has_ended; // the marker has been read
} Message;

static inline Message message_open(const void *bytes, size_t size, size_t capacity,
                                   uint8_t marker) {
    size_t longest = __assigner_bound(size);
    return (Message){bytes, size, longest < capacity ? longest : capacity, .marker = marker};
}

// Testing each offset for equality costs less than comparing it, and it shows on the way that the
// size is within the capacity. Bytes past the size are not read.
static inline uint8_t message_next(Message *message) {
    size_t offset = message->offset++;
    if (offset > message->capacity) {
        return 0;
    }
    bool is_end = offset == message->size;
    uint8_t padding = is_end ? message->marker : 0;
    message->has_ended |= is_end;
    if (offset < message->capacity) {
        return message->has_ended ? padding : message->bytes[offset];
    }
    bool size_is_within_buffer = message->has_ended;
    assert(size_is_within_buffer);
    return padding;
}

#endif
