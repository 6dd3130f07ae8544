// Proves to a service that a wallet belongs to someone who is at least 18, and hides the date of
// birth with the rest of the document.
//
// An issuer has signed the document, which names a key on the holder's device. The device vouches
// for the wallet, so a copy of the document is of no use. Both sign the service's fresh challenge.
// The sample's keys and document are made up.
#include <assert.h>
#include <assigner/keccak.h>
#include <assigner/poseidon.h>
#include <assigner/sha2.h>
#include <assigner/signatures.h>
#include <string.h>

typedef struct {
    uint8_t serial[16];     // random, so that the nullifier cannot be guessed from the rest
    char born[8];           // YYYYMMDD
    uint8_t device_key[64]; // on P-256: x and y, big-endian
    char text[95];          // of any length up to this
} Document;

typedef struct {
    uint8_t issuer[256]; // an RSA modulus
    uint32_t today;      // as the decimal number YYYYMMDD
    uint64_t service;
    uint8_t challenge[32];
} Request;

typedef struct {
    Document document;
    uint8_t text_size;
    uint8_t wallet_key[64]; // on secp256k1
    uint8_t issuer_signature[256];
    uint8_t device_signature[64];
    uint8_t wallet_signature[64];
} Evidence;

typedef struct {
    assigner_uint256 wallet; // its Ethereum address
    // The same for each proof from one document to one service. Other services cannot link it to
    // theirs, but the issuer, who knows the document, can.
    assigner_uint256 nullifier;
} Pass;

static assigner_uint256 big_endian(const uint8_t *bytes, size_t size) {
    assigner_uint256 number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static assigner_point point_at(const uint8_t bytes[64]) {
    return (assigner_point){big_endian(bytes, 32), big_endian(bytes + 32, 32)};
}

static uint32_t read_date(const char digits[8]) {
    uint32_t date = 0;
    for (int i = 0; i < 8; i++) {
        assert(digits[i] >= '0' && digits[i] <= '9');
        date = 10 * date + (uint32_t)(digits[i] - '0');
    }
    return date;
}

// As Ethereum's personal_sign does it.
static bool wallet_signed(const Evidence *evidence, const uint8_t challenge[32]) {
    uint8_t message[28 + 32] = "\031Ethereum Signed Message:\n32";
    memcpy(message + 28, challenge, 32);
    uint8_t digest[32];
    assigner_keccak256(digest, message, sizeof message);
    assigner_point key = point_at(evidence->wallet_key);
    return assigner_secp256k1_verify(&key, digest, evidence->wallet_signature);
}

static bool device_signed(const Evidence *evidence, const uint8_t challenge[32],
                          const uint8_t address[20]) {
    uint8_t message[32 + 20];
    memcpy(message, challenge, 32);
    memcpy(message + 32, address, 20);
    uint8_t digest[32];
    assigner_sha256(digest, message, sizeof message);
    assigner_point key = point_at(evidence->document.device_key);
    return assigner_p256_verify(&key, digest, evidence->device_signature);
}

[[circuit]] Pass admit(Request request, [[private_input]] Evidence evidence) {
    const Document *document = &evidence.document;
    assert(read_date(document->born) + 18 * 10000 <= request.today);

    // The size counts from the text, so the signature always covers the members before it.
    uint8_t digest[32];
    size_t size = offsetof(Document, text) + evidence.text_size;
    assigner_sha256_prefix(digest, document, size, sizeof *document);
    assert(assigner_rsa2048_verify(request.issuer, digest, evidence.issuer_signature));

    uint8_t key_hash[32];
    assigner_keccak256(key_hash, evidence.wallet_key, sizeof evidence.wallet_key);
    const uint8_t *address = key_hash + 12;
    assert(wallet_signed(&evidence, request.challenge));
    assert(device_signed(&evidence, request.challenge, address));

    Pass pass = {.wallet = big_endian(address, 20)};
    assigner_uint256 inputs[] = {big_endian(digest, 16), big_endian(digest + 16, 16),
                                 request.service};
    assigner_poseidon_bn254(&pass.nullifier, inputs, 3);
    return pass;
}
