// A local variable starts as zero each time that its block is entered, and is gone once the block
// is left.
#include <llvm-c/Target.h>

#include "front/llvm/debug_info.h"
#include "front/llvm/harden.h"

typedef VEC(LLVMValueRef) Instructions;

typedef struct {
    const Hardener *hardener;
    LLVMValueRef slot;
    LLVMValueRef declaration;       // stands for its #dbg_declare, or is NULL
    const PointerMap *declarations; // the same, by slot, for the whole function
    uint64_t size;
    bool escapes;
} Local;

static bool escapes_within(LLVMValueRef pointer, unsigned depth) {
    enum { LONGEST_CHAIN = 16 };
    EACH_USE(use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        const char *callee = callee_name(user);
        bool is_safe = LLVMIsALoadInst(user) || LLVMIsAMemIntrinsic(user) ||
                       (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != pointer) ||
                       has_prefix(callee, "llvm.lifetime.") || strcmp(callee, SCOPE_START) == 0 ||
                       strcmp(callee, SCOPE_END) == 0 ||
                       (LLVMIsAGetElementPtrInst(user) && depth < LONGEST_CHAIN &&
                        !escapes_within(user, depth + 1));
        if (!is_safe) {
            return true;
        }
    }
    return false;
}

bool local_escapes(LLVMValueRef pointer) {
    return escapes_within(pointer, 0);
}

static bool uses(LLVMValueRef instruction, LLVMValueRef slot) {
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++) {
        if (LLVMGetOperand(instruction, i) == slot) {
            return !has_prefix(callee_name(instruction), "llvm.lifetime.");
        }
    }
    return false;
}

// As by an initialiser. Optimised code may have its addresses ready, and read through those.
static bool is_overwritten(const Local *local, LLVMValueRef at) {
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(local->hardener->module);
    while (at && !uses(at, local->slot)) {
        at = LLVMGetNextInstruction(at);
    }
    if (!local->hardener->is_literal) {
        return false;
    }
    if (LLVMIsAStoreInst(at)) {
        return LLVMGetOperand(at, 1) == local->slot &&
               LLVMStoreSizeOfType(layout, LLVMTypeOf(LLVMGetOperand(at, 0))) == local->size;
    }
    return LLVMIsAMemIntrinsic(at) && LLVMGetOperand(at, 1) != local->slot &&
           LLVMIsAConstantInt(LLVMGetOperand(at, 2)) &&
           LLVMConstIntGetZExtValue(LLVMGetOperand(at, 2)) == local->size;
}

static void call_on_slot(const Local *local, const char *name) {
    LLVMValueRef slot = local->slot;
    harden_call(local->hardener, name, NULL, &slot, 1, TOUCHES_ARGUMENT);
}

// The interpreter's own start clears the variable too, and does nothing if it is still blank.
static void start_before(const Local *local, LLVMValueRef at) {
    const Hardener *hardener = local->hardener;
    LLVMValueRef before = LLVMGetPreviousInstruction(at);
    bool clears = !is_overwritten(local, at);
    lower_position_at(hardener->loader, at);
    if (local->escapes || (clears && !hardener->will_be_optimised)) {
        call_on_slot(local, SCOPE_START);
    }
    if (clears && hardener->will_be_optimised) {
        LLVMBuildMemSet(hardener->loader->builder, local->slot,
                        LLVMConstNull(LLVMInt8TypeInContext(hardener->loader->context)),
                        harden_word(hardener, local->size), LLVMGetAlignment(local->slot));
    }
    harden_share_origin(hardener, before, at);
}

static void end_before(const Local *local, LLVMValueRef at) {
    LLVMValueRef before = LLVMGetPreviousInstruction(at);
    if (local->escapes) {
        lower_position_at(local->hardener->loader, at);
        call_on_slot(local, SCOPE_END);
        harden_share_origin(local->hardener, before, at);
    }
}

// False if there are none. LLVM's own markers would let the optimiser assume what we check.
static bool replace_markers(const Local *local) {
    Instructions markers = {0};
    EACH_USE(use, local->slot) {
        if (has_prefix(callee_name(LLVMGetUser(use)), "llvm.lifetime.")) {
            loader_require(local->hardener->loader, VEC_PUSH(&markers, LLVMGetUser(use)));
        }
    }
    bool has_start = false;
    for (size_t i = 0; i < markers.count; i++) {
        has_start = has_start || has_prefix(callee_name(markers.items[i]), "llvm.lifetime.start");
    }
    for (size_t i = 0; has_start && i < markers.count; i++) {
        if (has_prefix(callee_name(markers.items[i]), "llvm.lifetime.start")) {
            start_before(local, markers.items[i]);
        } else {
            end_before(local, markers.items[i]);
        }
        LLVMInstructionEraseFromParent(markers.items[i]);
    }
    VEC_FREE(&markers);
    return has_start;
}

// Whether `inner` is a block inside `outer`.
static bool is_nested(Loader *loader, Node inner, Node outer) {
    enum { BLOCK_SCOPE = 1, DEEPEST = 1000 };
    for (unsigned depth = 0; inner && depth < DEEPEST; depth++) {
        if (LLVMGetMetadataKind(LLVMValueAsMetadata(inner)) != LLVMDILexicalBlockMetadataKind) {
            return false;
        }
        inner = node_operand(loader, inner, BLOCK_SCOPE);
        if (inner == outer) {
            return true;
        }
    }
    return false;
}

// NULL for code that is inlined or has no place.
static Node scope_of(const Loader *loader, LLVMValueRef instruction) {
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    return location && !LLVMDILocationGetInlinedAt(location)
               ? LLVMMetadataAsValue(loader->context, LLVMDILocationGetScope(location))
               : NULL;
}

static bool is_first_mention(const Local *local) {
    for (LLVMValueRef at = local->declaration; (at = LLVMGetPreviousInstruction(at));) {
        if (uses(at, local->slot)) {
            return false;
        }
    }
    return true;
}

// Clang leaves a block's destructors by a switch on a slot of its own, while the result is alive.
static bool is_written_switch(const Local *local, LLVMValueRef jump) {
    LLVMValueRef load = LLVMIsASwitchInst(jump) ? LLVMIsALoadInst(LLVMGetOperand(jump, 0)) : NULL;
    LLVMValueRef slot = load ? LLVMIsAAllocaInst(LLVMGetOperand(load, 0)) : NULL;
    return LLVMIsASwitchInst(jump) && (!slot || map_get(local->declarations, slot));
}

// Clang marks no lifetime at -O0, nor where a jump can pass the declaration. Debug information
// still shows where that is, and which `switch` enters its block.
static void start_at_declaration(const Local *local) {
    Loader *loader = local->hardener->loader;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(local->declaration);
    Node scope = scope_of(loader, local->declaration);
    if (block == LLVMGetEntryBasicBlock(local->hardener->function) || !is_first_mention(local)) {
        return;
    }
    start_before(local, local->declaration);
    for (block = LLVMGetFirstBasicBlock(local->hardener->function); block;
         block = LLVMGetNextBasicBlock(block)) {
        LLVMValueRef jump = LLVMGetBasicBlockTerminator(block);
        if (is_written_switch(local, jump) && scope_of(loader, jump) &&
            is_nested(loader, scope, scope_of(loader, jump))) {
            start_before(local, jump);
        }
    }
}

// What the interpreter does for each call, which the optimiser must not undo by inlining it.
static void span_function(const Local *local) {
    LLVMValueRef at = local->slot;
    while (LLVMIsAAllocaInst(at)) {
        at = LLVMGetNextInstruction(at);
    }
    start_before(local, at);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(local->hardener->function); block;
         block = LLVMGetNextBasicBlock(block)) {
        LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
        LLVMValueRef call = LLVMIsACallInst(LLVMGetPreviousInstruction(last));
        if (LLVMIsAReturnInst(last)) {
            end_before(local,
                       call && LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail ? call : last);
        }
    }
}

static void clear_dynamic(const Hardener *hardener, LLVMValueRef slot, uint64_t element_size) {
    LLVMBuilderRef builder = hardener->loader->builder;
    LLVMValueRef size = harden_word(hardener, element_size);
    lower_position_at(hardener->loader, LLVMGetNextInstruction(slot));
    LLVMValueRef count =
        LLVMBuildIntCast2(builder, LLVMGetOperand(slot, 0), LLVMTypeOf(size), false, "");
    LLVMBuildMemSet(builder, slot, LLVMConstNull(LLVMInt8TypeInContext(hardener->loader->context)),
                    LLVMBuildMul(builder, count, size, ""), 1);
}

static void harden_local(const Hardener *hardener, LLVMValueRef slot,
                         const PointerMap *declarations) {
    LLVMTypeRef type = LLVMGetAllocatedType(slot);
    LLVMValueRef count = LLVMIsAConstantInt(LLVMGetOperand(slot, 0));
    if (LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind ||
        LLVMGetPointerAddressSpace(LLVMTypeOf(slot))) {
        return;
    }
    uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(hardener->module), type);
    if (!count || LLVMGetIntTypeWidth(LLVMTypeOf(count)) > 64 ||
        LLVMConstIntGetZExtValue(count) != 1 ||
        LLVMGetInstructionParent(slot) != LLVMGetEntryBasicBlock(hardener->function)) {
        // The interpreter makes such a one anew each time.
        if (hardener->will_be_optimised) {
            clear_dynamic(hardener, slot, size);
        }
        return;
    }
    Local local = {hardener,     slot, map_get(declarations, slot),
                   declarations, size, local_escapes(slot)};
    if (replace_markers(&local)) {
        return;
    }
    if (hardener->will_be_optimised) {
        span_function(&local);
    }
    if (local.declaration && hardener->is_literal) {
        local.escapes = false;
        start_at_declaration(&local);
    }
}

// Records move as instructions come and go, so an idle instruction keeps each declaration's place.
static void pin_declarations(const Hardener *hardener, PointerMap *declarations,
                             Instructions *pins) {
    Loader *loader = hardener->loader;
    VEC(VariableRecord) records = {0};
    EACH_VARIABLE_RECORD(record, hardener->function) {
        loader_require(loader, !record.slot || VEC_PUSH(&records, record));
    }
    for (size_t i = 0; i < records.count; i++) {
        VariableRecord record = records.items[i];
        if (!map_get(declarations, record.slot)) {
            LLVMPositionBuilderBefore(loader->builder, record.before);
            LLVMSetCurrentDebugLocation2(loader->builder, LLVMDbgRecordGetDebugLoc(record.record));
            LLVMValueRef pin = LLVMBuildFreeze(loader->builder, harden_word(hardener, 0), "");
            map_set(loader, declarations, record.slot, pin);
            loader_require(loader, VEC_PUSH(pins, pin));
        }
    }
    VEC_FREE(&records);
}

void harden_locals(const Hardener *hardener) {
    Instructions slots = {0};
    Instructions pins = {0};
    PointerMap declarations = {0};
    EACH_INSTRUCTION(instruction, hardener->function) {
        loader_require(hardener->loader,
                       !LLVMIsAAllocaInst(instruction) || VEC_PUSH(&slots, instruction));
    }
    pin_declarations(hardener, &declarations, &pins);
    for (size_t i = 0; i < slots.count; i++) {
        harden_local(hardener, slots.items[i], &declarations);
    }
    for (size_t i = 0; i < pins.count; i++) {
        LLVMInstructionEraseFromParent(pins.items[i]);
    }
    VEC_FREE(&slots);
    VEC_FREE(&pins);
    map_free(&declarations);
}
