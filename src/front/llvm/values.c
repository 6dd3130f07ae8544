#include "front/llvm/values.h"

LLVMValueRef first_instruction(LLVMValueRef function) {
    LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function);
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef next_instruction(LLVMValueRef instruction) {
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    if (next) {
        return next;
    }
    LLVMBasicBlockRef block = LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

const char *value_name(LLVMValueRef value) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

const char *callee_name(LLVMValueRef value) {
    LLVMValueRef callee = LLVMIsACallInst(value) ? LLVMGetCalledValue(value) : NULL;
    return LLVMIsAFunction(callee) ? value_name(callee) : "";
}

LLVMValueRef declare_function(LLVMModuleRef module, const char *name, LLVMTypeRef type) {
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    return function ? function : LLVMAddFunction(module, name, type);
}

LLVMValueRef build_intrinsic_call(LLVMBuilderRef builder, const char *name, LLVMValueRef *arguments,
                                  unsigned count) {
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
    LLVMTypeRef type = LLVMTypeOf(arguments[0]);
    LLVMValueRef function =
        LLVMGetIntrinsicDeclaration(module, LLVMLookupIntrinsicID(name, strlen(name)), &type, 1);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments, count,
                          "");
}

bool is_in_section(LLVMValueRef global, const char *section) {
    const char *name = LLVMGetSection(global);
    return name && strcmp(name, section) == 0;
}

LLVMAttributeRef builtin_attribute(LLVMValueRef function, unsigned index, const char *name) {
    return LLVMGetEnumAttributeAtIndex(function, index, attribute_kind(name));
}

void attribute_add(LLVMValueRef function, unsigned index, const char *name, uint64_t value) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMAddAttributeAtIndex(function, index,
                            LLVMCreateEnumAttribute(context, attribute_kind(name), value));
}

LLVMTypeRef type_attribute(LLVMValueRef function, unsigned index, const char *name) {
    LLVMAttributeRef attribute = builtin_attribute(function, index, name);
    return attribute ? LLVMGetTypeAttributeValue(attribute) : NULL;
}

const char *tag_get(LLVMValueRef function, unsigned index, const char *tag) {
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, index, tag, (unsigned)strlen(tag));
    if (!attribute) {
        return NULL;
    }
    unsigned length = 0;
    const char *value = LLVMGetStringAttributeValue(attribute, &length);
    return length ? value : "";
}

void tag_set(LLVMValueRef function, unsigned index, const char *tag, const char *value) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMAddAttributeAtIndex(function, index,
                            LLVMCreateStringAttribute(context, tag, (unsigned)strlen(tag), value,
                                                      (unsigned)strlen(value)));
}

void tag_remove(LLVMValueRef function, unsigned index, const char *tag) {
    LLVMRemoveStringAttributeAtIndex(function, index, tag, (unsigned)strlen(tag));
}
