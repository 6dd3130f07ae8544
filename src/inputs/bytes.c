// Bytes that are written as one JSON string: text, or hex digits.
#include <inttypes.h>
#include <string.h>

#include "inputs/number.h"
#include "inputs/reader.h"

#define WRITE_EITHER "write {\"hex\": \"...\"} for bytes or {\"string\": \"...\"} for text"

typedef struct {
    const IrType *element;
    const IrType *array; // NULL behind a pointer, where there may be any number
    bool is_hex;
    bool has_closing_zero; // behind a pointer
    Span rest;
    uint64_t count; // with the zeros after a text
} Bytes;

static bool has_hex_prefix(Span text) {
    return text.start[0] == '0' && (text.start[1] == 'x' || text.start[1] == 'X');
}

static Span without_hex_prefix(Span text) {
    return (Span){text.start + (has_hex_prefix(text) ? 2 : 0), text.end};
}

static bool is_all_hex(Span text) {
    return text.start + strspn(text.start, HEX_DIGITS) == text.end;
}

// Without a key, the type says whether a string is text or hex. Where both readings are natural, a
// guess would prove something about other bytes than were meant.
static bool choose_reading(const Reader *reader, const Item *item, Bytes *bytes) {
    Span text = bytes->rest;
    const IrType *element = bytes->element;
    if (item->key) {
        bytes->is_hex = item->key->kind == KEY_HEX;
        return true;
    }
    bool is_untyped = element->sign == IR_SIGN_UNKNOWN &&
                      !reader->entry->parameters[reader->parameter].points_to_void;
    if (!bytes->array && (element->is_character || is_untyped)) {
        return true;
    }
    if (element->is_character) {
        return !has_hex_prefix(text) || !is_all_hex(without_hex_prefix(text)) ||
               REFUSE(reader, item,
                      "in a char array, a string of 0x and hex digits is ambiguous; " WRITE_EITHER);
    }
    bytes->is_hex = has_hex_prefix(text);
    bool may_be_hex = bytes->array || (text.start != text.end && is_all_hex(text));
    return bytes->is_hex || !may_be_hex ||
           REFUSE(reader, item, "for bytes, a string without 0x is ambiguous; " WRITE_EITHER);
}

static bool check_hex(const Reader *reader, const Item *item, const Bytes *bytes) {
    uint64_t digits = (uint64_t)(bytes->rest.end - bytes->rest.start);
    if (!is_all_hex(bytes->rest)) {
        return REFUSE(reader, item,
                      "hex takes only the digits 0 to 9 and a to f; for text, write "
                      "{\"string\": \"...\"}");
    }
    if (digits % 2) {
        return REFUSE(reader, item,
                      "an odd number of hex digits is ambiguous; write two for each byte, with "
                      "any leading 0, or {\"string\": \"...\"} for text");
    }
    return !bytes->array || digits / 2 == bytes->array->count ||
           REFUSE(reader, item,
                  "%s needs %" PRIu64 " byte%s, of two hex digits each, but the input has %s; "
                  "write every byte, zeros included",
                  bytes->array->name, bytes->array->count, bytes->array->count == 1 ? "" : "s",
                  digits / 2 < bytes->array->count ? "fewer" : "more");
}

static unsigned take_digit(Span *text) {
    unsigned digit = (unsigned char)*text->start++;
    return digit <= '9' ? digit - '0' : (digit | ('a' - 'A')) - 'a' + 10;
}

// Zeros follow the last.
static unsigned take_byte(Bytes *bytes) {
    if (bytes->rest.start == bytes->rest.end) {
        return 0;
    }
    if (!bytes->is_hex) {
        return json_next_byte(&bytes->rest);
    }
    unsigned high = take_digit(&bytes->rest);
    return 16 * high + take_digit(&bytes->rest);
}

static uint64_t count_bytes(Bytes bytes) {
    uint64_t count = 0;
    for (; bytes.rest.start != bytes.rest.end; count++) {
        take_byte(&bytes);
    }
    return count;
}

static bool read_bytes(Reader *reader, const Item *item, Bytes *bytes) {
    bytes->rest = json_text(reader->json, item->node);
    if (!choose_reading(reader, item, bytes)) {
        return false;
    }
    bytes->rest = bytes->is_hex ? without_hex_prefix(bytes->rest) : bytes->rest;
    if (bytes->is_hex && !check_hex(reader, item, bytes)) {
        return false;
    }
    uint64_t given = count_bytes(*bytes);
    if (bytes->array && given > bytes->array->count) {
        return REFUSE(reader, item, "the text is longer than the %" PRIu64 " bytes of %s",
                      bytes->array->count, bytes->array->name);
    }
    bytes->has_closing_zero =
        !bytes->is_hex && !reader->entry->parameters[reader->parameter].is_slice;
    bytes->count = bytes->array ? bytes->array->count : given + bytes->has_closing_zero;
    Item part = {.node = item->node, .parent = item};
    for (; part.index < bytes->count; part.index++) {
        InputLeaf *leaf = add_leaf(reader, bytes->element);
        if (!leaf) {
            return false;
        }
        mpz_set_ui(leaf->value, take_byte(bytes));
        if (!check_value(reader, &part, leaf)) {
            return false;
        }
    }
    return true;
}

bool read_byte_array(Reader *reader, const Item *item, const IrType *array) {
    return read_bytes(reader, item, &(Bytes){.element = array->element, .array = array});
}

bool read_byte_pointer(Reader *reader, const Item *item, InputArgument *argument) {
    Bytes bytes = {.element = argument->type};
    bool ok = read_bytes(reader, item, &bytes);
    argument->count = bytes.count;
    argument->is_string = bytes.has_closing_zero;
    return ok;
}
