// Conveniences over LLVM's C API.
#ifndef ASSIGNER_FRONT_LLVM_VALUES_H
#define ASSIGNER_FRONT_LLVM_VALUES_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <string.h>

#define EACH_FUNCTION(function, module)                                                            \
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;                           \
         function = LLVMGetNextFunction(function))

#define EACH_GLOBAL(global, module)                                                                \
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global;                                 \
         global = LLVMGetNextGlobal(global))

#define EACH_ALIAS(alias, module)                                                                  \
    for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(module); alias;                              \
         alias = LLVMGetNextGlobalAlias(alias))

#define EACH_BLOCK(block, function)                                                                \
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;                        \
         block = LLVMGetNextBasicBlock(block))

#define EACH_USE(use, value)                                                                       \
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))

// The body may erase the instruction, or insert others before it.
#define EACH_INSTRUCTION(instruction, function)                                                    \
    for (LLVMValueRef instruction = first_instruction(function), following = NULL;                 \
         instruction && (following = next_instruction(instruction), true);                         \
         instruction = following)

LLVMValueRef first_instruction(LLVMValueRef function);
LLVMValueRef next_instruction(LLVMValueRef instruction);

static inline bool has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// "" if it has none.
const char *value_name(LLVMValueRef value);

// "" unless the value is a direct call.
const char *callee_name(LLVMValueRef value);

// 0 unless the type is a vector.
static inline unsigned lane_count(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 0;
}

// A vector's element, or else the type itself.
static inline LLVMTypeRef lane_of(LLVMTypeRef type) {
    return lane_count(type) ? LLVMGetElementType(type) : type;
}

// The function of this name, which is declared if the module has none.
LLVMValueRef declare_function(LLVMModuleRef module, const char *name, LLVMTypeRef type);

// Calls an intrinsic that is overloaded on the type of its first argument.
LLVMValueRef build_intrinsic_call(LLVMBuilderRef builder, const char *name, LLVMValueRef *arguments,
                                  unsigned count);

bool is_in_section(LLVMValueRef global, const char *section);

// Attributes of a function; `index` is as in LLVM, where parameter i is i + 1.
#define WHOLE_FUNCTION ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)
static inline unsigned attribute_kind(const char *name) {
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

LLVMAttributeRef builtin_attribute(LLVMValueRef function, unsigned index, const char *name);
void attribute_add(LLVMValueRef function, unsigned index, const char *name, uint64_t value);
LLVMTypeRef type_attribute(LLVMValueRef function, unsigned index, const char *name); // or NULL

// String attributes. Getting gives the value, or NULL if the attribute is absent.
const char *tag_get(LLVMValueRef function, unsigned index, const char *tag);
void tag_set(LLVMValueRef function, unsigned index, const char *tag, const char *value);
void tag_remove(LLVMValueRef function, unsigned index, const char *tag);

#endif
