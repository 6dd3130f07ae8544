// One function both writes and reads each thing that a plan describes, so the two cannot differ.
// Writing changes nothing that it is given. Once reading has failed, it yields zeros and NULL.
#ifndef ASSIGNER_PLAN_FORMAT_CODEC_H
#define ASSIGNER_PLAN_FORMAT_CODEC_H

#include "ir/ir.h"
#include "support/num.h"

// Things that are stored once and then named by their number.
typedef struct {
    VEC(const void *) items;
    HashIndex index; // for writing
} Shared;

// To write, start as {.diag = ...}. To read, set the first five members.
typedef struct {
    Diag *diag; // for running out of memory
    const uint8_t *at;
    const uint8_t *end;
    Arena *arena; // what is read points there, and into the bytes
    NumPool *numbers;
    bool has_failed;
    Text written;
    Shared strings;
    Shared types;
    uint32_t depth; // of the type in progress
} Codec;

void codec_free(Codec *codec);

static inline bool codec_reads(const Codec *codec) {
    return codec->at != NULL;
}

static inline bool codec_require(Codec *codec, bool holds) {
    codec->has_failed = codec->has_failed || !holds;
    return !codec->has_failed;
}

// Writes the value, or ignores it and reads one. Either must be at most `most`.
uint64_t codec_number(Codec *codec, uint64_t value, uint64_t most);

#define CODEC_AS(codec, type, place, most)                                                         \
    (codec_reads(codec) ? (void)((place) = (type)codec_number(codec, 0, most))                     \
                        : (void)codec_number(codec, (uint64_t)(place), most))

#define CODEC_BOOL(codec, place) CODEC_AS(codec, bool, place, 1)
#define CODEC_U32(codec, place) CODEC_AS(codec, uint32_t, place, UINT32_MAX)
#define CODEC_U64(codec, place) CODEC_AS(codec, uint64_t, place, UINT64_MAX)

// `items` is the address of an array's pointer, which reading sets. Returns the array, for the
// caller to go through, or NULL on failure. Each item must take at least a byte.
void *codec_array(Codec *codec, const void *items, uint64_t count, size_t size);

#define CODEC_ARRAY(codec, items, count)                                                           \
    codec_array(codec, (void *)&(items), count, sizeof *(items))

// The same for a VEC, whose count it stores. What is read must not grow or be freed.
#define CODEC_VEC(codec, vec)                                                                      \
    (CODEC_AS(codec, size_t, (vec).count, UINT32_MAX), CODEC_ARRAY(codec, (vec).items, (vec).count))

void codec_bytes(Codec *codec, const uint8_t **bytes, uint64_t size);
void codec_num(Codec *codec, Num *number);
void codec_string(Codec *codec, const char **string);
void codec_optional_string(Codec *codec, const char **string);
void codec_place(Codec *codec, Place *place);

// The number of an item that is known, or else the count of those.
uint32_t shared_find(const Shared *shared, uint64_t hash, const void *item, bool is_string);
void shared_add(Codec *codec, Shared *shared, uint64_t hash, const void *item);

// codec_types.c. A type that is read is consistent in itself.

void codec_type(Codec *codec, const IrType **type);
void codec_optional_type(Codec *codec, const IrType **type);

// codec_module.c

// What a declaration has, and what messages say about a function.
void codec_signature(Codec *codec, IrFunction *function);

// Stores the functions that `is_kept`, and blanks for the others. Check what is read.
void codec_module(Codec *codec, IrModule *module, const bool *is_kept);

#endif
