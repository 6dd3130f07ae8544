// The inline assembly that portable code has too: barriers for the optimiser, and cpuid. A
// circuit's processor has no features, so a library that asks takes its portable path.
#include <stdlib.h>

#include "front/llvm/passes.h"

#define BLANKS " \t\r\n;"

// Around cpuid, code saves and restores rbx.
static bool only_asks_cpuid(const char *text) {
    static const char *const SAVES[] = {"mov", "xchg", "push", "pop"};
    bool asks = false;
    for (text += strspn(text, BLANKS); *text; text += strspn(text, BLANKS)) {
        size_t length = strcspn(text, "\n;");
        bool is_question = has_prefix(text, "cpuid");
        bool saves = false;
        for (size_t i = 0; i < COUNT_OF(SAVES); i++) {
            saves |= has_prefix(text, SAVES[i]) && memmem(text, length, "bx", strlen("bx"));
        }
        if (!is_question && !saves) {
            return false;
        }
        asks |= is_question;
        text += length;
    }
    return asks;
}

// The argument that shares a register with the output, or NULL.
static LLVMValueRef tied_input(LLVMValueRef call, const char *constraints, unsigned output) {
    unsigned position = 0; // among all outputs
    unsigned wanted = UINT32_MAX;
    unsigned argument = 0;
    for (const char *at = constraints; *at; at += strcspn(at, ","), at += *at == ',') {
        bool is_returned = at[0] == '=' && at[1] != '*';
        wanted = is_returned && output-- == 0 ? position : wanted;
        position++;
        if (*at >= '0' && *at <= '9' && strtoul(at, NULL, 10) == wanted) {
            return LLVMGetOperand(call, argument);
        }
        argument += !is_returned && *at != '~';
    }
    return NULL;
}

static LLVMValueRef pass_through(const Loader *loader, LLVMValueRef call, const char *constraints) {
    LLVMTypeRef type = LLVMTypeOf(call);
    bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    LLVMValueRef result = LLVMConstNull(type);
    for (unsigned i = 0; i < (is_struct ? LLVMCountStructElementTypes(type) : 1); i++) {
        LLVMValueRef input = tied_input(call, constraints, i);
        if (!input || LLVMTypeOf(input) != (is_struct ? LLVMStructGetTypeAtIndex(type, i) : type)) {
            return NULL;
        }
        result = is_struct ? LLVMBuildInsertValue(loader->builder, result, input, i, "") : input;
    }
    return result;
}

LLVMValueRef lower_assembly(Loader *loader, LLVMValueRef instruction) {
    LLVMValueRef assembly =
        LLVMIsACallInst(instruction) ? LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) : NULL;
    if (!assembly) {
        return NULL;
    }
    size_t length = 0;
    const char *text = LLVMGetInlineAsmAsmString(assembly, &length);
    text = keep_text(loader, text, length);
    const char *constraints = LLVMGetInlineAsmConstraintString(assembly, &length);
    constraints = keep_text(loader, constraints, length);
    bool is_empty = !text[strspn(text, BLANKS)];
    if (LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVoidTypeKind) {
        return is_empty ? LLVMBuildFence(loader->builder, LLVMAtomicOrderingSequentiallyConsistent,
                                         true, "")
                        : NULL;
    }
    if (is_empty) {
        return pass_through(loader, instruction, constraints);
    }
    return only_asks_cpuid(text) && !strchr(constraints, '*')
               ? LLVMConstNull(LLVMTypeOf(instruction))
               : NULL;
}
