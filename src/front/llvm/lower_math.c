// Turns LLVM's mathematical intrinsics into calls of <math.h>, as its back ends do. So a program's
// own definition wins, and the run-time library's serves otherwise.
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"
#include "front/llvm/soft_float.h"

enum { MOST_OPERANDS = 2, MOST_RESULTS = 2, MOST_LANES = 4096 };

// The functions whose results differ between libraries. Some are also intrinsics.
static const char *const INEXACT[] = {
    "acos",  "acosh", "asin", "asinh",  "atan", "atan2",  "atanh", "cbrt",   "cos",  "cosh",
    "erf",   "erfc",  "exp",  "exp10",  "exp2", "expm1",  "hypot", "lgamma", "log",  "log10",
    "log1p", "log2",  "pow",  "remquo", "sin",  "sincos", "sinh",  "tan",    "tanh", "tgamma"};

// A function for each member of the result. Float's has an "f" at its end.
typedef struct {
    const char *intrinsic;
    const char *functions[MOST_RESULTS];
} Callees;

static const Callees IRREGULAR[] = {
    {"sincos", {"sin", "cos"}},
    {"frexp", {"__assigner_math_mantissa", "__assigner_math_exponent"}},
    {"modf", {"__assigner_math_fraction", "__assigner_math_whole"}},
    {"minimumnum", {"fminimum_num"}},
    {"maximumnum", {"fmaximum_num"}},
    {"powi", {"__assigner_math_powi"}}};

static bool is_named(const char *name, const char *stem, char next) {
    return has_prefix(name, stem) && name[strlen(stem)] == next;
}

static Callees find_callees(const char *intrinsic) {
    for (size_t i = 0; i < COUNT_OF(IRREGULAR); i++) {
        if (is_named(intrinsic, IRREGULAR[i].intrinsic, '.')) {
            return IRREGULAR[i];
        }
    }
    for (size_t i = 0; i < COUNT_OF(INEXACT); i++) {
        if (is_named(intrinsic, INEXACT[i], '.')) {
            return (Callees){INEXACT[i], {INEXACT[i]}};
        }
    }
    return (Callees){0};
}

static LLVMTypeRef member_type(LLVMValueRef call, unsigned member) {
    LLVMTypeRef type = LLVMTypeOf(call);
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, member)
                                                       : type;
}

static LLVMValueRef lane_index(const Loader *loader, unsigned lane) {
    return LLVMConstInt(LLVMInt32TypeInContext(loader->context), lane, false);
}

// Whether it is made of float, double or int, as in C.
static bool is_c_type(const Loader *loader, LLVMTypeRef type) {
    return (soft_width(lane_of(type)) ||
            lane_of(type) == LLVMInt32TypeInContext(loader->context)) &&
           lane_count(type) <= MOST_LANES;
}

// An intrinsic that LLVM does not know may have any type.
static bool has_c_types(const Loader *loader, LLVMValueRef call, const Callees *callees) {
    bool has = LLVMGetIntrinsicID(LLVMGetCalledValue(call)) != 0;
    for (unsigned i = 0; has && i < LLVMGetNumArgOperands(call); i++) {
        has = i < MOST_OPERANDS && is_c_type(loader, LLVMTypeOf(LLVMGetOperand(call, i)));
    }
    for (unsigned i = 0; has && i < MOST_RESULTS && callees->functions[i]; i++) {
        has = is_c_type(loader, member_type(call, i));
    }
    return has;
}

// A file's `static` name is not the library's, and gives way as it does in linking.
static LLVMValueRef library_function(Loader *loader, LLVMModuleRef module, const char *name,
                                     LLVMTypeRef type) {
    LLVMValueRef holder = LLVMGetNamedFunction(module, name);
    holder = holder ? holder : LLVMGetNamedGlobalAlias(module, name, strlen(name));
    holder = holder ? holder : LLVMGetNamedGlobal(module, name);
    if (holder && LLVMGetLinkage(holder) != LLVMInternalLinkage &&
        LLVMGetLinkage(holder) != LLVMPrivateLinkage) {
        return holder;
    }
    if (holder) {
        const char *aside = keep_format(loader, "%s.1", name);
        LLVMSetValueName2(holder, aside, strlen(aside));
    }
    LLVMValueRef function = LLVMAddFunction(module, name, type);
    attribute_add(function, WHOLE_FUNCTION, "nounwind", 0);
    return function;
}

static LLVMValueRef call_for_lane(Loader *loader, LLVMValueRef call, const char *stem,
                                  LLVMTypeRef result, unsigned lane) {
    LLVMValueRef arguments[MOST_OPERANDS] = {0};
    LLVMTypeRef types[MOST_OPERANDS] = {0};
    unsigned count = LLVMGetNumArgOperands(call);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(call, i);
        types[i] = lane_of(LLVMTypeOf(operand));
        arguments[i] =
            lane_count(LLVMTypeOf(operand))
                ? LLVMBuildExtractElement(loader->builder, operand, lane_index(loader, lane), "")
                : operand;
    }
    LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetCalledValue(call));
    const char *name = keep_format(loader, "%s%s", stem, soft_width(types[0]) == 32 ? "f" : "");
    LLVMTypeRef type = LLVMFunctionType(result, types, count, false);
    LLVMValueRef function = library_function(loader, module, name, type);
    return LLVMBuildCall2(loader->builder, type, function, arguments, count, "");
}

static LLVMValueRef call_for_member(Loader *loader, LLVMValueRef call, const char *stem,
                                    LLVMTypeRef type) {
    if (!lane_count(type)) {
        return call_for_lane(loader, call, stem, type, 0);
    }
    LLVMValueRef vector = LLVMGetPoison(type);
    for (unsigned lane = 0; lane < lane_count(type); lane++) {
        LLVMValueRef value = call_for_lane(loader, call, stem, lane_of(type), lane);
        vector =
            LLVMBuildInsertElement(loader->builder, vector, value, lane_index(loader, lane), "");
    }
    return vector;
}

LLVMValueRef lower_math(Loader *loader, LLVMValueRef instruction) {
    const char *name = callee_name(instruction);
    Callees callees =
        has_prefix(name, "llvm.") ? find_callees(name + strlen("llvm.")) : (Callees){0};
    if (!callees.intrinsic || !has_c_types(loader, instruction, &callees)) {
        return NULL;
    }
    if (!callees.functions[1]) {
        return call_for_member(loader, instruction, callees.functions[0], LLVMTypeOf(instruction));
    }
    LLVMValueRef result = LLVMGetPoison(LLVMTypeOf(instruction));
    for (unsigned i = 0; i < MOST_RESULTS; i++) {
        LLVMValueRef member =
            call_for_member(loader, instruction, callees.functions[i], member_type(instruction, i));
        result = LLVMBuildInsertValue(loader->builder, result, member, i, "");
    }
    return result;
}

// On constants the optimiser would round once, where a circuit rounds twice.
static LLVMValueRef multiply_then_add(const Loader *loader, LLVMValueRef call) {
    LLVMValueRef product =
        LLVMBuildFMul(loader->builder, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1), "");
    return LLVMBuildFAdd(loader->builder, product, LLVMGetOperand(call, 2), "");
}

void hide_math(Loader *loader, LLVMModuleRef module) {
    EACH_FUNCTION(function, module) {
        EACH_INSTRUCTION(instruction, function) {
            LLVMValueRef before = LLVMGetPreviousInstruction(instruction);
            lower_position_at(loader, instruction);
            LLVMValueRef value = has_prefix(callee_name(instruction), "llvm.fmuladd.")
                                     ? multiply_then_add(loader, instruction)
                                     : lower_math(loader, instruction);
            if (value) {
                lower_replace(loader, before, instruction, value);
            }
        }
    }
    for (size_t i = 0; i < 2 * COUNT_OF(INEXACT); i++) {
        const char *name = keep_format(loader, "%s%s", INEXACT[i / 2], i % 2 ? "f" : "");
        LLVMValueRef function = LLVMGetNamedFunction(module, name);
        if (function) {
            attribute_add(function, WHOLE_FUNCTION, "nobuiltin", 0);
        }
    }
}
