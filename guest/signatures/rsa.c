// RSA verification. The whole encoded message is compared, and nothing is parsed.
#include <assigner/signatures.h>

#include "bytes.h"

typedef assigner_uint2048 Number;

enum { SIZE = sizeof(Number), DIGEST_SIZE = 32, SQUARINGS = 16 };

// A zero that ends the padding, and SHA-256's DigestInfo up to the digest (RFC 8017, 9.2).
static const uint8_t PREFIX[] = {0x00, 0x30, 0x31, 0x30, 0x0d, 0x06, 0x09, 0x60, 0x86, 0x48,
                                 0x01, 0x65, 0x03, 0x04, 0x02, 0x01, 0x05, 0x00, 0x04, 0x20};

static Number read_number(const uint8_t bytes[SIZE]) {
    Number number;
    read_big_endian(&number, bytes, SIZE);
    return number;
}

static Number encode(const uint8_t digest[DIGEST_SIZE]) {
    uint8_t bytes[SIZE] = {0x00, 0x01};
    size_t padding = SIZE - 2 - sizeof PREFIX - DIGEST_SIZE;
    __builtin_memset(bytes + 2, 0xff, padding);
    __builtin_memcpy(bytes + 2 + padding, PREFIX, sizeof PREFIX);
    __builtin_memcpy(bytes + SIZE - DIGEST_SIZE, digest, DIGEST_SIZE);
    return read_number(bytes);
}

bool assigner_rsa2048_verify(const uint8_t modulus[256], const uint8_t digest[32],
                             const uint8_t signature[256]) {
    bool is_modulus = (modulus[0] >> 7) & modulus[SIZE - 1] & 1;

    // With its top bit set, the modulus is not zero, and the quotients are known to be short.
    Number n;
    read_big_endian(&n, modulus, SIZE);
    ((uint8_t *)&n)[SIZE - 1] |= 0x80;

    Number base = read_number(signature);
    Number power = base;
    for (int i = 0; i < SQUARINGS; i++) {
        power = assigner_mod_mul(power, power, n);
    }
    return is_modulus & (base < n) & (assigner_mod_mul(power, base, n) == encode(digest));
}
