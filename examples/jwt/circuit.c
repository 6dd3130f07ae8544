// Proves that an issuer signed a JSON Web Token (RFC 7519, with RS256) that makes a public claim,
// such as "hd": "example.org". The token stays private, with its length and its other claims.
//
// The data steers the JSON parser, so this needs --budget; see README.md.
#include <assert.h>
#include <assigner/sha2.h>
#include <assigner/signatures.h>
#include <string.h>

#ifndef MAX_TOKEN
#define MAX_TOKEN 1024
#endif

// A token is HEADER.PAYLOAD.SIGNATURE. These count characters of base64url.
enum { MAX_HEADER = 160, SIGNATURE = 342, MAX_SIGNED = MAX_TOKEN - 1 - SIGNATURE };

// Both are ASCII, and end with a zero.
typedef struct {
    char name[32];
    char value[64];
} Claim;

// JSON (RFC 8259). Each function takes the start of something; a pointer that it returns is to what
// follows. To read past the buffer is a failure in a circuit, so no loop tests for its end.

static const char *skip_space(const char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\n' || *at == '\r') {
        at++;
    }
    return at;
}

static const char *skip_mark(const char *at, char mark) {
    assert(*at == mark);
    return skip_space(at + 1);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static unsigned hex_digit(char c) {
    char lower = (char)(c | 0x20);
    assert(is_digit(c) || (lower >= 'a' && lower <= 'f'));
    return (unsigned)(is_digit(c) ? c - '0' : lower - 'a' + 10) % 16;
}

static const char *read_escape(const char *at, unsigned *code) {
    char c = *at++;
    if (c == 'u') {
        *code = 0;
        for (int i = 0; i < 4; i++) {
            *code = 16 * *code + hex_digit(*at++);
        }
        return at;
    }
    static const char LETTERS[] = "\"\\/bfnrt", MEANINGS[] = "\"\\/\b\f\n\r\t";
    *code = 0;
    for (size_t i = 0; LETTERS[i]; i++) {
        *code = c == LETTERS[i] ? (uint8_t)MEANINGS[i] : *code;
    }
    assert(*code);
    return at;
}

// Whether a string starts here that means the ASCII text `wanted`, however it is spelled.
static bool is_string(const char *at, const char *wanted) {
    if (*at++ != '"') {
        return false;
    }
    for (; *at != '"'; wanted++) {
        unsigned code = (uint8_t)*at++;
        if (code == '\\') {
            at = read_escape(at, &code);
        }
        if (!*wanted || code != (uint8_t)*wanted) {
            return false;
        }
    }
    return !*wanted;
}

static const char *skip_string(const char *at) {
    assert(*at == '"');
    bool is_escaped = false;
    for (at++; is_escaped || *at != '"'; at++) {
        is_escaped = !is_escaped && *at == '\\';
    }
    return skip_space(at + 1);
}

// A number, true, false or null. Its spelling cannot change what the rest means, so is not checked.
static const char *skip_word(const char *at) {
    const char *start = at;
    while (is_digit(*at) || (*at >= 'a' && *at <= 'z') || *at == 'E' || *at == '.' || *at == '+' ||
           *at == '-') {
        at++;
    }
    assert(at != start);
    return skip_space(at);
}

static const char *skip_value(const char *at) {
    if (*at == '"') {
        return skip_string(at);
    }
    if (*at != '{' && *at != '[') {
        return skip_word(at);
    }
    char closer = *at == '{' ? '}' : ']';
    at = skip_space(at + 1);
    for (bool is_first = true; *at != closer; is_first = false) {
        at = is_first ? at : skip_mark(at, ',');
        at = skip_value(closer == '}' ? skip_mark(skip_string(at), ':') : at);
    }
    return skip_space(at + 1);
}

// Whether the text is an object with exactly one member of this name, and that is this string.
// Parsers disagree on which of two members counts, so neither does here.
static bool has_member(const char *text, size_t size, const char *name, const char *value) {
    bool is_found = false;
    const char *at = skip_mark(skip_space(text), '{');
    for (bool is_first = true; *at != '}'; is_first = false) {
        at = is_first ? at : skip_mark(at, ',');
        bool is_name = is_string(at, name);
        at = skip_mark(skip_string(at), ':');
        if (is_name) {
            if (is_found || !is_string(at, value)) {
                return false;
            }
            is_found = true;
        }
        at = skip_value(at);
    }
    return skip_space(at + 1) == text + size && is_found;
}

// Base64url without padding (RFC 4648, 5).

// Writes `capacity * 3 / 4` bytes, and returns how many of them the text holds.
static size_t decode(char *bytes, const char *text, size_t length, size_t capacity) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    uint8_t values[256];
    memset(values, 64, sizeof values);
    for (uint8_t i = 0; i < 64; i++) {
        values[(uint8_t)DIGITS[i]] = i;
    }
    assert(length <= capacity && length % 4 != 1);
    unsigned bits = 0;
    bool has_ended = false;
    for (size_t i = 0; i < capacity; i++) {
        has_ended |= i == length;
        unsigned value = has_ended ? 0 : values[(uint8_t)text[i]];
        assert(value < 64);
        bits = bits % 64 * 64 + value % 64;
        if (i % 4) {
            *bytes++ = (char)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return length * 3 / 4;
}

// The first index of `c`, or else `capacity`.
static size_t find(const char *text, char c, size_t capacity) {
    size_t index = 0;
    bool is_found = false;
    for (size_t i = 0; i < capacity; i++) {
        is_found |= text[i] == c;
        index += !is_found;
    }
    return index;
}

static bool is_ascii(const char *text, size_t capacity) {
    bool is_valid = !text[capacity - 1];
    for (size_t i = 0; i < capacity; i++) {
        is_valid &= (uint8_t)text[i] < 0x80;
    }
    return is_valid;
}

// `issuer` is an RSA modulus. A shorter token is followed by zeros.
[[circuit]] void has_claim(const uint8_t issuer[256], Claim claim,
                           [[private_input]] const char token[MAX_TOKEN]) {
    assert(is_ascii(claim.name, sizeof claim.name) && is_ascii(claim.value, sizeof claim.value));

    // Loops of constant length come first: hashes and signatures are cheapest before any other.
    size_t length = find(token, '\0', MAX_TOKEN);
    size_t header_length = find(token, '.', MAX_HEADER);
    assert(length >= header_length + 2 + SIGNATURE);
    size_t signed_length = length - 1 - SIGNATURE;
    assert(token[header_length] == '.' && token[signed_length] == '.');

    char signature[256];
    uint8_t digest[32];
    decode(signature, token + signed_length + 1, SIGNATURE, SIGNATURE);
    assigner_sha256_prefix(digest, token, signed_length, MAX_SIGNED);
    assert(assigner_rsa2048_verify(issuer, digest, (const uint8_t *)signature));

    char header[MAX_HEADER * 3 / 4 + 1] = {0};
    char payload[MAX_SIGNED * 3 / 4 + 1] = {0};
    size_t header_size = decode(header, token, header_length, MAX_HEADER);
    size_t payload_size =
        decode(payload, token + header_length + 1, signed_length - header_length - 1, MAX_SIGNED);

    assert(has_member(header, header_size, "alg", "RS256"));
    assert(has_member(payload, payload_size, claim.name, claim.value));
}
