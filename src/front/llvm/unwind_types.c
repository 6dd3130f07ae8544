// Which handler takes which type, from the std::type_info objects of the Itanium C++ ABI.
#include "front/llvm/unwind.h"

// The members of each sort of std::type_info, after its virtual table and its name.
enum { ONLY_BASE = 2, BASE_COUNT = 3, FIRST_BASE = 4, QUALIFIERS = 2, POINTEE = 3 };
enum { IS_VIRTUAL = 1, IS_PUBLIC = 2, FLAG_BITS = 8 };
enum { IS_CONST = 1, ALL_QUALIFIERS = 7, IS_NOEXCEPT = 0x40 };

// NULL if the type is only declared.
static LLVMValueRef member(LLVMValueRef type, unsigned index) {
    LLVMValueRef value = LLVMIsAGlobalVariable(type) ? LLVMGetInitializer(type) : NULL;
    return value ? LLVMGetAggregateElement(value, index) : NULL;
}

static int64_t number_in(LLVMValueRef value) {
    if (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMIntToPtr) {
        value = LLVMGetOperand(value, 0);
    }
    return LLVMIsAConstantInt(value) ? LLVMConstIntGetSExtValue(value) : 0;
}

static int64_t number(LLVMValueRef type, unsigned index) {
    return number_in(member(type, index));
}

static bool is_sort(LLVMValueRef type, const char *sort) {
    LLVMValueRef table = member(type, 0);
    table = LLVMIsAConstantExpr(table) ? LLVMGetOperand(table, 0) : table;
    return table && strstr(value_name(table), sort);
}

static bool is_named(LLVMValueRef type, const char *name) {
    return type && strcmp(value_name(type), name) == 0;
}

// A base within the whole object: at an offset in a virtual base, or in the whole if that is NULL.
typedef struct {
    LLVMValueRef within;
    int64_t offset;
} Part;

typedef struct {
    LLVMValueRef wanted;
    Match path;
    Match *match;
    Part found;
    bool is_found;
    bool is_public;
    bool is_ambiguous;
} BaseSearch;

static void search_bases(BaseSearch *search, LLVMValueRef type, Part part, bool is_public,
                         unsigned depth) {
    if (type == search->wanted) {
        search->is_ambiguous |= search->is_found && (search->found.within != part.within ||
                                                     search->found.offset != part.offset);
        search->is_found = true;
        search->found = part;
        search->is_public |= is_public;
        search->path.step_count = depth;
        *search->match = search->path;
        return;
    }
    bool has_one = is_sort(type, "__si_class_type_info");
    int64_t count = is_sort(type, "__vmi_class_type_info") ? number(type, BASE_COUNT) : has_one;
    for (unsigned i = 0; i < count && depth < COUNT_OF(search->path.steps); i++) {
        LLVMValueRef base = member(type, has_one ? ONLY_BASE : FIRST_BASE + 2 * i);
        if (!base) {
            return;
        }
        int64_t flags = has_one ? IS_PUBLIC : number(type, FIRST_BASE + 2 * i + 1);
        int64_t offset = flags >> FLAG_BITS;
        search->path.steps[depth].offset = offset;
        search->path.steps[depth].is_virtual = flags & IS_VIRTUAL;
        Part inner =
            flags & IS_VIRTUAL ? (Part){base, 0} : (Part){part.within, part.offset + offset};
        search_bases(search, base, inner, is_public && flags & IS_PUBLIC, depth + 1);
    }
}

static bool has_base(LLVMValueRef type, LLVMValueRef base, Match *match) {
    BaseSearch search = {.wanted = base, .path = *match, .match = match};
    search_bases(&search, type, (Part){0}, true, 0);
    return search.is_public && !search.is_ambiguous;
}

bool type_is_pointer(LLVMValueRef type) {
    return is_sort(type, "__pointer_type_info") && member(type, POINTEE);
}

// Qualifiers may be added below the first level only if every level above is const.
static bool pointer_converts(LLVMValueRef from, LLVMValueRef to, Match *match) {
    bool is_const_above = true;
    for (unsigned level = 0;
         level < COUNT_OF(match->steps) && type_is_pointer(from) && type_is_pointer(to); level++) {
        int64_t dropped = number(from, QUALIFIERS) & ~number(to, QUALIFIERS);
        int64_t added = number(to, QUALIFIERS) & ~number(from, QUALIFIERS);
        if (!is_const_above || dropped & ALL_QUALIFIERS || added & IS_NOEXCEPT) {
            return false;
        }
        is_const_above = number(to, QUALIFIERS) & IS_CONST;
        from = member(from, POINTEE);
        to = member(to, POINTEE);
        if (from == to) {
            return true;
        }
        if (!level && is_named(to, "_ZTIv")) {
            return !is_sort(from, "__function_type_info");
        }
        if (!level && !type_is_pointer(from)) {
            return has_base(from, to, match);
        }
    }
    return false;
}

// The entry at `position` in the virtual table of the part at `offset` in a whole object. Each
// part's table has its distance to the whole, then the type, and is pointed to just after that.
static bool find_in_table(LLVMValueRef type, int64_t offset, int64_t position, int64_t *entry) {
    EACH_USE(use, type) {
        LLVMValueRef table = LLVMIsAConstantArray(LLVMGetUser(use));
        LLVMUseRef outer = table ? LLVMGetFirstUse(table) : NULL;
        outer = outer ? LLVMGetFirstUse(LLVMGetUser(outer)) : NULL;
        if (!outer || !has_prefix(value_name(LLVMGetUser(outer)), "_ZTV")) {
            continue;
        }
        unsigned at = 0;
        while (LLVMGetOperand(table, at) != type) {
            at++;
        }
        int64_t index = at + 1 + position / 8;
        if (at && number_in(LLVMGetOperand(table, at - 1)) == -offset && index >= 0 && index < at) {
            *entry = number_in(LLVMGetOperand(table, (unsigned)index));
            return true;
        }
    }
    return false;
}

// A thrown object is whole, so even its virtual bases lie at constant offsets.
static void fold_steps(LLVMValueRef type, Match *match) {
    int64_t offset = 0;
    for (unsigned i = 0; i < match->step_count; i++) {
        int64_t step = match->steps[i].offset;
        if (match->steps[i].is_virtual && !find_in_table(type, offset, step, &step)) {
            return;
        }
        offset = (int64_t)((uint64_t)offset + (uint64_t)step);
    }
    match->step_count = 1;
    match->steps[0].offset = offset;
    match->steps[0].is_virtual = false;
}

bool type_matches(LLVMValueRef thrown, LLVMValueRef handler, Match *match) {
    *match = (Match){.passing = type_is_pointer(handler) ? PASS_POINTER : PASS_OBJECT};
    if (thrown == handler) {
        return true;
    }
    if (match->passing == PASS_OBJECT) {
        bool is_base = has_base(thrown, handler, match);
        fold_steps(thrown, match);
        return is_base;
    }
    if (is_named(thrown, "_ZTIDn")) {
        match->passing = PASS_NULL;
        return true;
    }
    return pointer_converts(thrown, handler, match);
}

static LLVMValueRef build_offset(const Loader *loader, LLVMValueRef pointer, LLVMValueRef offset) {
    return LLVMBuildGEP2(loader->builder, LLVMInt8TypeInContext(loader->context), pointer, &offset,
                         1, "");
}

static LLVMValueRef build_steps(const Loader *loader, const Match *match, LLVMValueRef object) {
    LLVMTypeRef word = LLVMInt64TypeInContext(loader->context);
    for (unsigned i = 0; i < match->step_count; i++) {
        LLVMValueRef offset = LLVMConstInt(word, (uint64_t)match->steps[i].offset, true);
        if (match->steps[i].is_virtual) {
            LLVMValueRef table = LLVMBuildLoad2(loader->builder, LLVMTypeOf(object), object, "");
            offset = LLVMBuildLoad2(loader->builder, word, build_offset(loader, table, offset), "");
        }
        object = LLVMIsNull(offset) ? object : build_offset(loader, object, offset);
    }
    return object;
}

LLVMValueRef build_match(const Loader *loader, const Match *match, LLVMValueRef pointer) {
    LLVMBuilderRef builder = loader->builder;
    LLVMTypeRef type = LLVMTypeOf(pointer);
    if (match->passing != PASS_POINTER) {
        return match->passing == PASS_NULL ? LLVMConstNull(type)
                                           : build_steps(loader, match, pointer);
    }
    if (!match->step_count) {
        return pointer;
    }
    LLVMBasicBlockRef from[2] = {LLVMGetInsertBlock(builder)};
    LLVMValueRef function = LLVMGetBasicBlockParent(from[0]);
    from[1] = LLVMAppendBasicBlockInContext(loader->context, function, "");
    LLVMBasicBlockRef after = LLVMAppendBasicBlockInContext(loader->context, function, "");
    LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, pointer, ""), after, from[1]);
    LLVMPositionBuilderAtEnd(builder, from[1]);
    LLVMValueRef values[] = {pointer, build_steps(loader, match, pointer)};
    LLVMBuildBr(builder, after);
    LLVMPositionBuilderAtEnd(builder, after);
    LLVMValueRef merged = LLVMBuildPhi(builder, type, "");
    LLVMAddIncoming(merged, values, from, 2);
    return merged;
}
