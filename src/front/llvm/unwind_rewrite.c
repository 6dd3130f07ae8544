// Writes each variant as a copy of the blocks that it can reach. See unwind.h.
//
// A variant returns {result, kind, pointer}, less the members that it has no use for. The pointer
// is the exception, or for a jump the mailbox of unwind_jumps.c.
#include <llvm-c/DebugInfo.h>

#include "front/llvm/conversion.h"
#include "front/llvm/origins.h"
#include "front/llvm/unwind_copier.h"

enum { EXCEPTION_ALIGNMENT = 16 };

static bool is_void(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVoidTypeKind;
}

static bool is_single(Kinds kinds) {
    return !(kinds & (kinds - 1));
}

static unsigned first_kind(Kinds kinds) {
    EACH_KIND(kind, kinds) {
        return kind;
    }
    return 0;
}

static LLVMTypeRef result_type(LLVMValueRef function) {
    return LLVMGetReturnType(LLVMGlobalGetValueType(function));
}

static LLVMValueRef build_equal(const Copier *copier, LLVMValueRef a, LLVMValueRef b) {
    return LLVMBuildICmp(copier->builder, LLVMIntEQ, a, b, "");
}

// Values and blocks

static void define(Copier *copier, LLVMValueRef old, LLVMValueRef value) {
    map_set(copier->loader, &copier->values, old, value);
    LLVMValueRef slot = map_get(&copier->slots, old);
    if (slot) {
        LLVMBuildStore(copier->builder, value, slot);
    }
}

static Block *block_of(Copier *copier, LLVMBasicBlockRef old) {
    Block *block = map_get(&copier->block_of, old);
    if (!block) {
        block = SCRATCH(copier->loader, Block, 1);
        *block = (Block){.old = old, .copy = new_block(copier), .depth = copier->depth};
        map_set(copier->loader, &copier->block_of, old, block);
        loader_require(copier->loader, VEC_PUSH(&copier->blocks, block));
    }
    return block;
}

// The copy of a block, to which the builder's block is about to branch.
static LLVMBasicBlockRef edge_to(Copier *copier, LLVMBasicBlockRef old, LLVMValueRef landing) {
    Block *block = block_of(copier, old);
    Edge edge = {LLVMGetInstructionParent(copier->at), LLVMGetInsertBlock(copier->builder),
                 landing};
    loader_require(copier->loader, VEC_PUSH(&block->edges, edge));
    return block->copy;
}

static bool is_merge(LLVMValueRef instruction) {
    return LLVMIsAPHINode(instruction) || LLVMIsALandingPadInst(instruction);
}

static void fill_phis(Copier *copier, const Block *block) {
    for (LLVMValueRef old = LLVMGetFirstInstruction(block->old); is_merge(old);
         old = LLVMGetNextInstruction(old)) {
        for (size_t i = 0; i < block->edges.count; i++) {
            Edge edge = block->edges.items[i];
            LLVMValueRef value = edge.landing;
            if (LLVMIsAPHINode(old)) {
                unsigned index = 0;
                while (LLVMGetIncomingBlock(old, index) != edge.old_from) {
                    index++;
                }
                lower_position_at(copier->loader, LLVMGetBasicBlockTerminator(edge.from));
                value = value_of(copier, LLVMGetIncomingValue(old, index));
            }
            LLVMAddIncoming(map_get(&copier->values, old), &value, &edge.from, 1);
        }
    }
}

// Returning

static bool returns_pointer(const Unwinder *unwinder, const Variant *variant) {
    return unwinder->keeps_objects || variant->caught & kind_bit(KIND_JUMP);
}

static unsigned kind_index(const Variant *variant) {
    return !is_void(result_type(variant->routine->function));
}

static LLVMTypeRef variant_type(const Unwinder *unwinder, const Variant *variant) {
    LLVMContextRef context = unwinder->loader->context;
    LLVMTypeRef old = LLVMGlobalGetValueType(variant->routine->function);
    LLVMTypeRef members[3] = {LLVMGetReturnType(old)};
    unsigned count = kind_index(variant);
    members[count++] = LLVMIntTypeInContext(context, is_single(variant->caught) ? 1 : 8);
    if (returns_pointer(unwinder, variant)) {
        members[count++] = LLVMPointerTypeInContext(context, 0);
    }
    LLVMTypeRef *parameters = SCRATCH(unwinder->loader, LLVMTypeRef, LLVMCountParamTypes(old));
    LLVMGetParamTypes(old, parameters);
    return LLVMFunctionType(LLVMStructTypeInContext(context, members, count, false), parameters,
                            LLVMCountParamTypes(old), LLVMIsFunctionVarArg(old));
}

void return_thrown(const Copier *copier, Thrown thrown) {
    const Variant *variant = copier->variant;
    if (!(variant->caught & thrown.possible)) {
        LLVMBuildUnreachable(copier->builder);
        return;
    }
    unsigned index = kind_index(variant);
    LLVMValueRef kind = is_single(variant->caught) ? integer(copier, 1, 1) : thrown.kind;
    LLVMValueRef result = LLVMConstNull(result_type(variant->function));
    result = LLVMBuildInsertValue(copier->builder, result, kind, index, "");
    if (returns_pointer(copier->unwinder, variant)) {
        result = LLVMBuildInsertValue(copier->builder, result, thrown.pointer, index + 1, "");
    }
    LLVMBuildRet(copier->builder, result);
}

static void copy_return(const Copier *copier) {
    LLVMValueRef result = LLVMConstNull(result_type(copier->variant->function));
    if (kind_index(copier->variant)) {
        result = LLVMBuildInsertValue(copier->builder, result, operand(copier, 0), 0, "");
    }
    LLVMBuildRet(copier->builder, result);
}

// A landingpad gives the exception and a selector: the number of the type in the clause that took
// it, or else its kind. Only the second sort is ever resumed.
static void copy_resume(const Copier *copier) {
    LLVMValueRef landing = operand(copier, 0);
    LLVMValueRef selector = LLVMBuildExtractValue(copier->builder, landing, 1, "");
    Thrown thrown = {.possible = ~kind_bit(KIND_JUMP)};
    thrown.kind = LLVMBuildTrunc(copier->builder, selector, integer_type(copier, 8), "");
    thrown.pointer = LLVMBuildExtractValue(copier->builder, landing, 0, "");
    return_thrown(copier, thrown);
}

static LLVMValueRef type_number(const Copier *copier, LLVMValueRef type) {
    LLVMValueRef number = map_get(copier->type_numbers, type);
    if (!number) {
        number = integer(copier, 32, KIND_LIMIT + copier->type_numbers->entries.count);
        map_set(copier->loader, copier->type_numbers, type, number);
    }
    return number;
}

// Unwinding

static void enter_pad(Copier *copier, LLVMValueRef pad, LLVMValueRef pointer,
                      LLVMValueRef selector) {
    LLVMValueRef landing = LLVMConstNull(LLVMTypeOf(pad));
    landing = LLVMBuildInsertValue(copier->builder, landing, pointer, 0, "");
    landing = LLVMBuildInsertValue(copier->builder, landing, selector, 1, "");
    LLVMBuildBr(copier->builder, edge_to(copier, LLVMGetInstructionParent(pad), landing));
}

// Goes on where the kind is one of `wanted`. Returns the block for the others, if there are any.
static LLVMBasicBlockRef build_if_among(const Copier *copier, Thrown *thrown, Kinds wanted) {
    thrown->possible &= ~wanted;
    if (!thrown->possible) {
        return NULL;
    }
    LLVMBasicBlockRef then = new_block(copier);
    LLVMBasicBlockRef otherwise = new_block(copier);
    LLVMValueRef choice = LLVMBuildSwitch(copier->builder, thrown->kind, otherwise, 1);
    EACH_KIND(kind, wanted) {
        LLVMAddCase(choice, integer(copier, 8, kind), then);
    }
    go_on_in(copier, then);
    return otherwise;
}

static void land(Copier *copier, LLVMValueRef pad, Thrown thrown) {
    const Unwinder *unwinder = copier->unwinder;
    EACH_KIND(kind, thrown.possible) {
        LLVMValueRef clause = clause_for(unwinder, pad, kind);
        if (!LLVMIsAGlobalValue(clause)) {
            continue;
        }
        Kinds alike = kind_bit(kind);
        EACH_KIND(other, unwinder->reads_objects ? 0 : thrown.possible) {
            alike |= clause_for(unwinder, pad, other) == clause ? kind_bit(other) : 0;
        }
        LLVMBasicBlockRef others = build_if_among(copier, &thrown, alike);
        Match match;
        if (unwinder->reads_objects && type_matches(unwinder->types[kind], clause, &match)) {
            LLVMValueRef from =
                match.passing == PASS_POINTER
                    ? call_runtime(copier, "__assigner_exception_pointer", &thrown.pointer, 1)
                    : thrown.pointer;
            LLVMValueRef arguments[] = {thrown.pointer, build_match(copier->loader, &match, from)};
            call_runtime(copier, "__assigner_exception_match", arguments, 2);
        }
        enter_pad(copier, pad, thrown.pointer, type_number(copier, clause));
        if (!others) {
            return;
        }
        go_on_in(copier, others);
    }
    enter_pad(copier, pad, thrown.pointer,
              LLVMBuildZExt(copier->builder, thrown.kind, integer_type(copier, 32), ""));
}

// Ends the block with the way on for what was thrown at the site.
static void unwind(Copier *copier, const CallSite *site, Thrown thrown) {
    if (is_single(thrown.possible)) {
        thrown.kind = integer(copier, 8, first_kind(thrown.possible));
    }
    if (thrown.possible & kind_bit(KIND_JUMP)) {
        LLVMBasicBlockRef others = build_if_among(copier, &thrown, kind_bit(KIND_JUMP));
        build_jump(copier, site, thrown.pointer);
        if (!others) {
            return;
        }
        go_on_in(copier, others);
    }
    LLVMValueRef pad = landing_pad_of(site->call);
    if (pad) {
        land(copier, pad, thrown);
    } else {
        return_thrown(copier, thrown);
    }
}

// Calls

static LLVMValueRef build_call(const Copier *copier, LLVMTypeRef type, LLVMValueRef callee) {
    unsigned count = LLVMGetNumArgOperands(copier->at);
    LLVMValueRef *arguments = SCRATCH(copier->loader, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) {
        arguments[i] = operand(copier, i);
    }
    LLVMValueRef call = LLVMBuildCall2(copier->builder, type, callee, arguments, count, "");
    for (unsigned i = 1; i <= count; i++) {
        unsigned length = LLVMGetCallSiteAttributeCount(copier->at, i);
        LLVMAttributeRef *attributes = SCRATCH(copier->loader, LLVMAttributeRef, length);
        LLVMGetCallSiteAttributes(copier->at, i, attributes);
        for (unsigned k = 0; k < length; k++) {
            LLVMAddCallSiteAttribute(call, i, attributes[k]);
        }
    }
    return call;
}

static LLVMValueRef call_as_written(const Copier *copier) {
    return build_call(copier, LLVMGetCalledFunctionType(copier->at),
                      value_of(copier, LLVMGetCalledValue(copier->at)));
}

// Goes on where nothing was thrown, with the result if there is one.
static LLVMValueRef call_variant(Copier *copier, const CallSite *site, const Variant *callee) {
    LLVMBuilderRef builder = copier->builder;
    LLVMValueRef call =
        build_call(copier, LLVMGlobalGetValueType(callee->function), callee->function);
    unsigned index = kind_index(callee);
    Thrown thrown = {callee->caught, LLVMBuildExtractValue(builder, call, index, ""),
                     null_pointer(copier)};
    LLVMBasicBlockRef returned =
        build_if(copier, is_single(callee->caught) ? thrown.kind
                                                   : LLVMBuildIsNotNull(builder, thrown.kind, ""));
    if (returns_pointer(copier->unwinder, callee)) {
        thrown.pointer = LLVMBuildExtractValue(builder, call, index + 1, "");
    }
    unwind(copier, site, thrown);
    go_on_in(copier, returned);
    return index ? LLVMBuildExtractValue(builder, call, 0, "") : NULL;
}

// A pointer leads to the function itself, so each that throws is called by name.
static LLVMValueRef call_indirectly(Copier *copier, const CallSite *site, Kinds live) {
    LLVMBuilderRef builder = copier->builder;
    LLVMValueRef pointer = value_of(copier, LLVMGetCalledValue(site->call));
    LLVMBasicBlockRef next = LLVMGetInsertBlock(builder);
    LLVMBasicBlockRef after = new_block(copier);
    go_on_in(copier, after);
    LLVMTypeRef type = LLVMTypeOf(site->call);
    LLVMValueRef merged = is_void(type) ? NULL : LLVMBuildPhi(builder, type, "");
    for (size_t i = 0; i <= site->maybe->count; i++) {
        Routine *callee = i < site->maybe->count ? site->maybe->items[i] : NULL;
        if (callee && !(callee->throws & live)) {
            continue;
        }
        go_on_in(copier, next);
        if (callee) {
            next = build_if(copier, build_equal(copier, pointer, callee->function));
        }
        LLVMValueRef result =
            callee ? call_variant(copier, site, variant_for(copier->unwinder, callee, live))
                   : call_as_written(copier);
        LLVMBasicBlockRef from = LLVMGetInsertBlock(builder);
        LLVMBuildBr(builder, after);
        if (merged) {
            LLVMAddIncoming(merged, &result, &from, 1);
        }
    }
    go_on_in(copier, after);
    return merged;
}

static bool is_library_type(LLVMValueRef type) {
    return LLVMIsAGlobalVariable(type) && is_in_section(type, RUNTIME_SECTION);
}

// The constructor of a standard exception only keeps the message.
static bool builds_unread_message(const Copier *copier, const CallSite *site) {
    if (copier->unwinder->reads_objects || !site->callee || !is_void(LLVMTypeOf(site->call)) ||
        !is_in_section(site->callee->function, RUNTIME_SECTION) ||
        role_of(LLVMGetOperand(site->call, 0)) != ROLE_ALLOCATE) {
        return false;
    }
    EACH_USE(use, LLVMGetOperand(site->call, 0)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (role_of(user) == ROLE_THROW && is_library_type(LLVMGetOperand(user, 1))) {
            return true;
        }
    }
    return false;
}

static bool only_throws(const Routine *routine) {
    return routine && has_prefix(value_name(routine->function), CATCHABLE_PREFIX) &&
           builtin_attribute(routine->function, WHOLE_FUNCTION, "noreturn");
}

static LLVMValueRef copy_plain_call(Copier *copier, const CallSite *site, Kinds live) {
    if (builds_unread_message(copier, site)) {
        return NULL;
    }
    if (!live) {
        return call_as_written(copier);
    }
    if (only_throws(site->callee) && !copier->unwinder->keeps_objects) {
        unwind(copier, site, (Thrown){.possible = live, .pointer = null_pointer(copier)});
        return NULL;
    }
    return site->callee
               ? call_variant(copier, site, variant_for(copier->unwinder, site->callee, live))
               : call_indirectly(copier, site, live);
}

// Exceptions

static LLVMValueRef copy_allocation(const Copier *copier) {
    LLVMValueRef size = operand(copier, 0);
    if (!is_allocation_live(copier->unwinder, copier->variant, copier->at)) {
        return call_as_written(copier);
    }
    if (copier->unwinder->keeps_objects) {
        size = build_size(copier->loader, LLVMConstIntGetZExtValue(size));
        return call_runtime(copier, "__assigner_exception_new", &size, 1);
    }
    LLVMValueRef variable = new_variable(
        copier, LLVMArrayType2(integer_type(copier, 8), LLVMConstIntGetZExtValue(size)));
    LLVMSetAlignment(variable, EXCEPTION_ALIGNMENT);
    return variable;
}

static void copy_throw(Copier *copier, const CallSite *site, Kinds live) {
    const Unwinder *unwinder = copier->unwinder;
    LLVMValueRef type = operand(copier, 1);
    EACH_KIND(kind, live) {
        LLVMBasicBlockRef others =
            type == unwinder->types[kind]
                ? NULL
                : build_if(copier, build_equal(copier, type, unwinder->types[kind]));
        Thrown thrown = {kind_bit(kind), integer(copier, 8, kind), null_pointer(copier)};
        if (unwinder->keeps_objects) {
            thrown.pointer = operand(copier, 0);
            LLVMValueRef arguments[] = {thrown.pointer, thrown.kind,
                                        is_library_type(type) ? null_pointer(copier)
                                                              : operand(copier, 2)};
            call_runtime(copier, "__assigner_exception_throw", arguments, 3);
        }
        if (unwinder->reads_objects && type_is_pointer(unwinder->types[kind])) {
            LLVMValueRef arguments[] = {thrown.pointer, load_pointer(copier, thrown.pointer)};
            call_runtime(copier, "__assigner_exception_set_pointer", arguments, 2);
        }
        unwind(copier, site, thrown);
        if (!others) {
            return;
        }
        go_on_in(copier, others);
    }
    call_as_written(copier);
}

static void copy_rethrow(Copier *copier, const CallSite *site, Kinds live) {
    if (live) {
        Thrown thrown = {.possible = ~(Kinds)0};
        thrown.pointer =
            copier->depth
                ? load_pointer(copier, copier->handlers.items[copier->depth - 1].exception)
                : call_runtime(copier, "__assigner_exception_innermost", NULL, 0);
        thrown.kind = call_runtime(copier, "__assigner_exception_rethrow", &thrown.pointer, 1);
        LLVMBasicBlockRef uncaught = build_if_among(copier, &thrown, live);
        thrown.possible = live;
        unwind(copier, site, thrown);
        go_on_in(copier, uncaught);
    }
    call_as_written(copier);
}

static void copy_free(const Copier *copier) {
    LLVMValueRef exception = operand(copier, 0);
    if (copier->unwinder->keeps_objects) {
        call_runtime(copier, "__assigner_exception_free", &exception, 1);
    }
}

static LLVMValueRef matched_object(const Copier *copier) {
    LLVMValueRef exception = operand(copier, 0);
    return copier->unwinder->reads_objects
               ? call_runtime(copier, "__assigner_exception_matched", &exception, 1)
               : null_pointer(copier);
}

// Handlers nest within a function, so their exceptions need no list in memory that all calls share,
// through which each would seem to reach all the others.
static void begin_handler(Copier *copier) {
    if (!copier->unwinder->keeps_objects) {
        return;
    }
    if (copier->depth == copier->handlers.count) {
        LLVMTypeRef pointer = LLVMTypeOf(null_pointer(copier));
        Handler handler = {new_variable(copier, pointer), new_variable(copier, pointer)};
        loader_require(copier->loader, VEC_PUSH(&copier->handlers, handler));
    }
    Handler handler = copier->handlers.items[copier->depth++];
    LLVMValueRef exception = operand(copier, 0);
    LLVMBuildStore(copier->builder, exception, handler.exception);
    if (copier->unwinder->keeps_innermost) {
        LLVMValueRef outer = call_runtime(copier, "__assigner_exception_innermost", NULL, 0);
        LLVMBuildStore(copier->builder, outer, handler.outer);
        call_runtime(copier, "__assigner_exception_set_innermost", &exception, 1);
    }
}

static void end_handler(Copier *copier) {
    if (!copier->depth) {
        return;
    }
    Handler handler = copier->handlers.items[--copier->depth];
    if (copier->unwinder->keeps_innermost) {
        LLVMValueRef outer = load_pointer(copier, handler.outer);
        call_runtime(copier, "__assigner_exception_set_innermost", &outer, 1);
    }
    LLVMValueRef exception = load_pointer(copier, handler.exception);
    call_runtime(copier, "__assigner_exception_release", &exception, 1);
}

// Instructions

static LLVMValueRef copy_call(Copier *copier, const CallSite *site) {
    Kinds live = live_kinds(copier->unwinder, copier->variant, site);
    switch (site->role) {
    case ROLE_ALLOCATE:
        return copy_allocation(copier);
    case ROLE_FREE:
        copy_free(copier);
        return NULL;
    case ROLE_THROW:
        copy_throw(copier, site, live);
        return NULL;
    case ROLE_RETHROW:
        copy_rethrow(copier, site, live);
        return NULL;
    case ROLE_PEEK:
        return matched_object(copier);
    case ROLE_BEGIN_CATCH:
        begin_handler(copier);
        return matched_object(copier);
    case ROLE_END_CATCH:
        end_handler(copier);
        return NULL;
    case ROLE_TYPE_NUMBER:
        return type_number(copier, LLVMGetOperand(site->call, 0));
    case ROLE_SETJMP:
        return copy_setjmp(copier);
    case ROLE_LONGJMP:
        if (!live) {
            return call_as_written(copier);
        }
        copy_longjmp(copier, site);
        return NULL;
    default:
        return copy_plain_call(copier, site, live);
    }
}

static LLVMValueRef copy_as_written(Copier *copier) {
    LLVMValueRef copy = LLVMInstructionClone(copier->at);
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(copy); i++) {
        LLVMValueRef old = LLVMGetOperand(copy, i);
        LLVMSetOperand(copy, i,
                       LLVMValueIsBasicBlock(old) ? LLVMBasicBlockAsValue(edge_to(
                                                        copier, LLVMValueAsBasicBlock(old), NULL))
                                                  : value_of(copier, old));
    }
    widen_setjmp_test(copier, copy);
    LLVMInsertIntoBuilder(copier->builder, copy);
    return copy;
}

static bool has_ended(const Copier *copier) {
    return LLVMGetBasicBlockTerminator(LLVMGetInsertBlock(copier->builder)) != NULL;
}

static void copy_instruction(Copier *copier) {
    LLVMValueRef old = copier->at;
    const CallSite *site = map_get(&copier->unwinder->site_of, old);
    if (LLVMIsAResumeInst(old) && is_landing(LLVMGetOperand(old, 0))) {
        copy_resume(copier);
    } else if (LLVMIsAReturnInst(old) && copier->variant->caught) {
        copy_return(copier);
    } else if (skips_header(old)) {
        define(copier, old, operand(copier, 0));
    } else {
        LLVMValueRef value = site ? copy_call(copier, site) : copy_as_written(copier);
        if (value && !is_void(LLVMTypeOf(old))) {
            define(copier, old, value);
        }
        if (LLVMIsAInvokeInst(old) && !has_ended(copier)) {
            LLVMBuildBr(copier->builder, edge_to(copier, LLVMGetNormalDest(old), NULL));
        }
    }
}

// Gives the origin to what follows `before` in its block, and to the blocks after `last`.
static void share_origin(const Copier *copier, LLVMBasicBlockRef block, LLVMValueRef before,
                         LLVMBasicBlockRef last) {
    Origin *origin = origin_of(copier->loader, copier->at);
    for (; block; block = last = LLVMGetNextBasicBlock(last), before = NULL) {
        for (LLVMValueRef at = LLVMGetLastInstruction(block); at != before;
             at = LLVMGetPreviousInstruction(at)) {
            map_set(copier->loader, &copier->loader->origins, at, origin);
        }
    }
}

static void copy_block(Copier *copier, const Block *block) {
    go_on_in(copier, block->copy);
    copier->depth = block->depth;
    LLVMValueRef first = LLVMGetFirstInstruction(block->old);
    for (LLVMValueRef at = first; is_merge(at); at = LLVMGetNextInstruction(at)) {
        map_set(copier->loader, &copier->values, at,
                LLVMBuildPhi(copier->builder, LLVMTypeOf(at), ""));
    }
    for (copier->at = first; !has_ended(copier); copier->at = LLVMGetNextInstruction(copier->at)) {
        LLVMBasicBlockRef here = LLVMGetInsertBlock(copier->builder);
        LLVMValueRef before = copier->at == first ? NULL : LLVMGetLastInstruction(here);
        LLVMBasicBlockRef last = LLVMGetLastBasicBlock(copier->variant->function);
        LLVMSetCurrentDebugLocation2(copier->builder, LLVMInstructionGetDebugLoc(copier->at));
        if (is_merge(copier->at)) {
            define(copier, copier->at, map_get(&copier->values, copier->at));
        } else {
            copy_instruction(copier);
        }
        share_origin(copier, here, before, last);
    }
}

// Ends the block that comes before the entry block, without the exceptions that nothing wrote.
static void finish_start(Copier *copier, LLVMBasicBlockRef entry) {
    for (LLVMValueRef at = LLVMGetFirstInstruction(copier->start), next = NULL; at; at = next) {
        next = LLVMGetNextInstruction(at);
        if (LLVMIsAAllocaInst(at) && !LLVMGetFirstUse(at)) {
            LLVMInstructionEraseFromParent(at);
        }
    }
    LLVMPositionBuilderBefore(copier->builder, LLVMGetFirstInstruction(entry));
    for (LLVMValueRef at = NULL; (at = LLVMGetFirstInstruction(copier->start));) {
        LLVMInstructionRemoveFromParent(at);
        LLVMInsertIntoBuilder(copier->builder, at);
        map_set(copier->loader, &copier->loader->origins, at,
                origin_of(copier->loader, copier->at));
    }
    LLVMDeleteBasicBlock(copier->start);
}

// Appends the variant's blocks to its function, and returns the first.
static LLVMBasicBlockRef copy_body(Unwinder *unwinder, const Variant *variant,
                                   PointerMap *type_numbers) {
    LLVMValueRef old = variant->routine->function;
    Copier copier = {.unwinder = unwinder,
                     .loader = unwinder->loader,
                     .builder = unwinder->loader->builder,
                     .variant = variant,
                     .type_numbers = type_numbers};
    for (unsigned i = 0; i < LLVMCountParams(old); i++) {
        map_set(copier.loader, &copier.values, LLVMGetParam(old, i),
                LLVMGetParam(variant->function, i));
    }
    copier.start = new_block(&copier);
    go_on_in(&copier, copier.start);
    LLVMSetCurrentDebugLocation2(copier.builder, NULL);
    if (variant->routine->setjmps.count) {
        add_slots(&copier);
    }
    LLVMBasicBlockRef entry = block_of(&copier, LLVMGetEntryBasicBlock(old))->copy;
    for (size_t i = 0; i < copier.blocks.count; i++) {
        copy_block(&copier, copier.blocks.items[i]);
    }
    for (size_t i = 0; i < copier.dispatches.count; i++) {
        Dispatch dispatch = copier.dispatches.items[i];
        LLVMBasicBlockRef last = LLVMGetLastBasicBlock(variant->function);
        copier.at = dispatch.first_call;
        take_jumps(&copier, dispatch);
        share_origin(&copier, LLVMGetInstructionParent(dispatch.mailbox), NULL, last);
    }
    for (size_t i = 0; i < copier.blocks.count; i++) {
        fill_phis(&copier, copier.blocks.items[i]);
        VEC_FREE(&copier.blocks.items[i]->edges);
    }
    copier.at = first_instruction(old);
    finish_start(&copier, entry);
    map_free(&copier.values);
    map_free(&copier.slots);
    map_free(&copier.block_of);
    VEC_FREE(&copier.blocks);
    VEC_FREE(&copier.returns);
    VEC_FREE(&copier.handlers);
    VEC_FREE(&copier.dispatches);
    return entry;
}

// Functions

static LLVMValueRef declare_variant(Unwinder *unwinder, const Variant *variant) {
    Loader *loader = unwinder->loader;
    LLVMValueRef old = variant->routine->function;
    const char *name = value_name(old);
    LLVMValueRef function = LLVMAddFunction(
        loader->module, keep_format(loader, "unwinding.%s", name), variant_type(unwinder, variant));
    tag_set(function, WHOLE_FUNCTION, TAG_VARIANT_OF,
            name + (has_prefix(name, CATCHABLE_PREFIX) ? strlen(CATCHABLE_PREFIX) : 0));
    if (LLVMGetSubprogram(old)) {
        LLVMSetSubprogram(function, LLVMGetSubprogram(old));
    }
    if (is_in_section(old, RUNTIME_SECTION)) {
        LLVMSetSection(function, RUNTIME_SECTION);
    }
    LLVMSetFunctionCallConv(function, LLVMGetFunctionCallConv(old));
    for (unsigned i = 1; i <= LLVMCountParams(old); i++) {
        LLVMAttributeRef byval = builtin_attribute(old, i, "byval");
        if (byval) {
            LLVMAddAttributeAtIndex(function, i, byval);
        }
    }
    return function;
}

static void delete_blocks_before(LLVMBasicBlockRef entry) {
    LLVMValueRef function = LLVMGetBasicBlockParent(entry);
    EACH_INSTRUCTION(at, function) {
        if (LLVMGetInstructionParent(at) == entry) {
            break;
        }
        if (!is_void(LLVMTypeOf(at))) {
            LLVMReplaceAllUsesWith(at, LLVMGetPoison(LLVMTypeOf(at)));
        }
        LLVMInstructionEraseFromParent(at);
    }
    while (LLVMGetFirstBasicBlock(function) != entry) {
        LLVMDeleteBasicBlock(LLVMGetFirstBasicBlock(function));
    }
}

void unwinder_rewrite(Unwinder *unwinder) {
    Variant **variants = unwinder->variants.items;
    size_t count = unwinder->variants.count;
    for (size_t i = 0; i < count; i++) {
        variants[i]->function = variants[i]->caught ? declare_variant(unwinder, variants[i])
                                                    : variants[i]->routine->function;
    }
    // The old blocks stay until all are copied.
    PointerMap type_numbers = {0};
    LLVMBasicBlockRef *entries = SCRATCH(unwinder->loader, LLVMBasicBlockRef, count);
    for (size_t i = 0; i < count; i++) {
        entries[i] =
            variants[i]->is_changed ? copy_body(unwinder, variants[i], &type_numbers) : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (entries[i]) {
            delete_blocks_before(entries[i]);
        }
    }
    map_free(&type_numbers);
}
