#include "front/llvm/soft_float.h"
#include "front/llvm/values.h"

#include <math.h>
#include <stdio.h>

enum { MOST_ARGUMENTS = 4, WORD_BITS = 64, MOST_EXPONENT = 1024 };

unsigned soft_width(LLVMTypeRef type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMFloatTypeKind) {
        return 32;
    }
    return kind == LLVMDoubleTypeKind ? 64 : 0;
}

static LLVMTypeRef word_type(const Loader *loader) {
    return LLVMInt64TypeInContext(loader->context);
}

static LLVMValueRef word(const Loader *loader, uint64_t value) {
    return LLVMConstInt(word_type(loader), value, false);
}

static LLVMTypeRef bits_type(const Loader *loader, LLVMTypeRef type) {
    return soft_width(type) ? LLVMIntTypeInContext(loader->context, soft_width(type)) : type;
}

static LLVMValueRef resize(const Loader *loader, LLVMValueRef value, LLVMTypeRef type) {
    return LLVMBuildIntCast2(loader->builder, value, type, false, "");
}

static LLVMValueRef bits_of(const Loader *loader, LLVMValueRef value) {
    return LLVMBuildBitCast(loader->builder, value, bits_type(loader, LLVMTypeOf(value)), "");
}

LLVMValueRef soft_call(const Loader *loader, const char *name, unsigned width, LLVMTypeRef result,
                       const LLVMValueRef *arguments, unsigned count) {
    LLVMTypeRef types[MOST_ARGUMENTS] = {word_type(loader)};
    LLVMValueRef words[MOST_ARGUMENTS] = {word(loader, width)};
    for (unsigned i = 0; i < count; i++) {
        types[i + 1] = types[0];
        words[i + 1] = resize(loader, bits_of(loader, arguments[i]), types[0]);
    }
    char symbol[64];
    (void)snprintf(symbol, sizeof symbol, "__assigner_float_%s", name);
    LLVMTypeRef type = LLVMFunctionType(types[0], types, count + 1, false);
    LLVMValueRef function = LLVMGetNamedFunction(loader->module, symbol);
    function = function ? function : LLVMAddFunction(loader->module, symbol, type);
    LLVMValueRef call = LLVMBuildCall2(loader->builder, type, function, words, count + 1, "");
    return LLVMBuildBitCast(loader->builder, resize(loader, call, bits_type(loader, result)),
                            result, "");
}

// A predicate is the set of outcomes for which it holds.
LLVMValueRef soft_compare(const Loader *loader, unsigned predicate, LLVMValueRef a,
                          LLVMValueRef b) {
    return soft_call(loader, "compare", soft_width(LLVMTypeOf(a)),
                     LLVMInt1TypeInContext(loader->context),
                     (LLVMValueRef[]){a, b, word(loader, predicate)}, 3);
}

static LLVMValueRef is_negative(const Loader *loader, LLVMValueRef integer) {
    return LLVMBuildICmp(loader->builder, LLVMIntSLT, integer, LLVMConstNull(LLVMTypeOf(integer)),
                         "");
}

static LLVMValueRef negate_if(const Loader *loader, LLVMValueRef condition, LLVMValueRef integer) {
    return LLVMBuildSelect(loader->builder, condition, LLVMBuildNeg(loader->builder, integer, ""),
                           integer, "");
}

LLVMValueRef soft_to_integer(const Loader *loader, LLVMValueRef value, LLVMTypeRef type,
                             bool is_signed) {
    LLVMBuilderRef builder = loader->builder;
    unsigned width = soft_width(LLVMTypeOf(value));
    unsigned bits = LLVMGetIntTypeWidth(type);
    // The register in which x86-64 would convert decides what an out-of-range value gives.
    if (bits <= WORD_BITS) {
        unsigned needed = bits + !is_signed;
        unsigned widened = needed > WORD_BITS ? needed : WORD_BITS;
        LLVMValueRef register_bits = word(loader, needed <= 32 ? 32 : widened);
        return soft_call(loader, "to_signed", width, type, (LLVMValueRef[]){value, register_bits},
                         2);
    }
    LLVMValueRef magnitude = LLVMConstNull(type);
    for (unsigned low = 0; low < bits && low < MOST_EXPONENT; low += WORD_BITS) {
        LLVMValueRef part = soft_call(loader, "integer_word", width, type,
                                      (LLVMValueRef[]){value, word(loader, low)}, 2);
        part = LLVMBuildShl(builder, part, LLVMConstInt(type, low, false), "");
        magnitude = LLVMBuildOr(builder, part, magnitude, "");
    }
    return negate_if(loader, is_negative(loader, bits_of(loader, value)), magnitude);
}

LLVMValueRef soft_to_saturated(const Loader *loader, LLVMValueRef value, LLVMTypeRef type,
                               bool is_signed) {
    LLVMBuilderRef builder = loader->builder;
    double limit = ldexp(1, (int)LLVMGetIntTypeWidth(type) - is_signed);
    LLVMValueRef largest = LLVMConstAllOnes(type);
    LLVMValueRef smallest = LLVMConstNull(type);
    if (is_signed) {
        smallest = LLVMBuildShl(builder, largest,
                                LLVMConstInt(type, LLVMGetIntTypeWidth(type) - 1, false), "");
        largest = LLVMConstNot(smallest);
    }
    const struct {
        LLVMRealPredicate predicate;
        double bound;
        LLVMValueRef result;
    } clamps[] = {{LLVMRealOGE, limit, largest},
                  {LLVMRealOLE, is_signed ? -limit : 0, smallest},
                  {LLVMRealUNO, 0, LLVMConstNull(type)}};
    LLVMValueRef result = soft_to_integer(loader, value, type, is_signed);
    for (size_t i = 0; i < COUNT_OF(clamps); i++) {
        LLVMValueRef bound = LLVMConstReal(LLVMTypeOf(value), clamps[i].bound);
        result = LLVMBuildSelect(builder, soft_compare(loader, clamps[i].predicate, value, bound),
                                 clamps[i].result, result, "");
    }
    return result;
}

// For llvm.abs and llvm.ctlz, in the form that is never poison.
static LLVMValueRef call_total(const Loader *loader, const char *name, LLVMValueRef integer) {
    LLVMValueRef arguments[] = {integer, LLVMConstNull(LLVMInt1TypeInContext(loader->context))};
    return build_intrinsic_call(loader->builder, name, arguments, COUNT_OF(arguments));
}

// The leading 64 bits of a wider integer, the last of them set if any later one is.
static LLVMValueRef leading_word(const Loader *loader, LLVMValueRef integer,
                                 LLVMValueRef *exponent) {
    LLVMBuilderRef builder = loader->builder;
    LLVMTypeRef type = LLVMTypeOf(integer);
    LLVMValueRef one = LLVMConstInt(type, 1, false);
    LLVMValueRef zeros = call_total(loader, "llvm.ctlz", LLVMBuildOr(builder, integer, one, ""));
    unsigned rest = LLVMGetIntTypeWidth(type) - WORD_BITS;
    LLVMValueRef aligned = LLVMBuildShl(builder, integer, zeros, "");
    LLVMValueRef top = LLVMBuildLShr(builder, aligned, LLVMConstInt(type, rest, false), "");
    LLVMValueRef is_inexact = LLVMBuildIsNotNull(
        builder, resize(loader, aligned, LLVMIntTypeInContext(loader->context, rest)), "");
    *exponent =
        LLVMBuildSub(builder, word(loader, rest), resize(loader, zeros, word_type(loader)), "");
    return LLVMBuildOr(builder, resize(loader, top, word_type(loader)),
                       resize(loader, is_inexact, word_type(loader)), "");
}

LLVMValueRef soft_from_integer(const Loader *loader, LLVMValueRef value, LLVMTypeRef type,
                               bool is_signed) {
    LLVMValueRef sign = is_signed ? is_negative(loader, value) : word(loader, 0);
    LLVMValueRef magnitude = is_signed ? call_total(loader, "llvm.abs", value) : value;
    LLVMValueRef exponent = word(loader, 0);
    if (LLVMGetIntTypeWidth(LLVMTypeOf(value)) > WORD_BITS) {
        magnitude = leading_word(loader, magnitude, &exponent);
    }
    return soft_call(loader, "from_integer", soft_width(type), type,
                     (LLVMValueRef[]){sign, magnitude, exponent}, 3);
}
