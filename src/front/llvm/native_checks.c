// Makes code of what the interpreter would check, and leads calls to src/runner.
#include <llvm-c/DebugInfo.h>

#include "front/llvm/conversion.h"
#include "front/llvm/harden.h"
#include "front/llvm/origins.h"
#include "ir/causes.h"

// A call needs its first argument to be below its second
// if it returns a value, or else to be true. One that `always_fails` needs the impossible.
static const struct {
    const char *callee;
    const char *cause;
    bool always_fails;
} CHECKS[] = {{"__assigner_check_index.", CAUSE_INDEX, false},
              {"__assigner_check_shift.", CAUSE_SHIFT, false},
              {"__assigner_check_bool.", CAUSE_BOOL, false},
              {"__assigner_check_conversion.", CAUSE_CONVERSION, false},
              {"__assigner_check_count.", CAUSE_COUNT, false},
              {"__assigner_check_divisor.", CAUSE_DIVISOR, false},
              {"__assigner_check_assumption.", CAUSE_ASSUMPTION, false},
              {"__assigner_check_reached.", CAUSE_REACHED, false},
              {"llvm.assume", CAUSE_ASSUMPTION, false},
              {"llvm.trap", CAUSE_TRAP, true},
              {"llvm.debugtrap", CAUSE_TRAP, true},
              {"llvm.ubsantrap", CAUSE_TRAP, true}};

static const char *const STAND_INS[][2] = {{"__assigner_check_offset.i64", "check_offset"},
                                           {"__assigner_hint", "hint"},
                                           {"__assigner_assert_fail", "panic"},
                                           {"__assigner_panic", "panic"},
                                           {"abort", "abort"},
                                           {"exit", "exit"},
                                           {"_Exit", "exit"},
                                           {"quick_exit", "exit"},
                                           {"fwrite", "fwrite"},
                                           {"getenv", "getenv"},
                                           {"setlocale", "setlocale"},
                                           {"localeconv", "localeconv"},
                                           {"qsort", "qsort"},
                                           {"bsearch", "bsearch"}};

// src/runner/heap.c has these under the same names.
static const char *const ALLOCATORS[] = {"malloc",       "calloc",        "realloc",
                                         "reallocarray", "aligned_alloc", "posix_memalign",
                                         "strdup",       "strndup"};

typedef struct {
    Loader *loader;
    LLVMValueRef site;  // the global that tells the runner which line of the user's is running
    PointerMap strings; // from text to its global
} Checker;

static LLVMValueRef constant(const Loader *loader, LLVMValueRef value) {
    LLVMValueRef global = LLVMAddGlobal(loader->module, LLVMTypeOf(value), "");
    LLVMSetInitializer(global, value);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    return global;
}

static LLVMValueRef string(Checker *checker, const char *text) {
    Loader *loader = checker->loader;
    LLVMValueRef global = map_get(&checker->strings, text);
    if (!global) {
        global =
            constant(loader, LLVMConstStringInContext2(loader->context, text, strlen(text), false));
        map_set(loader, &checker->strings, text, global);
    }
    return global;
}

// A failure inside a library is then blamed on the user's latest call.
static void note_site(Checker *checker, LLVMValueRef instruction) {
    Loader *loader = checker->loader;
    Place place = instruction_place(loader, instruction, NOWHERE);
    if (place.file && !ir_is_library(place.file)) {
        LLVMTypeRef number = LLVMInt32TypeInContext(loader->context);
        LLVMValueRef members[] = {string(checker, place.file),
                                  LLVMConstInt(number, place.line, false),
                                  LLVMConstInt(number, place.column, false)};
        LLVMValueRef site =
            LLVMConstStructInContext(loader->context, members, COUNT_OF(members), false);
        LLVMBuildStore(loader->builder, constant(loader, site), checker->site);
    }
}

static LLVMValueRef truth(const Loader *loader, bool value) {
    return LLVMConstInt(LLVMInt1TypeInContext(loader->context), value, false);
}

static void require(Checker *checker, LLVMValueRef holds, const char *cause) {
    Loader *loader = checker->loader;
    LLVMValueRef arguments[] = {
        LLVMBuildZExt(loader->builder, holds, LLVMInt32TypeInContext(loader->context), ""),
        string(checker, cause)};
    build_named_call(loader, "__assigner_native_require", LLVMVoidTypeInContext(loader->context),
                     arguments, COUNT_OF(arguments));
}

static LLVMValueRef test_lane(const Loader *loader, LLVMValueRef lane, LLVMValueRef limit) {
    LLVMBuilderRef builder = loader->builder;
    if (!limit) {
        return LLVMBuildIsNotNull(builder, lane, "");
    }
    LLVMTypeRef wider = LLVMTypeOf(LLVMGetIntTypeWidth(LLVMTypeOf(lane)) > 64 ? lane : limit);
    return LLVMBuildICmp(builder, LLVMIntULT, LLVMBuildZExtOrBitCast(builder, lane, wider, ""),
                         LLVMBuildZExtOrBitCast(builder, limit, wider, ""), "");
}

// Whether every lane is below the limit or, without one, is not zero.
static LLVMValueRef test(const Loader *loader, LLVMValueRef value, LLVMValueRef limit) {
    if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMVectorTypeKind) {
        return test_lane(loader, value, limit);
    }
    LLVMValueRef all = truth(loader, true);
    for (unsigned i = 0; i < LLVMGetVectorSize(LLVMTypeOf(value)); i++) {
        LLVMValueRef index = LLVMConstInt(LLVMInt32TypeInContext(loader->context), i, false);
        LLVMValueRef lane = LLVMBuildExtractElement(loader->builder, value, index, "");
        all = LLVMBuildAnd(loader->builder, all, test_lane(loader, lane, limit), "");
    }
    return all;
}

static void replace_check(Checker *checker, LLVMValueRef call, const char *cause, bool fails) {
    const Loader *loader = checker->loader;
    LLVMValueRef value = fails ? truth(loader, false) : LLVMGetOperand(call, 0);
    bool has_limit = LLVMGetTypeKind(LLVMTypeOf(call)) != LLVMVoidTypeKind;
    require(checker, test(loader, value, has_limit ? LLVMGetOperand(call, 1) : NULL), cause);
    if (has_limit) {
        LLVMReplaceAllUsesWith(call, value);
    }
    LLVMInstructionEraseFromParent(call);
}

static void check_call(Checker *checker, LLVMValueRef call) {
    const char *name = callee_name(call);
    if (has_prefix(name, "__assigner_scope_")) {
        LLVMInstructionEraseFromParent(call);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++) {
        if (has_prefix(name, CHECKS[i].callee)) {
            note_site(checker, call);
            replace_check(checker, call, CHECKS[i].cause, CHECKS[i].always_fails);
            return;
        }
    }
    if (!has_prefix(name, "llvm.")) {
        note_site(checker, call);
    }
}

// The lowest number is the only one but 0 that is its own negative.
static LLVMValueRef overflows(LLVMBuilderRef builder, LLVMValueRef a, LLVMValueRef b) {
    LLVMValueRef is_lowest = LLVMBuildAnd(
        builder, LLVMBuildICmp(builder, LLVMIntEQ, a, LLVMBuildNeg(builder, a, ""), ""),
        LLVMBuildIsNotNull(builder, a, ""), "");
    return LLVMBuildAnd(builder, is_lowest,
                        LLVMBuildICmp(builder, LLVMIntEQ, b, LLVMConstAllOnes(LLVMTypeOf(b)), ""),
                        "");
}

static void check_division(Checker *checker, LLVMValueRef division, bool is_signed) {
    const Loader *loader = checker->loader;
    LLVMValueRef divisor = LLVMGetOperand(division, 1);
    if (LLVMIsAConstantInt(divisor) && !LLVMIsNull(divisor) &&
        divisor != LLVMConstAllOnes(LLVMTypeOf(divisor))) {
        return;
    }
    note_site(checker, division);
    require(checker, test(loader, divisor, NULL), CAUSE_DIVISOR);
    if (is_signed) {
        LLVMValueRef fails = overflows(loader->builder, LLVMGetOperand(division, 0), divisor);
        require(checker, test(loader, LLVMBuildNot(loader->builder, fails, ""), NULL),
                CAUSE_QUOTIENT);
    }
}

static void check_instruction(Checker *checker, LLVMValueRef instruction) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    lower_position_at(checker->loader, instruction);
    // So that cpuid chooses the code that the circuit has.
    LLVMValueRef before = LLVMGetPreviousInstruction(instruction);
    LLVMValueRef lowered = lower_assembly(checker->loader, instruction);
    if (lowered) {
        lower_replace(checker->loader, before, instruction, lowered);
    } else if (opcode == LLVMCall || opcode == LLVMInvoke) {
        check_call(checker, instruction);
    } else if (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem ||
               opcode == LLVMSRem) {
        check_division(checker, instruction, opcode == LLVMSDiv || opcode == LLVMSRem);
    } else if (opcode == LLVMUnreachable) {
        note_site(checker, instruction);
        require(checker, truth(checker->loader, false), CAUSE_UNREACHABLE);
    }
}

// A hint without a size takes the rest of its allocation, which nothing knows here. So it stays a
// plain call.
static void use_stand_in(Loader *loader, const char *original, const char *name) {
    enum { HINT_PARAMETERS = 4 };
    LLVMValueRef function = LLVMGetNamedFunction(loader->module, original);
    if (function && LLVMIsDeclaration(function) &&
        (strcmp(name, "hint") != 0 || LLVMCountParams(function) == HINT_PARAMETERS)) {
        const char *symbol = keep_format(loader, "__assigner_native_%s", name);
        LLVMReplaceAllUsesWith(
            function, declare_function(loader->module, symbol, LLVMGlobalGetValueType(function)));
    }
}

// The other forms call the simplest. If that is the program's own, its memory stays as it gives it.
static void use_stand_ins_for_new(Loader *loader, const char *alignment) {
    enum { FORMS = 4 };
    for (int form = 0; form < FORMS; form++) {
        const char *name = keep_format(loader, "_Zn%cm%s%s", form % 2 ? 'a' : 'w', alignment,
                                       form / 2 ? "RKSt9nothrow_t" : "");
        LLVMValueRef function = LLVMGetNamedFunction(loader->module, name);
        if (!form && function && !LLVMIsDeclaration(function)) {
            return;
        }
        use_stand_in(loader, name, name);
    }
}

void native_add_checks(Loader *loader) {
    LLVMTypeRef pointer = LLVMPointerTypeInContext(loader->context, 0);
    Checker checker = {.loader = loader,
                       .site = LLVMAddGlobal(loader->module, pointer, "__assigner_native_site")};
    EACH_FUNCTION(function, loader->module) {
        EACH_INSTRUCTION(instruction, function) {
            check_instruction(&checker, instruction);
        }
    }
    for (size_t i = 0; i < COUNT_OF(STAND_INS); i++) {
        use_stand_in(loader, STAND_INS[i][0], STAND_INS[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(ALLOCATORS); i++) {
        use_stand_in(loader, ALLOCATORS[i], ALLOCATORS[i]);
    }
    use_stand_ins_for_new(loader, "");
    use_stand_ins_for_new(loader, "St11align_val_t");
    map_free(&checker.strings);
}
