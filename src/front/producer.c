#include "front/producer.h"

#include <string.h>

// Rust's versions do not tell LLVM's, but this is the last that is known to have ours.
enum { READER_RUST_MINOR = 95 };

static const char MAGIC[] = "BC\xc0\xde";
static const char WRAPPER_MAGIC[] = "\xde\xc0\x17\x0b";

static bool has_at(const IrSource *source, size_t offset, const char *text) {
    return offset <= source->size && source->size - offset >= strlen(text) &&
           memcmp(source->bytes + offset, text, strlen(text)) == 0;
}

bool is_bitcode(const IrSource *source) {
    return has_at(source, 0, MAGIC) || has_at(source, 0, WRAPPER_MAGIC);
}

// The largest number that follows these words anywhere.
static unsigned number_after(const IrSource *source, const char *words) {
    enum { TOO_LARGE = 1000 };
    unsigned largest = 0;
    for (size_t start = 0; start < source->size; start++) {
        unsigned number = 0;
        size_t at = has_at(source, start, words) ? start + strlen(words) : source->size;
        for (; at < source->size && source->bytes[at] >= '0' && source->bytes[at] <= '9' &&
               number < TOO_LARGE;
             at++) {
            number = 10 * number + (unsigned)(source->bytes[at] - '0');
        }
        largest = number > largest && number < TOO_LARGE ? number : largest;
    }
    return largest;
}

typedef struct {
    const IrSource *source;
    uint64_t position;
} Bits;

// Zeros lie past the end.
static uint32_t read_fixed(Bits *bits, unsigned width) {
    uint32_t value = 0;
    for (unsigned i = 0; i < width; i++, bits->position++) {
        if (bits->position / 8 < bits->source->size) {
            uint32_t byte = (uint8_t)bits->source->bytes[bits->position / 8];
            value |= (byte >> bits->position % 8 & 1) << i;
        }
    }
    return value;
}

// Of at most two chunks, in each of which the top bit says that another follows.
static uint32_t read_variable(Bits *bits, unsigned width) {
    uint32_t more = 1U << (width - 1);
    uint32_t low = read_fixed(bits, width);
    return low & more ? (low - more) | read_fixed(bits, width) << (width - 1) : low;
}

// Bitcode starts with a block that defines one abbreviation, and then holds a string such as
// "LLVM22.1.8", in six bits a character if it can.
unsigned bitcode_version(const IrSource *source) {
    enum {
        WRAPPED_OFFSET_BIT = 64,
        BLOCK_HEADER_BITS = 96, // with the magic number
        ABBREVIATION_BITS = 27,
        ID_BITS = 5,
        UNABBREVIATED = 3
    };
    static const char ALPHABET[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
    Bits bits = {source, WRAPPED_OFFSET_BIT};
    uint64_t start = has_at(source, 0, MAGIC) ? 0 : read_fixed(&bits, 32);
    bits.position = 8 * start + BLOCK_HEADER_BITS + ABBREVIATION_BITS;
    bool is_packed = read_fixed(&bits, ID_BITS) != UNABBREVIATED;
    if (!is_packed) {
        read_variable(&bits, 6); // the record's code
    }
    char text[16];
    size_t length = read_variable(&bits, 6);
    length = length < sizeof text ? length : sizeof text;
    for (size_t i = 0; i < length; i++) {
        text[i] =
            (char)(is_packed ? ALPHABET[read_fixed(&bits, 6)] : (char)read_variable(&bits, 6));
    }
    return number_after(&(IrSource){.bytes = text, .size = length}, "LLVM");
}

void note_newer_producer(Diag *diag, const IrSource *source) {
    Place place = {source->path, 0, 0};
    bool is_text = !is_bitcode(source);
    unsigned version = is_text ? number_after(source, "clang version ") : bitcode_version(source);
    unsigned rust = is_text ? number_after(source, "rustc version 1.") : 0;
    if (version > READER_LLVM_VERSION) {
        diag_note(diag, place,
                  "this IR is from LLVM %u, and the assigner reads LLVM %d and earlier; pass the "
                  "source, or use an older compiler",
                  version, READER_LLVM_VERSION);
    } else if (rust > READER_RUST_MINOR) {
        diag_note(diag, place,
                  "this IR is from rustc 1.%u, whose LLVM may be newer than the assigner's %d; "
                  "use rustc 1.%d",
                  rust, READER_LLVM_VERSION, READER_RUST_MINOR);
    }
}
