#include "kernels/emit/adx.h"

#include <stdio.h>
#include <string.h>

#include "kernels/emit/words.h"

// The operands are the sum's words, the two halves of a product, and then the inputs: the row's
// words, the factor in rdx, and those words of the sum that are not known to be zero.
enum { MAX_OPERANDS = 2 * ADX_MAX_SUM_WORDS + 2 };

typedef struct {
    char text[2048];
    size_t size;
} Listing;

#define APPEND(listing, ...)                                                                       \
    ((listing)->size += (size_t)snprintf((listing)->text + (listing)->size,                        \
                                         sizeof(listing)->text - (listing)->size, __VA_ARGS__))

// The low halves travel with the carry flag, and the high halves with the overflow flag.
static void write_code(Listing *code, const Value *sum, unsigned length, unsigned count) {
    unsigned low = length;
    unsigned high = length + 1;
    unsigned row = length + 2;
    // Each of these clears both flags.
    for (unsigned i = 0; i < length; i++) {
        if (!sum[i]) {
            APPEND(code, "xorl ${%u:k}, ${%u:k}\n\t", i, i);
        }
    }
    if (!code->size) {
        APPEND(code, "xorl ${%u:k}, ${%u:k}\n\t", low, low);
    }
    for (unsigned i = 0; i < count; i++) {
        APPEND(code, "mulxq $%u, $%u, $%u\n\t", row + i, low, high);
        APPEND(code, "adcxq $%u, $%u\n\tadoxq $%u, $%u\n\t", low, i, high, i + 1);
    }
    if (count + 1 < length) {
        APPEND(code, "movl $$0, ${%u:k}\n\t", low);
    }
    for (unsigned i = count; i + 1 < length; i++) {
        APPEND(code, "adcxq $%u, $%u\n\tadoxq $%u, $%u\n\t", low, i, low, i + 1);
    }
    APPEND(code, "adcq $$0, $%u", length - 1);
}

static void write_constraints(Listing *constraints, const Value *sum, unsigned length,
                              unsigned count) {
    for (unsigned i = 0; i < length + 2; i++) {
        APPEND(constraints, "=&r,");
    }
    for (unsigned i = 0; i < count; i++) {
        APPEND(constraints, "*m,");
    }
    APPEND(constraints, "{dx},");
    for (unsigned i = 0; i < length; i++) {
        if (sum[i]) {
            APPEND(constraints, "%u,", i);
        }
    }
    APPEND(constraints, "~{flags}");
}

static Value call_assembly(Emitter *e, const Listing *code, const Listing *constraints,
                           unsigned result_count, Value *inputs, unsigned input_count) {
    LLVMTypeRef types[MAX_OPERANDS];
    for (unsigned i = 0; i < result_count; i++) {
        types[i] = e->word;
    }
    LLVMTypeRef results = LLVMStructTypeInContext(e->context, types, result_count, false);
    for (unsigned i = 0; i < input_count; i++) {
        types[i] = LLVMTypeOf(inputs[i]);
    }
    LLVMTypeRef type = LLVMFunctionType(results, types, input_count, false);
    // As a side effect it keeps its place among the loads, which spares registers.
    Value assembly =
        LLVMGetInlineAsm(type, code->text, code->size, constraints->text, constraints->size, true,
                         false, LLVMInlineAsmDialectATT, false);
    return LLVMBuildCall2(e->builder, type, assembly, inputs, input_count, "");
}

void adx_add_row(Emitter *e, Value *sum, unsigned length, Value address, unsigned count,
                 Value factor) {
    Listing code = {0};
    Listing constraints = {0};
    write_code(&code, sum, length, count);
    write_constraints(&constraints, sum, length, count);
    Value inputs[MAX_OPERANDS];
    unsigned input_count = 0;
    for (unsigned i = 0; i < count; i++) {
        inputs[input_count++] = word_address(e, address, i);
    }
    inputs[input_count++] = factor;
    for (unsigned i = 0; i < length; i++) {
        if (sum[i]) {
            inputs[input_count++] = sum[i];
        }
    }
    Value call = call_assembly(e, &code, &constraints, length + 2, inputs, input_count);
    unsigned kind = LLVMGetEnumAttributeKindForName("elementtype", strlen("elementtype"));
    for (unsigned i = 0; i < count; i++) {
        LLVMAddCallSiteAttribute(call, i + 1, LLVMCreateTypeAttribute(e->context, kind, e->word));
    }
    for (unsigned i = 0; i < length; i++) {
        sum[i] = LLVMBuildExtractValue(e->builder, call, i, "");
    }
}
