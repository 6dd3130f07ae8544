#include "plan/format/codec.h"

#include <string.h>

void codec_free(Codec *codec) {
    text_free(&codec->written);
    VEC_FREE(&codec->strings.items);
    hash_free(&codec->strings.index);
    VEC_FREE(&codec->types.items);
    hash_free(&codec->types.index);
}

static void put(Codec *codec, const void *bytes, size_t size) {
    text_append(&codec->written, bytes, size);
    codec_require(codec, !codec->written.failed || diag_out_of_memory(codec->diag));
}

// Seven bits to a byte, lowest first; the top bit says that more follow.
uint64_t codec_number(Codec *codec, uint64_t value, uint64_t most) {
    if (!codec_reads(codec)) {
        uint8_t bytes[10];
        size_t size = 0;
        for (uint64_t left = value; left || !size; left >>= 7) {
            bytes[size++] = (uint8_t)((left & 127) | (left > 127 ? 128 : 0));
        }
        put(codec, bytes, size);
        return codec_require(codec, value <= most) ? value : 0;
    }
    value = 0;
    for (uint32_t shift = 0; codec_require(codec, shift < 64 && codec->at < codec->end);
         shift += 7) {
        uint8_t byte = *codec->at++;
        value |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) {
            break;
        }
    }
    return codec_require(codec, value <= most) ? value : 0;
}

static bool has_bytes(Codec *codec, uint64_t count) {
    return codec_require(codec, count <= (uint64_t)(codec->end - codec->at));
}

void *codec_array(Codec *codec, const void *items, uint64_t count, size_t size) {
    void *array = NULL;
    if (!codec_reads(codec)) {
        memcpy((void *)&array, items, sizeof array);
        return codec->has_failed ? NULL : array;
    }
    if (has_bytes(codec, count)) {
        array = arena_alloc(codec->arena, count, size);
        codec_require(codec, array || diag_out_of_memory(codec->diag));
    }
    memcpy((void *)items, (void *)&array, sizeof array);
    return array;
}

void codec_bytes(Codec *codec, const uint8_t **bytes, uint64_t size) {
    if (!codec_reads(codec)) {
        put(codec, size ? *bytes : (const uint8_t *)"", size);
    } else if (has_bytes(codec, size)) {
        *bytes = codec->at;
        codec->at += size;
    }
}

// Twice its size in bytes, plus one if it is negative; then its magnitude.
void codec_num(Codec *codec, Num *number) {
    NumView view;
    mpz_srcptr value = num_view(&view, codec_reads(codec) ? NUM_ZERO : *number);
    const uint8_t *bytes = (const uint8_t *)mpz_limbs_read(value);
    uint64_t size = mpz_sgn(value) ? (mpz_sizeinbase(value, 2) + 7) / 8 : 0;
    uint64_t heading = codec_number(codec, 2 * size + (mpz_sgn(value) < 0), 1 << 23);
    codec_bytes(codec, &bytes, heading / 2);
    if (codec_reads(codec) && !codec->has_failed) {
        Num magnitude = num_from_bytes(codec->numbers, bytes, heading / 2);
        *number = heading % 2 ? num_negate(codec->numbers, magnitude) : magnitude;
    }
}

uint32_t shared_find(const Shared *shared, uint64_t hash, const void *item, bool is_string) {
    HashProbe probe = hash_probe(&shared->index, hash);
    for (uint32_t id = 0; shared->items.items && hash_next(&probe, &id);) {
        const void *known = shared->items.items[id];
        if (known == item || (is_string && strcmp(known, item) == 0)) {
            return id;
        }
    }
    return (uint32_t)shared->items.count;
}

void shared_add(Codec *codec, Shared *shared, uint64_t hash, const void *item) {
    uint32_t id = (uint32_t)shared->items.count;
    bool done = VEC_PUSH(&shared->items, item) &&
                (codec_reads(codec) || hash_insert(&shared->index, hash, id));
    codec_require(codec, done || diag_out_of_memory(codec->diag));
}

// 0 for none, or its number plus one. After a new one's number come its size and its bytes, with
// the final zero.
void codec_optional_string(Codec *codec, const char **string) {
    Shared *strings = &codec->strings;
    const char *text = codec_reads(codec) ? NULL : *string;
    uint64_t size = text ? strlen(text) + 1 : 0;
    uint64_t hash = text ? hash_bytes(text, size) : 0;
    uint64_t number = codec_number(codec, text ? shared_find(strings, hash, text, true) + 1 : 0,
                                   strings->items.count + 1);
    if (number > strings->items.count) {
        const uint8_t *bytes = (const uint8_t *)text;
        size = codec_number(codec, size, UINT32_MAX);
        codec_bytes(codec, &bytes, size);
        if (codec_require(codec, size && bytes && !bytes[size - 1])) {
            shared_add(codec, strings, hash, bytes);
        }
    }
    if (codec_reads(codec)) {
        *string = number && !codec->has_failed ? strings->items.items[number - 1] : NULL;
    }
}

void codec_string(Codec *codec, const char **string) {
    codec_optional_string(codec, string);
    codec_require(codec, *string != NULL);
}

void codec_place(Codec *codec, Place *place) {
    codec_optional_string(codec, &place->file);
    CODEC_U32(codec, place->line);
    CODEC_U32(codec, place->column);
}
