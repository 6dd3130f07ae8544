// zkLLVM's field and curve types. Stock LLVM sees each as a stand-in: an integer type of a width
// that the program does not use.
#ifndef ASSIGNER_FRONT_DIALECT_DIALECT_TYPES_H
#define ASSIGNER_FRONT_DIALECT_DIALECT_TYPES_H

#include "front/dialect/lexer.h"
#include "ir/ir.h"
#include "support/text.h"

enum { DIALECT_TYPE_COUNT = 14, STAND_IN_FIRST_BITS = 1029, STAND_IN_CHOICES = 1 << 14 };

typedef struct DialectType DialectType;
struct DialectType {
    const char *keyword;
    uint32_t size;
    IrCurve curve;
    const char *modulus;             // NULL for a curve
    const DialectType *base_field;   // of a curve
    const DialectType *scalar_field; // likewise
};

// Starts as {0}.
typedef struct {
    bool are_needed;
    bool is_taken[STAND_IN_CHOICES];
    uint32_t bits[DIALECT_TYPE_COUNT];
} StandIns;

// Call for every file of the program, then choose. Choosing fails if no widths are left.
void stand_ins_avoid(StandIns *stand_ins, Lexer text);
bool stand_ins_choose(StandIns *stand_ins);

// These three give NULL for an ordinary type.
const DialectType *dialect_type_find(const char *keyword);
const DialectType *dialect_type_named(Token token);
const DialectType *stand_in_meaning(const StandIns *stand_ins, uint32_t bits);

uint32_t stand_in_bits(const StandIns *stand_ins, const DialectType *type);

// Appends text that LLVM printed, with the dialect's keywords in place of their stand-ins.
void stand_ins_respell(const StandIns *stand_ins, Text *output, Lexer text);

#endif
