// A local variable starts as zero each time that its block is entered, and is gone once the block
// is left.
#include <llvm-c/Target.h>

#include "front/llvm/debug_info.h"
#include "front/llvm/harden.h"

typedef struct {
    const Hardener *hardener;
    LLVMValueRef slot;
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

static bool has_lifetime(LLVMValueRef slot) {
    EACH_USE(use, slot) {
        if (has_prefix(callee_name(LLVMGetUser(use)), "llvm.lifetime.start")) {
            return true;
        }
    }
    return false;
}

// LLVM's own markers would let the optimiser assume what we check.
static void replace_markers(const Local *local) {
    Instructions markers = {0};
    EACH_USE(use, local->slot) {
        if (has_prefix(callee_name(LLVMGetUser(use)), "llvm.lifetime.")) {
            loader_require(local->hardener->loader, VEC_PUSH(&markers, LLVMGetUser(use)));
        }
    }
    for (size_t i = 0; i < markers.count; i++) {
        if (has_prefix(callee_name(markers.items[i]), "llvm.lifetime.start")) {
            start_before(local, markers.items[i]);
        } else {
            end_before(local, markers.items[i]);
        }
        LLVMInstructionEraseFromParent(markers.items[i]);
    }
    VEC_FREE(&markers);
}

// Clang's own slots have names such as "agg.tmp", to which inlining appends ".i". An inlined
// function may declare its parameter in one.
static bool is_temporary(LLVMValueRef slot) {
    const char *rest = value_name(slot) + strcspn(value_name(slot), ".");
    return rest[strspn(rest, SLOT_SUFFIX)] != '\0';
}

// Whether the slot may hold a value before its declaration, as a parameter's does.
static bool is_set_early(LLVMValueRef slot, LLVMValueRef declaration) {
    for (LLVMValueRef at = declaration; at && (at = LLVMGetPreviousInstruction(at));) {
        if (uses(at, slot)) {
            return true;
        }
    }
    return false;
}

// What the interpreter does for each call, which the optimiser must not undo by inlining it.
static void span_function(const Local *local) {
    LLVMValueRef at = local->slot;
    while (LLVMIsAAllocaInst(at)) {
        at = LLVMGetNextInstruction(at);
    }
    start_before(local, at);
    EACH_BLOCK(block, local->hardener->function) {
        LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
        LLVMValueRef call = LLVMIsACallInst(LLVMGetPreviousInstruction(last));
        if (LLVMIsAReturnInst(last)) {
            end_before(local,
                       call && LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail ? call : last);
        }
    }
}

static uint64_t element_size(LLVMModuleRef module, LLVMValueRef slot) {
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(module), LLVMGetAllocatedType(slot));
}

void clear_slot(const Loader *loader, LLVMModuleRef module, LLVMValueRef slot) {
    LLVMBuilderRef builder = loader->builder;
    LLVMTypeRef word = LLVMInt64TypeInContext(loader->context);
    LLVMValueRef size = LLVMConstInt(word, element_size(module, slot), false);
    LLVMValueRef count = LLVMBuildIntCast2(builder, LLVMGetOperand(slot, 0), word, false, "");
    LLVMBuildMemSet(builder, slot, LLVMConstNull(LLVMInt8TypeInContext(loader->context)),
                    LLVMBuildMul(builder, count, size, ""), 1);
}

static bool is_plain(LLVMValueRef slot) {
    return LLVMGetTypeKind(LLVMGetAllocatedType(slot)) != LLVMScalableVectorTypeKind &&
           !LLVMGetPointerAddressSpace(LLVMTypeOf(slot));
}

// The interpreter makes such a one anew each time.
static bool is_dynamic(const Hardener *hardener, LLVMValueRef slot) {
    LLVMValueRef count = LLVMIsAConstantInt(LLVMGetOperand(slot, 0));
    return !count || LLVMGetIntTypeWidth(LLVMTypeOf(count)) > 64 ||
           LLVMConstIntGetZExtValue(count) != 1 ||
           LLVMGetInstructionParent(slot) != LLVMGetEntryBasicBlock(hardener->function);
}

static void harden_local(const Hardener *hardener, LLVMValueRef slot, LLVMValueRef declaration) {
    if (is_dynamic(hardener, slot)) {
        if (hardener->will_be_optimised) {
            lower_position_at(hardener->loader, LLVMGetNextInstruction(slot));
            clear_slot(hardener->loader, hardener->module, slot);
        }
        return;
    }
    Local local = {hardener, slot, element_size(hardener->module, slot), local_escapes(slot)};
    if (has_lifetime(slot)) {
        replace_markers(&local);
        return;
    }
    if (hardener->will_be_optimised) {
        span_function(&local);
    }
    // Clang marks no lifetime at -O0, nor where a jump can pass the declaration. Debug information
    // still shows where that is.
    if (declaration && hardener->is_literal && !is_set_early(slot, declaration) &&
        LLVMGetInstructionParent(declaration) != LLVMGetEntryBasicBlock(hardener->function)) {
        local.escapes = false;
        start_before(&local, declaration);
    }
}

// An idle instruction keeps a place while others come and go.
static LLVMValueRef add_pin(const Hardener *hardener, Instructions *pins) {
    LLVMValueRef pin = LLVMBuildFreeze(hardener->loader->builder, harden_word(hardener, 0), "");
    loader_require(hardener->loader, VEC_PUSH(pins, pin));
    return pin;
}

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
            map_set(loader, declarations, record.slot, add_pin(hardener, pins));
        }
    }
    VEC_FREE(&records);
}

static Entrances pin_entrances(const Hardener *hardener, const Instructions *slots,
                               const PointerMap *declarations, Instructions *pins) {
    Instructions unmarked = {0};
    for (size_t i = 0; hardener->is_literal && !hardener->source->crates && i < slots->count; i++) {
        LLVMValueRef slot = slots->items[i];
        LLVMValueRef declaration = map_get(declarations, slot);
        if (!is_dynamic(hardener, slot) && !has_lifetime(slot) && !is_temporary(slot) &&
            !is_set_early(slot, declaration)) {
            loader_require(hardener->loader, VEC_PUSH(&unmarked, slot));
        }
    }
    Entrances entrances = find_entrances(hardener, &unmarked, declarations);
    for (size_t i = 0; i < entrances.count; i++) {
        LLVMValueRef at = entrances.items[i].before;
        LLVMValueRef before = LLVMGetPreviousInstruction(at);
        lower_position_at(hardener->loader, at);
        entrances.items[i].before = add_pin(hardener, pins);
        harden_share_origin(hardener, before, at);
    }
    VEC_FREE(&unmarked);
    return entrances;
}

void harden_locals(const Hardener *hardener) {
    Instructions slots = {0};
    Instructions pins = {0};
    PointerMap declarations = {0};
    EACH_INSTRUCTION(instruction, hardener->function) {
        loader_require(hardener->loader, !LLVMIsAAllocaInst(instruction) ||
                                             !is_plain(instruction) ||
                                             VEC_PUSH(&slots, instruction));
    }
    pin_declarations(hardener, &declarations, &pins);
    Entrances entrances = pin_entrances(hardener, &slots, &declarations, &pins);
    for (size_t i = 0; i < slots.count; i++) {
        harden_local(hardener, slots.items[i], map_get(&declarations, slots.items[i]));
    }
    for (size_t i = 0; i < entrances.count; i++) {
        LLVMValueRef slot = entrances.items[i].slot;
        start_before(&(Local){hardener, slot, element_size(hardener->module, slot), false},
                     entrances.items[i].before);
    }
    for (size_t i = 0; i < pins.count; i++) {
        LLVMInstructionEraseFromParent(pins.items[i]);
    }
    VEC_FREE(&slots);
    VEC_FREE(&entrances);
    VEC_FREE(&pins);
    map_free(&declarations);
}
