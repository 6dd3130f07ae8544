// A `goto` or a `switch` may pass a declaration, and then clang marks no lifetime. The variable
// must start as zero where its block is entered, which only the places of instructions show.
#include <cJSON.h>

#include "front/llvm/debug_info.h"
#include "front/llvm/harden.h"

// A block or a function, in one inlined copy. {0} is unknown.
typedef struct {
    LLVMMetadataRef block;
    LLVMMetadataRef inlined_at;
} Scope;

// The thread passes between these two scopes when it has run what comes before `at`.
typedef struct {
    LLVMValueRef at;
    Scope from;
    Scope to;
} Crossing;

typedef struct {
    const Hardener *hardener;
    const PointerMap *declarations;
    VEC(Crossing) crossings;
    VEC(Scope) labels;
} Jumps;

enum { DEEPEST = 1000 }; // the verifier lets a block lie in itself

static LLVMMetadataRef parent_of(const Jumps *jumps, LLVMMetadataRef block) {
    Node operands[NODE_SCOPE + 1]; // all that a block has
    LLVMGetMDNodeOperands(LLVMMetadataAsValue(jumps->hardener->loader->context, block), operands);
    return operands[NODE_SCOPE] ? LLVMValueAsMetadata(operands[NODE_SCOPE]) : NULL;
}

// An #include or a #line begins no block.
static Scope make_scope(const Jumps *jumps, LLVMMetadataRef block, LLVMMetadataRef inlined_at) {
    for (unsigned depth = 0; block && depth < DEEPEST &&
                             LLVMGetMetadataKind(block) == LLVMDILexicalBlockFileMetadataKind;
         depth++) {
        block = parent_of(jumps, block);
    }
    return (Scope){block, inlined_at};
}

static Scope scope_at(const Jumps *jumps, LLVMMetadataRef location) {
    return location ? make_scope(jumps, LLVMDILocationGetScope(location),
                                 LLVMDILocationGetInlinedAt(location))
                    : (Scope){0};
}

static Scope around(const Jumps *jumps, Scope scope) {
    return LLVMGetMetadataKind(scope.block) == LLVMDILexicalBlockMetadataKind
               ? make_scope(jumps, parent_of(jumps, scope.block), scope.inlined_at)
               : scope_at(jumps, scope.inlined_at);
}

static bool is_same(Scope a, Scope b) {
    return a.block == b.block && a.inlined_at == b.inlined_at;
}

static bool encloses(const Jumps *jumps, Scope outer, Scope inner) {
    for (unsigned depth = 0; inner.block && depth < DEEPEST; depth++) {
        if (is_same(outer, inner)) {
            return true;
        }
        inner = around(jumps, inner);
    }
    return false;
}

static Scope around_both(const Jumps *jumps, Scope a, Scope b) {
    for (unsigned depth = 0; a.block && depth < DEEPEST && !encloses(jumps, a, b); depth++) {
        a = around(jumps, a);
    }
    return a;
}

static Scope label_scope(const Jumps *jumps, LLVMBasicBlockRef block) {
    LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(LLVMGetFirstInstruction(block));
    return record && LLVMDbgRecordGetKind(record) == LLVMDbgRecordLabel
               ? scope_at(jumps, LLVMDbgRecordGetDebugLoc(record))
               : (Scope){0};
}

// Clang gives some branches the place of whatever came before: one that closes a loop, and one
// between two labels. It places the end of a lifetime outside the block, also for a `goto` that
// stays.
static Scope scope_of(const Jumps *jumps, LLVMValueRef instruction) {
    enum { LOOP_START = 1 };
    Loader *loader = jumps->hardener->loader;
    if (has_prefix(callee_name(instruction), "llvm.lifetime.end")) {
        return (Scope){0};
    }
    if (LLVMIsABranchInst(instruction)) {
        unsigned kind = LLVMGetMDKindIDInContext(loader->context, "llvm.loop", strlen("llvm.loop"));
        Node start =
            LLVMIsAMDNode(node_operand(loader, LLVMGetMetadata(instruction, kind), LOOP_START));
        if (start &&
            LLVMGetMetadataKind(LLVMValueAsMetadata(start)) == LLVMDILocationMetadataKind) {
            return scope_at(jumps, LLVMValueAsMetadata(start));
        }
        Scope label = label_scope(jumps, LLVMGetInstructionParent(instruction));
        if (label.block && !LLVMGetPreviousInstruction(instruction)) {
            return label;
        }
    }
    return scope_at(jumps, LLVMInstructionGetDebugLoc(instruction));
}

static Scope first_scope(const Jumps *jumps, LLVMBasicBlockRef block) {
    Scope scope = label_scope(jumps, block);
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at && !scope.block;
         at = LLVMGetNextInstruction(at)) {
        scope = scope_of(jumps, at);
    }
    return scope;
}

// Clang leaves a block's destructors by a switch on a slot of its own, while the result is alive.
static bool is_written_switch(const Jumps *jumps, LLVMValueRef jump) {
    LLVMValueRef load = LLVMIsASwitchInst(jump) ? LLVMIsALoadInst(LLVMGetOperand(jump, 0)) : NULL;
    LLVMValueRef slot = load ? LLVMIsAAllocaInst(LLVMGetOperand(load, 0)) : NULL;
    bool is_clangs = slot && !map_get(jumps->declarations, slot) &&
                     (!*value_name(slot) || is_destination_slot(slot));
    return LLVMIsASwitchInst(jump) && !is_clangs;
}

static void add_crossing(Jumps *jumps, LLVMValueRef at, Scope from, Scope to) {
    if (from.block && to.block && !LLVMIsAPHINode(at) && !LLVMIsALandingPadInst(at) &&
        !encloses(jumps, to, from)) {
        loader_require(jumps->hardener->loader,
                       VEC_PUSH(&jumps->crossings, (Crossing){at, from, to}));
    }
}

// A `goto` that runs destructors goes on by a branch with no place. Clang places those outside
// their block, which the `goto` may never have left.
static bool resumes_goto(const Jumps *jumps, LLVMValueRef branch) {
    return !LLVMInstructionGetDebugLoc(branch) &&
           label_scope(jumps, LLVMGetSuccessor(branch, 0)).block;
}

// A computed `goto` passes through a block that all of them share.
static void add_edges(Jumps *jumps, LLVMValueRef jump, Scope from) {
    if (LLVMIsASwitchInst(jump) ? !is_written_switch(jumps, jump)
                                : !LLVMIsABranchInst(jump) || resumes_goto(jumps, jump)) {
        return;
    }
    LLVMValueRef next = LLVMGetBasicBlockTerminator(LLVMGetSuccessor(jump, 0));
    LLVMValueRef choice = LLVMIsAIndirectBrInst(next) ? next : jump;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(choice); i++) {
        add_crossing(jumps, jump, from, first_scope(jumps, LLVMGetSuccessor(choice, i)));
    }
}

static void find_crossings(Jumps *jumps) {
    EACH_BLOCK(block, jumps->hardener->function) {
        Scope current = label_scope(jumps, block);
        loader_require(jumps->hardener->loader,
                       !current.block || VEC_PUSH(&jumps->labels, current));
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
             at = LLVMGetNextInstruction(at)) {
            Scope scope = scope_of(jumps, at);
            add_crossing(jumps, at, current, scope);
            current = scope.block ? scope : current;
        }
        add_edges(jumps, LLVMGetBasicBlockTerminator(block), current);
    }
}

static bool is_case(LLVMBasicBlockRef block) {
    const char *name = LLVMGetBasicBlockName(block);
    return has_prefix(name, "sw.bb") || has_prefix(name, "sw.default");
}

// The block directly in `outer` that holds `inner`, if any.
static Scope child_towards(const Jumps *jumps, Scope outer, Scope inner) {
    for (unsigned depth = 0; inner.block && depth < DEEPEST; depth++) {
        if (is_same(around(jumps, inner), outer)) {
            return inner;
        }
        inner = around(jumps, inner);
    }
    return (Scope){0};
}

// The body of the switch that has a case here. A block may start with the switch's own place.
static Scope switch_body(const Jumps *jumps, LLVMBasicBlockRef block) {
    Scope outside = {0};
    Scope body = {0};
    EACH_USE(use, LLVMBasicBlockAsValue(block)) {
        if (is_case(block) && is_written_switch(jumps, LLVMGetUser(use))) {
            outside = scope_of(jumps, LLVMGetUser(use));
        }
    }
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at && outside.block && !body.block;
         at = next_instruction(at)) {
        body = child_towards(jumps, outside, scope_of(jumps, at));
    }
    return body;
}

// The outermost scope that a declaration could have in dead code just before the block, if any.
static Scope scope_of_gap(const Jumps *jumps, LLVMBasicBlockRef block, Scope before) {
    if (label_scope(jumps, block).block || !LLVMGetFirstUse(LLVMBasicBlockAsValue(block))) {
        Scope after = first_scope(jumps, block);
        return after.block ? around_both(jumps, before, after) : before;
    }
    return switch_body(jumps, block);
}

// Of the nearest earlier variable that is not inlined, or NULL.
static LLVMValueRef previous_declaration(const Jumps *jumps, LLVMValueRef slot) {
    while ((slot = LLVMGetPreviousInstruction(slot))) {
        LLVMValueRef declaration = map_get(jumps->declarations, slot);
        if (declaration && !scope_of(jumps, declaration).inlined_at) {
            return declaration;
        }
    }
    return NULL;
}

static Scope scope_of_uses(const Jumps *jumps, LLVMValueRef slot) {
    Scope all = {0};
    EACH_USE(use, slot) {
        Scope scope = scope_of(jumps, LLVMGetUser(use));
        all = use == LLVMGetFirstUse(slot) ? scope : around_both(jumps, all, scope);
    }
    return all;
}

// Clang says nothing of a variable that is declared in dead code, as before a switch's first case.
// But slots and blocks are in the source's order: so that code lies after the previous declaration
// and before the first use, and in a scope around every use. If several places fit, only the
// outermost cannot clear a variable that is alive.
static Scope infer_scope(const Jumps *jumps, LLVMValueRef slot, Scope used) {
    PointerMap users = {0};
    EACH_USE(use, slot) {
        map_set(jumps->hardener->loader, &users, LLVMGetUser(use), slot);
    }
    LLVMValueRef at = previous_declaration(jumps, slot);
    Scope before = {0};
    Scope found = {0};
    for (at = at ? at : slot; at && !map_get(&users, at);) {
        before = scope_of(jumps, at).block ? scope_of(jumps, at) : before;
        at = next_instruction(at);
        Scope gap = at && !LLVMGetPreviousInstruction(at)
                        ? scope_of_gap(jumps, LLVMGetInstructionParent(at), before)
                        : (Scope){0};
        found = encloses(jumps, gap, used) && !encloses(jumps, found, gap) ? gap : found;
    }
    map_free(&users);
    return at ? found : (Scope){0};
}

// The inliner makes a branch of a switch that has one case.
static bool is_switch_at(LLVMValueRef jump, int line) {
    bool chooses = LLVMIsASwitchInst(jump) || (LLVMIsABranchInst(jump) && LLVMIsConditional(jump) &&
                                               is_case(LLVMGetSuccessor(jump, 0)));
    return chooses && LLVMGetDebugLocLine(jump) == (unsigned)line;
}

// The body of the switch before whose first case the survey has seen the name, if any. LLVM numbers
// the slots that share a name.
static Scope surveyed_scope(const Jumps *jumps, LLVMValueRef slot, Scope used) {
    const Hardener *hardener = jumps->hardener;
    const cJSON *survey = map_get(&hardener->loader->surveys, hardener->source);
    const cJSON *name = NULL;
    Scope found = {0};
    cJSON_ArrayForEach(name, cJSON_GetObjectItem(survey, "before_cases")) {
        const char *rest = has_prefix(value_name(slot), name->string)
                               ? value_name(slot) + strlen(name->string)
                               : "?";
        for (size_t i = 0; !rest[strspn(rest, SLOT_SUFFIX)] && i < jumps->crossings.count; i++) {
            Crossing crossing = jumps->crossings.items[i];
            Scope body = is_switch_at(crossing.at, name->valueint)
                             ? child_towards(jumps, crossing.from, crossing.to)
                             : (Scope){0};
            // Of variables with one name, the innermost is the one that is used.
            found = encloses(jumps, body, used) && !encloses(jumps, body, found) ? body : found;
        }
    }
    return found;
}

// Clang's slots with these names carry a value past a block's destructors, and so seem to enter it
// again.
static bool may_be_clangs(LLVMValueRef slot) {
    static const char *const NAMES[] = {"", "tmp", "retval", "coerce", "nrvo", "varet"};
    const char *name = value_name(slot);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const char *rest = has_prefix(name, NAMES[i]) ? name + strlen(NAMES[i]) : "?";
        if (!rest[strspn(rest, SLOT_SUFFIX)] && *rest != 'i') {
            return true;
        }
    }
    return false;
}

// The inliner merges blocks and drops dead ones, so there only the function is certain.
static Scope guess_scope(const Jumps *jumps, LLVMValueRef slot) {
    Scope used = scope_of_uses(jumps, slot);
    bool is_inlined = strchr(value_name(slot), '.') != NULL;
    if (!used.block || is_inlined != (used.inlined_at != NULL)) {
        return (Scope){0};
    }
    Scope surveyed = surveyed_scope(jumps, slot, used);
    if (surveyed.block || may_be_clangs(slot)) {
        return surveyed;
    }
    if (!is_inlined) {
        return infer_scope(jumps, slot, used);
    }
    for (unsigned depth = 0; depth < DEEPEST && around(jumps, used).inlined_at == used.inlined_at;
         depth++) {
        used = around(jumps, used);
    }
    return used;
}

static bool has_label(const Jumps *jumps, Scope scope) {
    for (size_t i = 0; i < jumps->labels.count; i++) {
        if (encloses(jumps, scope, jumps->labels.items[i])) {
            return true;
        }
    }
    return false;
}

static void add_entrances(const Jumps *jumps, LLVMValueRef slot, Entrances *entrances) {
    LLVMValueRef declaration = map_get(jumps->declarations, slot);
    Scope scope = declaration ? scope_of(jumps, declaration) : (Scope){0};
    if (!declaration && jumps->hardener->source->facts) {
        scope = guess_scope(jumps, slot);
    }
    // Without a label only a switch can pass a declaration, but the inliner may make it a branch.
    bool takes_any = !declaration || scope.inlined_at || has_label(jumps, scope);
    LLVMValueRef last = NULL;
    for (size_t i = 0; scope.block && i < jumps->crossings.count; i++) {
        Crossing crossing = jumps->crossings.items[i];
        if (crossing.at != last && (takes_any || LLVMIsASwitchInst(crossing.at)) &&
            encloses(jumps, scope, crossing.to) && !encloses(jumps, scope, crossing.from)) {
            last = crossing.at;
            loader_require(jumps->hardener->loader, VEC_PUSH(entrances, (Entrance){slot, last}));
        }
    }
}

Entrances find_entrances(const Hardener *hardener, const Instructions *slots,
                         const PointerMap *declarations) {
    Jumps jumps = {.hardener = hardener, .declarations = declarations};
    Entrances entrances = {0};
    if (slots->count) {
        find_crossings(&jumps);
    }
    for (size_t i = 0; jumps.crossings.count && i < slots->count; i++) {
        add_entrances(&jumps, slots->items[i], &entrances);
    }
    VEC_FREE(&jumps.crossings);
    VEC_FREE(&jumps.labels);
    return entrances;
}
