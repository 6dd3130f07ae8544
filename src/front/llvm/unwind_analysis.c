// What each call may throw, where that is caught, and which variants this takes. See unwind.h.
#include "front/llvm/harden.h"
#include "front/llvm/origins.h"
#include "front/llvm/unwind.h"

#define ALL_TYPES (~(kind_bit(FIRST_TYPE_KIND) - 1))
#define PUSH(loader, list, item) loader_require(loader, VEC_PUSH(list, item))

static const struct {
    const char *name;
    Role role;
    unsigned argument_count;
} ROLES[] = {
    {"__cxa_allocate_exception", ROLE_ALLOCATE, 1},
    {"__cxa_free_exception", ROLE_FREE, 1},
    {"__cxa_throw", ROLE_THROW, 3},
    {"__cxa_rethrow", ROLE_RETHROW, 0},
    {"__cxa_get_exception_ptr", ROLE_PEEK, 1},
    {"__cxa_begin_catch", ROLE_BEGIN_CATCH, 1},
    {"__cxa_end_catch", ROLE_END_CATCH, 0},
    {"llvm.eh.typeid.for.p0", ROLE_TYPE_NUMBER, 1},
    {"setjmp", ROLE_SETJMP, 1},
    {"_setjmp", ROLE_SETJMP, 1},
    {"sigsetjmp", ROLE_SETJMP, 2},
    {"__sigsetjmp", ROLE_SETJMP, 2},
    {"longjmp", ROLE_LONGJMP, 2},
    {"_longjmp", ROLE_LONGJMP, 2},
    {"siglongjmp", ROLE_LONGJMP, 2},
    {"__longjmp_chk", ROLE_LONGJMP, 2},
};

static bool is_call(LLVMValueRef value) {
    return LLVMIsACallInst(value) || LLVMIsAInvokeInst(value);
}

static bool has_kind(LLVMValueRef value, LLVMTypeKind kind) {
    return LLVMGetTypeKind(LLVMTypeOf(value)) == kind;
}

static bool is_int(LLVMValueRef value) {
    return has_kind(value, LLVMIntegerTypeKind) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) == 32;
}

static bool has_types_of(LLVMValueRef call, Role role) {
    switch (role) {
    case ROLE_ALLOCATE:
        return has_kind(call, LLVMPointerTypeKind) && LLVMIsAConstantInt(LLVMGetOperand(call, 0));
    case ROLE_TYPE_NUMBER:
    case ROLE_SETJMP:
        return is_int(call) && has_kind(LLVMGetOperand(call, 0), LLVMPointerTypeKind);
    case ROLE_LONGJMP:
        return has_kind(LLVMGetOperand(call, 0), LLVMPointerTypeKind) &&
               is_int(LLVMGetOperand(call, 1));
    default:
        for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
            if (!has_kind(LLVMGetOperand(call, i), LLVMPointerTypeKind)) {
                return false;
            }
        }
        return has_kind(call, role == ROLE_PEEK || role == ROLE_BEGIN_CATCH ? LLVMPointerTypeKind
                                                                            : LLVMVoidTypeKind);
    }
}

Role role_of(LLVMValueRef instruction) {
    LLVMValueRef callee = is_call(instruction) ? LLVMGetCalledValue(instruction) : NULL;
    if (!LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee)) {
        return ROLE_CALL;
    }
    const char *name = value_name(callee);
    for (size_t i = 0; i < COUNT_OF(ROLES); i++) {
        if (strcmp(name, ROLES[i].name) == 0 &&
            LLVMGetNumArgOperands(instruction) == ROLES[i].argument_count &&
            has_types_of(instruction, ROLES[i].role)) {
            return ROLES[i].role;
        }
    }
    return ROLE_CALL;
}

bool is_landing(LLVMValueRef value) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(value));
    LLVMTypeRef members[] = {LLVMPointerTypeInContext(context, 0), LLVMInt32TypeInContext(context)};
    return LLVMTypeOf(value) == LLVMStructTypeInContext(context, members, 2, false);
}

LLVMValueRef landing_pad_of(LLVMValueRef call) {
    LLVMValueRef at =
        LLVMIsAInvokeInst(call) ? LLVMGetFirstInstruction(LLVMGetUnwindDest(call)) : NULL;
    while (LLVMIsAPHINode(at)) {
        at = LLVMGetNextInstruction(at);
    }
    return LLVMIsALandingPadInst(at) && is_landing(at) ? at : NULL;
}

// A filter is the list of types in a `throw(...)`, and takes all others.
static bool is_filter(LLVMValueRef clause) {
    return has_kind(clause, LLVMArrayTypeKind);
}

static bool clause_takes(LLVMValueRef clause, LLVMValueRef type) {
    Match match;
    if (!is_filter(clause)) {
        return LLVMIsNull(clause) || type_matches(type, clause, &match);
    }
    for (unsigned i = 0; i < LLVMGetArrayLength2(LLVMTypeOf(clause)); i++) {
        if (type_matches(type, LLVMGetAggregateElement(clause, i), &match)) {
            return false;
        }
    }
    return true;
}

LLVMValueRef clause_for(const Unwinder *unwinder, LLVMValueRef pad, unsigned kind) {
    for (unsigned i = 0; i < LLVMGetNumClauses(pad); i++) {
        if (clause_takes(LLVMGetClause(pad, i), unwinder->types[kind])) {
            return LLVMGetClause(pad, i);
        }
    }
    return NULL;
}

// Walks

// Visits each instruction that can follow the starting ones, once.
typedef struct {
    Loader *loader;
    Values waiting;
    PointerMap seen;
} Walk;

static void walk_from(Walk *walk, LLVMValueRef instruction) {
    if (instruction && !map_get(&walk->seen, instruction)) {
        map_set(walk->loader, &walk->seen, instruction, instruction);
        PUSH(walk->loader, &walk->waiting, instruction);
    }
}

static void walk_past(Walk *walk, LLVMValueRef at, bool unwinds) {
    walk_from(walk, LLVMGetNextInstruction(at));
    unsigned count = LLVMIsATerminatorInst(at) ? LLVMGetNumSuccessors(at) : 0;
    for (unsigned i = 0; i < (LLVMIsAInvokeInst(at) && !unwinds ? 1 : count); i++) {
        walk_from(walk, LLVMGetFirstInstruction(LLVMGetSuccessor(at, i)));
    }
}

static LLVMValueRef walk_next(Walk *walk) {
    return walk->waiting.count ? walk->waiting.items[--walk->waiting.count] : NULL;
}

static void walk_free(Walk *walk) {
    VEC_FREE(&walk->waiting);
    map_free(&walk->seen);
}

// Handlers

// The exception has none of the types that a branch may ask for.
static void walk_past_unnamed(Walk *walk, LLVMValueRef at) {
    bool is_branch = LLVMIsABranchInst(at) && LLVMIsConditional(at);
    LLVMValueRef test = is_branch ? LLVMIsAICmpInst(LLVMGetCondition(at)) : NULL;
    if (test && (role_of(LLVMGetOperand(test, 0)) == ROLE_TYPE_NUMBER ||
                 role_of(LLVMGetOperand(test, 1)) == ROLE_TYPE_NUMBER)) {
        unsigned side = LLVMGetICmpPredicate(test) == LLVMIntEQ;
        walk_from(walk, LLVMGetFirstInstruction(LLVMGetSuccessor(at, side)));
    } else {
        walk_past(walk, at, false);
    }
}

// Whether every path through the pad's catch (...) rethrows or fails, as in a container that cleans
// up, or at the edge of a noexcept function. Gathers the rethrows.
static bool only_rethrows(Unwinder *unwinder, LLVMValueRef pad, Values *rethrows) {
    Walk before = {.loader = unwinder->loader};
    Walk inside = {.loader = unwinder->loader};
    bool goes_on = false;
    walk_from(&before, pad);
    for (LLVMValueRef at = NULL; !goes_on && (at = walk_next(&before));) {
        goes_on = LLVMIsAReturnInst(at) || LLVMIsAResumeInst(at);
        walk_past_unnamed(role_of(at) == ROLE_BEGIN_CATCH ? &inside : &before, at);
    }
    for (LLVMValueRef at = NULL; !goes_on && (at = walk_next(&inside));) {
        const CallSite *site = map_get(&unwinder->site_of, at);
        if (role_of(at) == ROLE_RETHROW) {
            PUSH(unwinder->loader, rethrows, at);
        } else {
            goes_on =
                role_of(at) == ROLE_END_CATCH || LLVMIsAReturnInst(at) || (site && site->throws);
            walk_past_unnamed(&inside, at);
        }
    }
    walk_free(&before);
    walk_free(&inside);
    return !goes_on;
}

// What the calls in a catch (...) throw is not known yet. An exception would need another handler,
// but a jump may leave this one for good.
static bool is_handler(Loader *loader, LLVMValueRef pad) {
    for (unsigned i = 0; i < LLVMGetNumClauses(pad); i++) {
        LLVMValueRef clause = LLVMGetClause(pad, i);
        if (is_filter(clause)) {
            continue;
        }
        Values rethrows = {0};
        bool is_real = !LLVMIsNull(clause) || has_setjmp(loader->module) ||
                       !only_rethrows(&(Unwinder){.loader = loader}, pad, &rethrows);
        VEC_FREE(&rethrows);
        return is_real;
    }
    return false;
}

bool has_handler(Loader *loader) {
    EACH_FUNCTION(function, loader->module) {
        if (!LLVMHasPersonalityFn(function)) {
            continue;
        }
        EACH_INSTRUCTION(instruction, function) {
            if (LLVMIsALandingPadInst(instruction) && is_handler(loader, instruction)) {
                return true;
            }
        }
    }
    return false;
}

bool has_setjmp(LLVMModuleRef module) {
    for (size_t i = 0; i < COUNT_OF(ROLES); i++) {
        LLVMValueRef function = LLVMGetNamedFunction(module, ROLES[i].name);
        if (ROLES[i].role == ROLE_SETJMP && function && LLVMGetFirstUse(function)) {
            return true;
        }
    }
    return false;
}

// What becomes of the exceptions that reach a landing pad.
typedef struct {
    Kinds taken;    // by a clause
    Kinds caught;   // for good, in this function
    Kinds passed;   // on to its caller
    bool is_judged; // whether the last two are known
} Fate;

static Fate *clauses_of(Unwinder *unwinder, LLVMValueRef pad) {
    Fate *fate = map_get(&unwinder->fates, pad);
    if (!fate) {
        fate = SCRATCH(unwinder->loader, Fate, 1);
        for (unsigned kind = FIRST_TYPE_KIND; kind < unwinder->kind_count; kind++) {
            fate->taken |= clause_for(unwinder, pad, kind) ? kind_bit(kind) : 0;
        }
        map_set(unwinder->loader, &unwinder->fates, pad, fate);
    }
    return fate;
}

static Fate fate_at(Unwinder *unwinder, LLVMValueRef call) {
    LLVMValueRef pad = landing_pad_of(call);
    if (!pad) {
        return (Fate){.passed = LLVMIsAInvokeInst(call) ? 0 : ALL_TYPES};
    }
    Fate *fate = clauses_of(unwinder, pad);
    if (fate->is_judged) {
        return *fate;
    }
    // It is never wrong to enter a handler, so this answer serves a search that comes back here.
    *fate = (Fate){fate->taken, fate->taken, ALL_TYPES & ~fate->taken, true};
    Kinds unnamed = 0;
    EACH_KIND(kind, fate->taken) {
        LLVMValueRef clause = clause_for(unwinder, pad, kind);
        if (is_filter(clause)) {
            fate->caught &= ~kind_bit(kind);
        } else if (LLVMIsNull(clause)) {
            unnamed |= kind_bit(kind);
        }
    }
    Values rethrows = {0};
    if (unnamed && only_rethrows(unwinder, pad, &rethrows)) {
        Kinds caught = fate->caught & ~unnamed;
        for (size_t i = 0; i < rethrows.count; i++) {
            Fate next = fate_at(unwinder, rethrows.items[i]);
            caught |= next.caught & unnamed;
            fate->passed |= next.passed & unnamed;
        }
        fate->caught = caught;
    }
    VEC_FREE(&rethrows);
    return *fate;
}

Kinds live_kinds(Unwinder *unwinder, const Variant *variant, const CallSite *site) {
    if (!site->throws) {
        return 0;
    }
    Fate fate = fate_at(unwinder, site->call);
    Kinds jumps = site->targets ? kind_bit(KIND_JUMP) : variant->caught & kind_bit(KIND_JUMP);
    return site->throws & (fate.caught | (fate.passed & variant->caught) | jumps);
}

// What each call may throw

static bool is_called_by(LLVMValueRef user, LLVMUseRef use) {
    return is_call(user) && use == LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1);
}

static bool is_address_taken(LLVMValueRef function) {
    EACH_USE(use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAGlobalAlias(user) ? is_address_taken(user) : !is_called_by(user, use)) {
            return true;
        }
    }
    return false;
}

// A pointer to longjmp becomes one to a function that calls it, which can have variants.
static void wrap_longjmp(Loader *loader, LLVMValueRef function) {
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    if (LLVMCountParams(function) != 2) {
        return;
    }
    Values calls = {0};
    EACH_USE(use, function) {
        if (is_called_by(LLVMGetUser(use), use)) {
            PUSH(loader, &calls, LLVMGetUser(use));
        }
    }
    LLVMValueRef wrapper = LLVMAddFunction(
        loader->module, keep_format(loader, "indirect.%s", value_name(function)), type);
    LLVMReplaceAllUsesWith(function, wrapper);
    for (size_t i = 0; i < calls.count; i++) {
        LLVMSetOperand(calls.items[i], (unsigned)LLVMGetNumOperands(calls.items[i]) - 1, function);
    }
    VEC_FREE(&calls);
    LLVMValueRef arguments[] = {LLVMGetParam(wrapper, 0), LLVMGetParam(wrapper, 1)};
    LLVMPositionBuilderAtEnd(loader->builder,
                             LLVMAppendBasicBlockInContext(loader->context, wrapper, ""));
    LLVMSetCurrentDebugLocation2(loader->builder, NULL);
    LLVMBuildCall2(loader->builder, type, function, arguments, COUNT_OF(arguments), "");
    LLVMBuildUnreachable(loader->builder);
    LLVMSetSection(wrapper, RUNTIME_SECTION);
    origins_name_function(wrapper, "runtime");
    origins_from_printing(loader, loader->module);
}

static void wrap_longjmps(Loader *loader) {
    for (size_t i = 0; i < COUNT_OF(ROLES); i++) {
        LLVMValueRef function = LLVMGetNamedFunction(loader->module, ROLES[i].name);
        if (ROLES[i].role == ROLE_LONGJMP && function && LLVMIsDeclaration(function) &&
            is_address_taken(function)) {
            wrap_longjmp(loader, function);
        }
    }
}

static void add_routine(Unwinder *unwinder, LLVMValueRef function) {
    Loader *loader = unwinder->loader;
    Routine *routine = SCRATCH(loader, Routine, 1);
    routine->function = function;
    PUSH(loader, &unwinder->routines, routine);
    map_set(loader, &unwinder->routine_of, function, routine);
    if (is_address_taken(function) && !has_prefix(value_name(function), CATCHABLE_PREFIX)) {
        LLVMTypeRef type = LLVMGlobalGetValueType(function);
        Routines *list = map_get(&unwinder->by_type, type);
        list = list ? list : SCRATCH(loader, Routines, 1);
        map_set(loader, &unwinder->by_type, type, list);
        PUSH(loader, list, routine);
    }
}

// The optimiser may merge several throws into one.
static Kinds thrown_types(Unwinder *unwinder, LLVMValueRef operand) {
    Walk walk = {.loader = unwinder->loader};
    Kinds kinds = 0;
    walk_from(&walk, operand);
    for (LLVMValueRef at = NULL; (at = walk_next(&walk));) {
        bool merges = LLVMIsAPHINode(at) || LLVMIsASelectInst(at);
        for (int i = LLVMIsASelectInst(at) != NULL; merges && i < LLVMGetNumOperands(at); i++) {
            walk_from(&walk, LLVMGetOperand(at, (unsigned)i));
        }
        if (!LLVMIsAGlobalVariable(at)) {
            continue;
        }
        unsigned kind = FIRST_TYPE_KIND;
        while (kind < unwinder->kind_count && kind < KIND_LIMIT && unwinder->types[kind] != at) {
            kind++;
        }
        unwinder->kind_count += kind == unwinder->kind_count;
        if (kind < KIND_LIMIT) {
            unwinder->types[kind] = at;
            kinds |= kind_bit(kind);
        }
    }
    walk_free(&walk);
    return kinds;
}

static Routine *direct_callee(Unwinder *unwinder, const Routine *caller, LLVMValueRef call,
                              LLVMValueRef callee) {
    Routine *routine = map_get(&unwinder->routine_of, callee);
    LLVMValueRef size = has_prefix(value_name(callee), "_Zn") ? LLVMGetOperand(call, 0) : NULL;
    bool is_small = LLVMIsAConstantInt(size) && LLVMGetIntTypeWidth(LLVMTypeOf(size)) == 64 &&
                    LLVMConstIntGetZExtValue(size) <= UINT32_MAX;
    if (!is_small && (!routine || is_in_section(callee, RUNTIME_SECTION))) {
        Text name = {0};
        text_printf(&name, CATCHABLE_PREFIX "%s", value_name(callee));
        loader_require(unwinder->loader, !name.failed);
        Routine *catchable = map_get(&unwinder->routine_of,
                                     LLVMGetNamedFunction(unwinder->loader->module, name.items));
        routine = catchable && catchable != caller ? catchable : routine;
        text_free(&name);
    }
    bool fits =
        routine && LLVMGlobalGetValueType(routine->function) == LLVMGetCalledFunctionType(call);
    return fits ? routine : NULL;
}

static void find_callees(Unwinder *unwinder, const Routine *caller, CallSite *site) {
    LLVMValueRef callee = LLVMGetCalledValue(site->call);
    while (LLVMIsAGlobalAlias(callee)) {
        callee = LLVMAliasGetAliasee(callee);
    }
    site->possible = ~(Kinds)0;
    if (LLVMIsAFunction(callee)) {
        site->callee = direct_callee(unwinder, caller, site->call, callee);
    } else if (!LLVMIsAInlineAsm(callee) && !LLVMGetPointerAddressSpace(LLVMTypeOf(callee))) {
        // A hint has an address space of its own, and nothing unwinds out of it.
        site->maybe = map_get(&unwinder->by_type, LLVMGetCalledFunctionType(site->call));
        // C has this mark on every call, and yet exceptions pass through it.
        bool is_cxx = has_prefix(value_name(caller->function), "_Z") ||
                      LLVMHasPersonalityFn(caller->function);
        if (is_cxx &&
            LLVMGetCallSiteEnumAttribute(site->call, WHOLE_FUNCTION, attribute_kind("nounwind"))) {
            site->possible = kind_bit(KIND_JUMP);
        }
    }
}

static void mark_own_rethrows(Unwinder *unwinder, const Routine *routine) {
    Walk outside = {.loader = unwinder->loader};
    walk_from(&outside, first_instruction(routine->function));
    for (size_t i = 0; i < routine->sites.count; i++) {
        if (routine->sites.items[i]->role == ROLE_END_CATCH) {
            walk_from(&outside, routine->sites.items[i]->call);
        }
    }
    for (LLVMValueRef at = NULL; (at = walk_next(&outside));) {
        if (role_of(at) != ROLE_BEGIN_CATCH) {
            walk_past(&outside, at, true);
        }
    }
    for (size_t i = 0; i < routine->sites.count; i++) {
        CallSite *site = routine->sites.items[i];
        site->rethrows_own = site->role == ROLE_RETHROW && !map_get(&outside.seen, site->call);
    }
    walk_free(&outside);
}

static bool marks_scope(LLVMValueRef instruction, const char *name, LLVMValueRef variable) {
    return strcmp(callee_name(instruction), name) == 0 &&
           LLVMGetOperand(instruction, 0) == variable;
}

// What may run while the setjmp's buffer exists, if that is a variable of a block. An earlier
// setjmp may lead back to before this one.
static void walk_buffer_scope(Walk *walk, LLVMValueRef call) {
    LLVMValueRef buffer = LLVMGetOperand(call, 0);
    if (LLVMIsAGetElementPtrInst(buffer) && LLVMIsAAllocaInst(LLVMGetOperand(buffer, 0))) {
        buffer = LLVMGetOperand(buffer, 0);
    }
    EACH_USE(use, buffer) {
        if (LLVMIsAAllocaInst(buffer) && marks_scope(LLVMGetUser(use), SCOPE_START, buffer)) {
            walk_from(walk, LLVMGetUser(use));
        }
    }
    if (!walk->waiting.count) {
        walk_from(walk, first_instruction(LLVMGetBasicBlockParent(LLVMGetInstructionParent(call))));
    }
    walk_from(walk, call);
    for (LLVMValueRef at = NULL; (at = walk_next(walk));) {
        if (!marks_scope(at, SCOPE_END, buffer)) {
            walk_past(walk, at, true);
        }
    }
}

// Each target is an edge that makes a loop, so the fewer the better.
static void mark_targets(Unwinder *unwinder, const Routine *routine) {
    Walk after = {.loader = unwinder->loader};
    for (size_t i = 0; i < routine->setjmps.count; i++) {
        walk_past(&after, routine->setjmps.items[i], false);
    }
    for (LLVMValueRef at = NULL; (at = walk_next(&after));) {
        walk_past(&after, at, true);
    }
    for (size_t i = 0; i < routine->setjmps.count; i++) {
        Walk scope = {.loader = unwinder->loader};
        walk_buffer_scope(&scope, routine->setjmps.items[i]);
        for (size_t k = 0; k < routine->sites.count; k++) {
            CallSite *site = routine->sites.items[k];
            if (map_get(&after.seen, site->call) && map_get(&scope.seen, site->call)) {
                site->targets |= setjmp_bit(i);
            }
        }
        walk_free(&scope);
    }
    walk_free(&after);
}

static void add_sites(Unwinder *unwinder, Routine *routine) {
    Loader *loader = unwinder->loader;
    bool rethrows = false;
    EACH_INSTRUCTION(call, routine->function) {
        Role role = role_of(call);
        if (!is_call(call) || (role == ROLE_CALL && has_prefix(callee_name(call), "llvm."))) {
            continue;
        }
        CallSite *site = SCRATCH(loader, CallSite, 1);
        *site = (CallSite){.call = call, .role = role};
        if (role == ROLE_CALL) {
            find_callees(unwinder, routine, site);
        } else if (role == ROLE_THROW) {
            site->throws = thrown_types(unwinder, LLVMGetOperand(call, 1));
        } else if (role == ROLE_LONGJMP) {
            site->throws = kind_bit(KIND_JUMP);
        } else if (role == ROLE_SETJMP) {
            PUSH(loader, &routine->setjmps, call);
        }
        rethrows |= role == ROLE_RETHROW;
        PUSH(loader, &routine->sites, site);
        map_set(loader, &unwinder->site_of, call, site);
    }
    if (rethrows) {
        mark_own_rethrows(unwinder, routine);
    }
    mark_targets(unwinder, routine);
}

// Whether anything was added.
static bool spread_throws(Unwinder *unwinder, Routine *routine) {
    Kinds throws = routine->throws;
    Kinds handled = routine->handled;
    for (size_t i = 0; i < routine->sites.count; i++) {
        CallSite *site = routine->sites.items[i];
        if (site->role == ROLE_RETHROW) {
            Kinds all = ALL_TYPES & (~(Kinds)0 >> (KIND_LIMIT - unwinder->kind_count));
            site->throws = site->rethrows_own ? routine->handled : all;
        }
        site->throws |= site->callee ? site->callee->throws : 0;
        for (size_t k = 0; site->maybe && k < site->maybe->count; k++) {
            site->throws |= site->maybe->items[k]->throws & site->possible;
        }
        LLVMValueRef pad = site->throws ? landing_pad_of(site->call) : NULL;
        Kinds taken = pad ? clauses_of(unwinder, pad)->taken : 0;
        routine->throws |= site->throws & ~taken;
        routine->handled |= site->throws & taken;
    }
    return throws != routine->throws || handled != routine->handled;
}

// Variants

Variant *variant_for(Unwinder *unwinder, Routine *routine, Kinds live) {
    Kinds caught = live & routine->throws;
    for (size_t i = 0; i < routine->variants.count; i++) {
        if (routine->variants.items[i]->caught == caught) {
            return routine->variants.items[i];
        }
    }
    Variant *variant = SCRATCH(unwinder->loader, Variant, 1);
    *variant = (Variant){.routine = routine, .caught = caught, .is_changed = caught != 0};
    PUSH(unwinder->loader, &routine->variants, variant);
    PUSH(unwinder->loader, &unwinder->variants, variant);
    return variant;
}

// Of a throw that the optimiser merged from several, the part that has this allocation.
static Kinds thrown_from(Unwinder *unwinder, const CallSite *site, LLVMValueRef allocation) {
    LLVMValueRef objects = site->role == ROLE_THROW ? LLVMGetOperand(site->call, 0) : NULL;
    LLVMValueRef types = LLVMIsAPHINode(objects) ? LLVMGetOperand(site->call, 1) : NULL;
    for (unsigned i = 0; LLVMIsAPHINode(types) && i < LLVMCountIncoming(types); i++) {
        if (LLVMGetInstructionParent(objects) == LLVMGetInstructionParent(types) &&
            LLVMGetIncomingValue(objects, i) == allocation &&
            LLVMGetIncomingBlock(objects, i) == LLVMGetIncomingBlock(types, i)) {
            return thrown_types(unwinder, LLVMGetIncomingValue(types, i));
        }
    }
    return site->throws;
}

bool is_allocation_live(Unwinder *unwinder, const Variant *variant, LLVMValueRef allocation) {
    Walk walk = {.loader = unwinder->loader};
    bool is_live = false;
    walk_past(&walk, allocation, false);
    for (LLVMValueRef at = NULL; !is_live && (at = walk_next(&walk));) {
        const CallSite *site = map_get(&unwinder->site_of, at);
        is_live =
            site && (live_kinds(unwinder, variant, site) & thrown_from(unwinder, site, allocation));
        walk_past(&walk, at, false);
    }
    walk_free(&walk);
    return is_live;
}

// Unoptimised code stores the address in a variable, even if the handler gives that no name.
static bool is_read(LLVMValueRef address) {
    EACH_USE(use, address) {
        LLVMValueRef store = LLVMIsAStoreInst(LLVMGetUser(use));
        LLVMValueRef slot = store ? LLVMIsAAllocaInst(LLVMGetOperand(store, 1)) : NULL;
        if (!slot) {
            return true;
        }
        EACH_USE(other, slot) {
            LLVMValueRef user = LLVMGetUser(other);
            bool is_written = LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != slot;
            if (!is_written && strcmp(callee_name(user), SCOPE_START) != 0 &&
                strcmp(callee_name(user), SCOPE_END) != 0) {
                return true;
            }
        }
    }
    return false;
}

bool skips_header(LLVMValueRef instruction) {
    enum { HEADER_SIZE = 32 }; // of an _Unwind_Exception
    if (!LLVMIsAGetElementPtrInst(instruction) || LLVMGetNumOperands(instruction) != 2) {
        return false;
    }
    LLVMValueRef exception = LLVMIsAInstruction(LLVMGetOperand(instruction, 0));
    LLVMValueRef offset = LLVMIsAConstantInt(LLVMGetOperand(instruction, 1));
    if (!exception || !offset || LLVMGetIntTypeWidth(LLVMTypeOf(offset)) > 64 ||
        LLVMConstIntGetZExtValue(offset) != HEADER_SIZE) {
        return false;
    }
    EACH_USE(use, exception) {
        if (role_of(LLVMGetUser(use)) == ROLE_BEGIN_CATCH) {
            return true;
        }
    }
    return false;
}

static bool has_own_destructor(LLVMValueRef throw) {
    LLVMValueRef type = LLVMIsAGlobalVariable(LLVMGetOperand(throw, 1));
    return !LLVMIsNull(LLVMGetOperand(throw, 2)) && !(type && is_in_section(type, RUNTIME_SECTION));
}

static void note_site(Unwinder *unwinder, Variant *variant, const CallSite *site, Kinds live) {
    variant->is_changed |= live || site->role == ROLE_SETJMP;
    if (site->callee) {
        variant_for(unwinder, site->callee, live);
    }
    for (size_t i = 0; live && site->maybe && i < site->maybe->count; i++) {
        variant_for(unwinder, site->maybe->items[i], live);
    }
    unwinder->keeps_innermost |= live && site->role == ROLE_RETHROW && !site->rethrows_own;
    unwinder->reads_objects |=
        (site->role == ROLE_PEEK || site->role == ROLE_BEGIN_CATCH) && is_read(site->call);
    unwinder->keeps_objects |= unwinder->reads_objects || (live && site->role == ROLE_RETHROW) ||
                               (live && site->role == ROLE_THROW && has_own_destructor(site->call));
}

static void explore(Unwinder *unwinder, Variant *variant) {
    Walk walk = {.loader = unwinder->loader};
    walk_from(&walk, first_instruction(variant->routine->function));
    for (LLVMValueRef at = NULL; (at = walk_next(&walk));) {
        const CallSite *site = map_get(&unwinder->site_of, at);
        Kinds live = site ? live_kinds(unwinder, variant, site) : 0;
        if (site) {
            note_site(unwinder, variant, site, live);
        } else if (skips_header(at) && is_read(at)) {
            unwinder->reads_objects = unwinder->keeps_objects = true;
        }
        walk_past(&walk, at, (live & ALL_TYPES) != 0);
    }
    walk_free(&walk);
}

bool unwinder_analyse(Unwinder *unwinder) {
    enum { MOST_VARIANTS = 256 };
    Loader *loader = unwinder->loader;
    unwinder->kind_count = FIRST_TYPE_KIND;
    wrap_longjmps(loader);
    EACH_FUNCTION(function, loader->module) {
        if (!LLVMIsDeclaration(function)) {
            add_routine(unwinder, function);
        }
    }
    Routines routines = unwinder->routines;
    for (size_t i = 0; i < routines.count; i++) {
        add_sites(unwinder, routines.items[i]);
        if (unwinder->kind_count > KIND_LIMIT) {
            return DIAG_FAIL(loader->diag, ASSIGNER_UNSUPPORTED,
                             function_place(loader, routines.items[i]->function),
                             "a program that catches exceptions may throw at most %d types",
                             KIND_LIMIT - FIRST_TYPE_KIND);
        }
    }
    // Clang puts a callee after its first caller.
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = routines.count; i-- > 0;) {
            has_grown |= spread_throws(unwinder, routines.items[i]);
        }
    }
    for (size_t i = 0; i < routines.count; i++) {
        variant_for(unwinder, routines.items[i], 0);
    }
    for (size_t i = 0; i < unwinder->variants.count; i++) {
        Variant *variant = unwinder->variants.items[i];
        if (variant->routine->variants.count > MOST_VARIANTS) {
            return DIAG_FAIL(loader->diag, ASSIGNER_UNSUPPORTED,
                             function_place(loader, variant->routine->function),
                             "this function runs under more than %d sets of handlers; catch a "
                             "common base class instead",
                             MOST_VARIANTS);
        }
        explore(unwinder, variant);
    }
    return true;
}
