// Proves that the holder of an Ed25519 key signed a message, and keeps the signature private.
#include <assert.h>
#include <assigner/signatures.h>
#include <string.h>

[[circuit]] void is_signed(const uint8_t key[32], const char *message,
                           [[private_input]] const uint8_t signature[64]) {
    assert(assigner_ed25519_verify(key, message, strlen(message), signature));
}
