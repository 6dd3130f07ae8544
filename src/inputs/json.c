// cJSON parses a masked copy of the file, of the same length. In it every number reads 0, since
// cJSON would round it, and \u0000 is a run of bytes that UTF-8 never uses, since cJSON would end
// the string there. Afterwards each node gets its offset in the file as its `valuedouble`.
#include "inputs/json.h"

#include <iconv.h>
#include <string.h>

#include "support/utf8.h"

enum { MOST_NESTING = 512, ZERO_MASK = 0xff };
static const char ESCAPED_ZERO[] = "\\u0000";
#define ESCAPED_ZERO_SIZE (sizeof ESCAPED_ZERO - 1)

typedef struct {
    const Json *json;
    char *masked;
    size_t size;
    size_t at;
    size_t depth;
    char previous;    // the first character of the last token
    const char *slip; // the first that there is
    size_t slip_offset;
    VEC(size_t) values; // their offsets, in order
    Diag *diag;
} Masker;

static Place place_at(const Json *json, size_t offset) {
    Place place = {json->name, 1, 1};
    for (const char *at = json->text.start; at < json->text.start + offset; at++) {
        place.line += *at == '\n';
        place.column = *at == '\n' ? 1 : place.column + 1;
    }
    return place;
}

static bool fail_at(const Masker *masker, size_t offset, const char *cause) {
    return DIAG_FAIL(masker->diag, ASSIGNER_BAD_INPUT, place_at(masker->json, offset), "%s", cause);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_bare_character(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' ||
           c == '+' || c == '.';
}

static size_t skip_blanks(const Masker *masker, size_t at) {
    return at + strspn(masker->masked + at, " \t\r\n");
}

static bool mask_string(Masker *masker) {
    char *text = masker->masked;
    size_t start = masker->at++;
    for (; masker->at < masker->size && text[masker->at] != '"'; masker->at++) {
        unsigned char byte = (unsigned char)text[masker->at];
        if (byte < ' ') {
            return fail_at(masker, masker->at,
                           "a string holds a line break or a control character");
        }
        if (byte != '\\') {
            continue;
        }
        const char *escape = text + masker->at;
        // cJSON reads a \u with bad digits as zero.
        if (escape[1] == 'u' && strspn(escape + 2, "0123456789abcdefABCDEF") < 4) {
            return fail_at(masker, masker->at, "\\u needs four hex digits");
        }
        bool is_zero = strncmp(escape, ESCAPED_ZERO, ESCAPED_ZERO_SIZE) == 0;
        if (is_zero) {
            memset(text + masker->at, ZERO_MASK, ESCAPED_ZERO_SIZE);
        }
        masker->at += is_zero ? ESCAPED_ZERO_SIZE - 1 : 1;
    }
    return masker->at++ < masker->size || fail_at(masker, start, "the string is never closed");
}

static void mask_bare_value(Masker *masker) {
    char *start = masker->masked + masker->at;
    size_t length = 0;
    while (is_bare_character(start[length])) {
        length++;
    }
    if (*start == '-' || is_digit(*start)) {
        memset(start, ' ', length);
        *start = '0';
    }
    masker->at += length;
}

static bool is_word(const char *start, const char *word) {
    return strncmp(start, word, strlen(word)) == 0 && !is_bare_character(start[strlen(word)]);
}

static bool is_assignment(const char *start) {
    const char *end = start;
    while (is_bare_character(*end) || *end == '_') {
        end++;
    }
    return end > start && end[strspn(end, " \t")] == '=';
}

// Names the usual slips of a file that was typed by hand, for which cJSON has only a position.
static const char *slip_at(const Masker *masker, size_t at) {
    const char *start = masker->masked + at;
    char previous = masker->previous;
    if (*start == '/' || *start == '#') {
        return "it has no comments";
    }
    if (*start == '\'' || strncmp(start, "\u201c", strlen("\u201c")) == 0) {
        return "it has only straight double quotes";
    }
    if (previous == ',' && (*start == ']' || *start == '}')) {
        return "it has no comma before a closing bracket";
    }
    bool starts_value =
        *start == '"' || *start == '[' || *start == '{' || is_bare_character(*start);
    if (starts_value && masker->depth && previous && !strchr("[{,:", previous)) {
        return "a comma or a colon is missing before this";
    }
    if (!masker->depth && is_assignment(start)) {
        return "it has no `name = value`; convert TOML, such as Noir's Prover.toml, to JSON";
    }
    if (is_bare_character(*start) && *start != '-' && !is_digit(*start) &&
        !is_word(start, "true") && !is_word(start, "false") && !is_word(start, "null")) {
        return "a key or a string needs double quotes, and a number starts with a digit or '-'";
    }
    return starts_value || strchr("]},:", *start) ? NULL : "only a string can hold this character";
}

static bool mask_token(Masker *masker) {
    size_t start = masker->at;
    char first = masker->masked[start];
    bool is_value = true;
    const char *slip = slip_at(masker, start);
    if (slip && !masker->slip) {
        masker->slip = slip;
        masker->slip_offset = start;
    }
    masker->previous = first;
    if (first == '"') {
        if (!mask_string(masker)) {
            return false;
        }
        is_value = masker->masked[skip_blanks(masker, masker->at)] != ':';
    } else if (is_bare_character(first)) {
        mask_bare_value(masker);
    } else if ((unsigned char)first < ' ') {
        return fail_at(masker, start,
                       first
                           ? "a control character is not valid JSON"
                           : "a zero byte is not valid JSON; save the file as UTF-8, or as UTF-16 "
                             "with a byte-order mark");
    } else {
        masker->at++;
        is_value = first == '[' || first == '{';
        masker->depth += is_value;
        masker->depth -= (first == ']' || first == '}') && masker->depth;
    }
    if (masker->depth > MOST_NESTING) {
        return DIAG_FAIL(masker->diag, ASSIGNER_BAD_INPUT, place_at(masker->json, start),
                         "brackets are nested more than %d deep, which is the limit", MOST_NESTING);
    }
    if (is_value && masker->values.count == INPUT_MAX_VALUES) {
        return DIAG_FAIL(masker->diag, ASSIGNER_UNSUPPORTED, place_at(masker->json, start),
                         "the file holds more than %d values, which is the limit",
                         INPUT_MAX_VALUES);
    }
    return !is_value || VEC_PUSH(&masker->values, start) || diag_out_of_memory(masker->diag);
}

static void assign_offsets(cJSON *node, const Masker *masker, size_t *next) {
    for (; node && *next < masker->values.count; node = node->next) {
        node->valuedouble = (double)masker->values.items[(*next)++];
        assign_offsets(node->child, masker, next);
    }
}

static bool is_named_toml(const Json *json) {
    const char *extension = json->name ? strrchr(json->name, '.') : NULL;
    return extension && strcmp(extension, ".toml") == 0;
}

static bool parse_masked(Json *json, Masker *masker) {
    while ((masker->at = skip_blanks(masker, masker->at)) < masker->size) {
        if (!mask_token(masker)) {
            return false;
        }
    }
    if (skip_blanks(masker, 0) == masker->size) {
        return fail_at(masker, 0, "the file is empty; write [] for no inputs");
    }
    const char *end = masker->masked;
    json->root = cJSON_ParseWithLengthOpts(masker->masked, masker->size + 1, &end, false);
    size_t offset = skip_blanks(masker, (size_t)(end - masker->masked));
    // cJSON may stop a character past a bad key.
    if (!json->root && masker->slip && masker->slip_offset <= offset) {
        return DIAG_FAIL(masker->diag, ASSIGNER_BAD_INPUT, place_at(json, masker->slip_offset),
                         "this is not valid JSON: %s", masker->slip);
    }
    if (!json->root) {
        return fail_at(masker, offset,
                       offset < masker->size ? "this is not valid JSON"
                                             : "the JSON ends too soon; is the file cut off?");
    }
    if (offset < masker->size) {
        return fail_at(masker, offset, "there is more text after the end of the JSON");
    }
    size_t next = 0;
    assign_offsets(json->root, masker, &next);
    return true;
}

static bool starts_with(Span text, const char *bytes) {
    return (size_t)(text.end - text.start) >= strlen(bytes) &&
           memcmp(text.start, bytes, strlen(bytes)) == 0;
}

static bool is_ascii(Span text) {
    while (text.start < text.end && !(*text.start & 0x80)) {
        text.start++;
    }
    return text.start == text.end;
}

// iconv lets code points past 0x10ffff through. Returns where the first one starts, or the end.
static const char *find_past_unicode(Span text) {
    const unsigned char *at = (const unsigned char *)text.start;
    while (at < (const unsigned char *)text.end && (*at < 0xf4 || (*at == 0xf4 && at[1] < 0x90))) {
        at++;
    }
    return (const char *)at;
}

// Text that is UTF-8 already comes here too: a string in a code page would give other bytes.
static bool convert(Json *json, const char *encoding, Diag *diag) {
    enum { CHUNK = 4096 };
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place_at(json, 0),
                         "this system cannot convert %s; save the file as ASCII", encoding);
    }
    char *input = (char *)json->text.start;
    size_t left = (size_t)(json->text.end - json->text.start);
    // Stops where a call gets no further.
    for (size_t before = 0; left && left != before;) {
        char chunk[CHUNK];
        char *output = chunk;
        size_t room = sizeof chunk;
        before = left;
        (void)iconv(converter, &input, &left, &output, &room);
        text_append(&json->converted, chunk, sizeof chunk - room);
    }
    (void)iconv_close(converter);
    const char *start = text_string(&json->converted);
    json->text = (Span){start, start + json->converted.count};
    if (json->converted.failed) {
        return diag_out_of_memory(diag);
    }
    size_t valid = (size_t)(find_past_unicode(json->text) - start);
    return (!left && valid == json->converted.count) ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place_at(json, valid),
                     "this is not valid %s; save the file as UTF-8", encoding);
}

bool json_is_utf8(Span bytes) {
    uint32_t value = 0;
    for (size_t length = 1; length && bytes.start < bytes.end; bytes.start += length) {
        length = utf8_decode(bytes.start, (size_t)(bytes.end - bytes.start), &value);
    }
    return bytes.start == bytes.end;
}

bool json_parse(Json *json, InputFile file, Diag *diag) {
    const char *bytes = file.bytes ? file.bytes : "[]";
    *json = (Json){.name = file.name,
                   .text = {bytes, bytes + (file.bytes ? file.size : strlen(bytes))}};
    if (file.size > INPUT_MAX_FILE_BYTES) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){.file = file.name},
                         "the file is larger than the limit of %d bytes", INPUT_MAX_FILE_BYTES);
    }
    bool is_utf16 = starts_with(json->text, "\xff\xfe") || starts_with(json->text, "\xfe\xff");
    json->text.start += text_mark_size(bytes, (size_t)(json->text.end - bytes));
    if (!is_ascii(json->text) && !convert(json, is_utf16 ? "UTF-16" : "UTF-8", diag)) {
        return false;
    }
    Text copy = {0};
    text_append(&copy, json->text.start, (size_t)(json->text.end - json->text.start));
    Masker masker = {.json = json, .masked = copy.items, .size = copy.count, .diag = diag};
    bool ok = copy.failed ? diag_out_of_memory(diag) : parse_masked(json, &masker);
    if (diag->status == ASSIGNER_BAD_INPUT && is_named_toml(json)) {
        diag_note(
            diag, (Place){.file = file.name},
            "TOML is not read; convert it to JSON with: python3 -c 'import json, sys, tomllib; "
            "json.dump(tomllib.load(sys.stdin.buffer), sys.stdout)' < Prover.toml > input.json");
    }
    VEC_FREE(&masker.values);
    text_free(&copy);
    return ok;
}

void json_free(Json *json) {
    cJSON_Delete(json->root);
    json->root = NULL;
    text_free(&json->converted);
}

Place json_place(const Json *json, const cJSON *node) {
    return place_at(json, (size_t)node->valuedouble);
}

// Inside a key, a quote comes only after a backslash; before a key, a backslash never does.
Place json_key_place(const Json *json, const cJSON *node) {
    const char *text = json->text.start;
    size_t at = (size_t)node->valuedouble;
    while (text[--at] != '"') {
    }
    while (text[--at] != '"' || text[at - 1] == '\\') {
    }
    return place_at(json, at);
}

void json_write_string(Text *text, Span bytes) {
    text_append(text, "\"", 1);
    for (const char *at = bytes.start; at < bytes.end; at++) {
        bool is_plain = (unsigned char)*at >= ' ' && *at != '"' && *at != '\\' && *at != 0x7f;
        text_printf(text, is_plain ? "%c" : "\\u%04x", *at);
    }
    text_append(text, "\"", 1);
}

Span json_text(const Json *json, const cJSON *node) {
    if (cJSON_IsString(node)) {
        return (Span){node->valuestring, strchr(node->valuestring, '\0')};
    }
    const char *start = json->text.start + (size_t)node->valuedouble;
    const char *end = start;
    while (end < json->text.end && is_bare_character(*end)) {
        end++;
    }
    return (Span){start, end};
}

unsigned char json_next_byte(Span *string) {
    unsigned char byte = (unsigned char)*string->start;
    string->start += byte == ZERO_MASK ? ESCAPED_ZERO_SIZE : 1;
    return byte == ZERO_MASK ? 0 : byte;
}
