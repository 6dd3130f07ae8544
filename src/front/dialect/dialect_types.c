#include "front/dialect/dialect_types.h"

// The first entries of TYPES.
enum {
    PALLAS_BASE,
    PALLAS_SCALAR,
    VESTA_BASE,
    VESTA_SCALAR,
    ED25519_BASE,
    ED25519_SCALAR,
    BLS12381_BASE,
    BLS12381_SCALAR
};

static const DialectType TYPES[DIALECT_TYPE_COUNT] = {
    {"__zkllvm_field_pallas_base", 32,
     .modulus = "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001"},
    {"__zkllvm_field_pallas_scalar", 32,
     .modulus = "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001"},
    {"__zkllvm_field_vesta_base", 32,
     .modulus = "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001"},
    {"__zkllvm_field_vesta_scalar", 32,
     .modulus = "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001"},
    {"__zkllvm_field_curve25519_base", 32,
     .modulus = "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"},
    {"__zkllvm_field_curve25519_scalar", 32,
     .modulus = "0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"},
    {"__zkllvm_field_bls12381_base", 48,
     .modulus = "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab"},
    {"__zkllvm_field_bls12381_scalar", 32,
     .modulus = "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001"},
    {"__zkllvm_field_bn254_scalar", 32,
     .modulus = "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001"},
    {"__zkllvm_field_goldilocks64_base", 32, .modulus = "0xffffffff00000001"},
    {"__zkllvm_curve_pallas", 64, IR_CURVE_PALLAS, NULL, &TYPES[PALLAS_BASE],
     &TYPES[PALLAS_SCALAR]},
    {"__zkllvm_curve_vesta", 64, IR_CURVE_VESTA, NULL, &TYPES[VESTA_BASE], &TYPES[VESTA_SCALAR]},
    {"__zkllvm_curve_curve25519", 64, IR_CURVE_ED25519, NULL, &TYPES[ED25519_BASE],
     &TYPES[ED25519_SCALAR]},
    {"__zkllvm_curve_bls12381", 96, IR_CURVE_BLS12381, NULL, &TYPES[BLS12381_BASE],
     &TYPES[BLS12381_SCALAR]},
};

void stand_ins_avoid(StandIns *stand_ins, Lexer text) {
    for (Token token = lexer_next(&text); token.kind != TOKEN_END; token = lexer_next(&text)) {
        uint32_t bits = token_integer_bits(token);
        if (bits >= STAND_IN_FIRST_BITS && bits - STAND_IN_FIRST_BITS < STAND_IN_CHOICES) {
            stand_ins->is_taken[bits - STAND_IN_FIRST_BITS] = true;
        }
        stand_ins->are_needed = stand_ins->are_needed || dialect_type_named(token);
    }
}

bool stand_ins_choose(StandIns *stand_ins) {
    size_t chosen = 0;
    // Odd widths only: the run-time library, which is read later, has no use for those.
    for (uint32_t i = 0; i < STAND_IN_CHOICES && chosen < DIALECT_TYPE_COUNT; i += 2) {
        if (stand_ins->are_needed && !stand_ins->is_taken[i]) {
            stand_ins->bits[chosen++] = STAND_IN_FIRST_BITS + i;
        }
    }
    return !stand_ins->are_needed || chosen == DIALECT_TYPE_COUNT;
}

const DialectType *dialect_type_named(Token token) {
    for (size_t i = 0; token.kind == TOKEN_WORD && *token.start == '_' && i < DIALECT_TYPE_COUNT;
         i++) {
        if (token_is(token, TYPES[i].keyword)) {
            return &TYPES[i];
        }
    }
    return NULL;
}

const DialectType *dialect_type_find(const char *keyword) {
    return dialect_type_named((Token){TOKEN_WORD, keyword, strchr(keyword, '\0')});
}

uint32_t stand_in_bits(const StandIns *stand_ins, const DialectType *type) {
    return stand_ins->bits[type - TYPES];
}

const DialectType *stand_in_meaning(const StandIns *stand_ins, uint32_t bits) {
    for (size_t i = 0; bits && i < DIALECT_TYPE_COUNT; i++) {
        if (stand_ins->bits[i] == bits) {
            return &TYPES[i];
        }
    }
    return NULL;
}

void stand_ins_respell(const StandIns *stand_ins, Text *output, Lexer text) {
    const char *copied = text.at;
    while (stand_ins->are_needed && text.at < text.end) {
        Token token = lexer_next(&text);
        const DialectType *type = stand_in_meaning(stand_ins, token_integer_bits(token));
        if (type) {
            text_append(output, copied, (size_t)(token.start - copied));
            text_append(output, type->keyword, strlen(type->keyword));
            copied = token.end;
        }
    }
    text_append(output, copied, (size_t)(text.end - copied));
}
