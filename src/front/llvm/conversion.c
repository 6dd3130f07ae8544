#include "front/llvm/conversion.h"
#include "front/llvm/values.h"

// A value in each of its layouts.
typedef struct {
    LLVMValueRef outer;
    uint64_t outer_offset;
    LLVMValueRef memory;
    uint64_t memory_bit;
    LLVMValueRef length; // of a slice
} Position;

static void convert(const Loader *loader, const Shape *shape, Position at, Direction way);

static LLVMValueRef moved(const Loader *loader, LLVMValueRef base, LLVMValueRef bytes) {
    return LLVMBuildGEP2(loader->builder, LLVMInt8TypeInContext(loader->context), base, &bytes, 1,
                         "");
}

static LLVMValueRef byte_at(const Loader *loader, LLVMValueRef base, uint64_t offset) {
    return offset ? moved(loader, base, build_size(loader, offset)) : base;
}

LLVMValueRef build_load(const Loader *loader, LLVMTypeRef type, LLVMValueRef base,
                        uint64_t offset) {
    LLVMValueRef value = LLVMBuildLoad2(loader->builder, type, byte_at(loader, base, offset), "");
    LLVMSetAlignment(value, 1);
    return value;
}

void build_store(const Loader *loader, LLVMValueRef value, LLVMValueRef base, uint64_t offset) {
    LLVMSetAlignment(LLVMBuildStore(loader->builder, value, byte_at(loader, base, offset)), 1);
}

LLVMValueRef build_zeroed(const Loader *loader, LLVMValueRef size, uint64_t alignment) {
    LLVMTypeRef byte = LLVMInt8TypeInContext(loader->context);
    LLVMValueRef memory = LLVMBuildArrayAlloca(loader->builder, byte, size, "");
    LLVMSetAlignment(memory, (unsigned)(alignment & -alignment));
    LLVMBuildMemSet(loader->builder, memory, LLVMConstNull(byte), size, 1);
    return memory;
}

LLVMValueRef build_named_call(const Loader *loader, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, unsigned count) {
    LLVMTypeRef types[] = {LLVMTypeOf(arguments[0]), LLVMTypeOf(arguments[count - 1])};
    LLVMTypeRef type = LLVMFunctionType(result, types, count, false);
    LLVMValueRef callee = declare_function(loader->module, name, type);
    return LLVMBuildCall2(loader->builder, type, callee, arguments, count, "");
}

// The program may free it. It is never empty, so that it is never null.
static LLVMValueRef build_heap_zeroed(const Loader *loader, LLVMValueRef size, uint64_t alignment) {
    LLVMBuilderRef builder = loader->builder;
    LLVMValueRef unit = build_size(loader, alignment & -alignment);
    LLVMValueRef arguments[] = {
        unit, LLVMBuildSelect(builder, LLVMBuildIsNull(builder, size, ""), unit, size, "")};
    LLVMValueRef memory = build_named_call(
        loader, "aligned_alloc", LLVMPointerTypeInContext(loader->context, 0), arguments, 2);
    LLVMBuildMemSet(builder, memory, LLVMConstNull(LLVMInt8TypeInContext(loader->context)), size,
                    1);
    return memory;
}

static LLVMBasicBlockRef new_block(const Loader *loader) {
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(loader->builder));
    return LLVMAppendBasicBlockInContext(loader->context, function, "");
}

// Goes on in a block that runs if the bit is set, and returns the block for after it.
static LLVMBasicBlockRef begin_if(const Loader *loader, LLVMValueRef bit) {
    LLVMBasicBlockRef body = new_block(loader);
    LLVMBasicBlockRef after = new_block(loader);
    LLVMBuildCondBr(loader->builder, bit, body, after);
    LLVMPositionBuilderAtEnd(loader->builder, body);
    return after;
}

// A bit-field is or-ed into the bytes that it touches.
static void convert_leaf(const Loader *loader, const Shape *shape, Position at, Direction way) {
    LLVMBuilderRef builder = loader->builder;
    unsigned shift = at.memory_bit % 8;
    unsigned bits = (unsigned)shape->memory_bits;
    LLVMTypeRef span = LLVMIntTypeInContext(loader->context, (shift + bits + 7) / 8 * 8);
    LLVMValueRef amount = LLVMConstInt(span, shift, false);
    LLVMValueRef bytes = build_load(loader, span, at.memory, at.memory_bit / 8);
    if (way == OUT_OF_MEMORY) {
        LLVMValueRef shifted = LLVMBuildLShr(builder, bytes, amount, "");
        build_store(loader, LLVMBuildIntCast2(builder, shifted, shape->leaf, false, ""), at.outer,
                    at.outer_offset);
        return;
    }
    LLVMValueRef value =
        LLVMBuildIntCast2(builder, build_load(loader, shape->leaf, at.outer, at.outer_offset),
                          LLVMIntTypeInContext(loader->context, bits), shape->is_signed, "");
    value = LLVMBuildShl(builder, LLVMBuildIntCast2(builder, value, span, false, ""), amount, "");
    build_store(loader, LLVMBuildOr(builder, bytes, value, ""), at.memory, at.memory_bit / 8);
}

static void convert_each(const Loader *loader, const Shape *element, LLVMValueRef count,
                         Position at, Direction way) {
    LLVMBuilderRef builder = loader->builder;
    LLVMBasicBlockRef sources[] = {LLVMGetInsertBlock(builder), NULL};
    LLVMBasicBlockRef head = new_block(loader);
    LLVMBuildBr(builder, head);
    LLVMPositionBuilderAtEnd(builder, head);
    LLVMValueRef index = LLVMBuildPhi(builder, LLVMTypeOf(count), "");
    LLVMBasicBlockRef after =
        begin_if(loader, LLVMBuildICmp(builder, LLVMIntULT, index, count, ""));
    at.outer = moved(loader, at.outer,
                     LLVMBuildMul(builder, index, build_size(loader, element->outer_size), ""));
    at.memory =
        moved(loader, at.memory,
              LLVMBuildMul(builder, index, build_size(loader, element->memory_bits / 8), ""));
    convert(loader, element, at, way);
    LLVMValueRef indices[] = {build_size(loader, 0),
                              LLVMBuildAdd(builder, index, build_size(loader, 1), "")};
    sources[1] = LLVMGetInsertBlock(builder);
    LLVMAddIncoming(index, indices, sources, 2);
    LLVMBuildBr(builder, head);
    LLVMPositionBuilderAtEnd(builder, after);
}

static void convert_member(const Loader *loader, const ShapeMember *member, Position at,
                           Direction way) {
    at.outer_offset += member->outer_offset;
    at.memory_bit += member->memory_bit;
    convert(loader, member->shape, at, way);
}

// Takes a value out of memory, into the numbers of another shape.
static void show_as(const Loader *loader, const Shape *shape, const Shape *shown, Position at) {
    LLVMValueRef own = build_zeroed(loader, build_size(loader, shape->outer_size), 1);
    convert(loader, shape, (Position){own, 0, at.memory, at.memory_bit, NULL}, OUT_OF_MEMORY);
    for (uint64_t i = 0; i < shape->numbers; i++) {
        uint64_t from = 0;
        uint64_t to = at.outer_offset;
        const Shape *number = shape_number(shape, i, &from);
        const Shape *place = shape_number(shown, i, &to);
        if (shape_is_integer(number)) {
            LLVMValueRef value = build_load(loader, number->leaf, own, from);
            value = LLVMBuildIntCast2(loader->builder, value, place->leaf, number->is_signed, "");
            build_store(loader, value, at.outer, to);
        } else {
            LLVMBuildMemCpy(loader->builder, byte_at(loader, at.outer, to), 1,
                            byte_at(loader, own, from), 1, build_size(loader, number->outer_size));
        }
    }
}

static LLVMValueRef tag_of(const Loader *loader, const ShapeTag *tag, const ShapeVariant *variant) {
    return LLVMBuildIntCast2(loader->builder, variant->tag, tag->type, false, "");
}

// One variant needs no test: the one without a tag, or else the last.
static LLVMValueRef load_selector(const Loader *loader, const ShapeTag *tag, LLVMTypeRef type,
                                  Position at) {
    const ShapeVariant *rest = tag->variants;
    while (rest->tag && rest + 1 < tag->variants + tag->count) {
        rest++;
    }
    LLVMValueRef live = LLVMConstInt(type, rest->selector, false);
    LLVMValueRef stored =
        tag->type ? build_load(loader, tag->type, at.memory, (at.memory_bit + tag->memory_bit) / 8)
                  : NULL;
    for (const ShapeVariant *variant = tag->variants; variant < tag->variants + tag->count;
         variant++) {
        if (variant != rest) {
            LLVMValueRef is_live =
                LLVMBuildICmp(loader->builder, LLVMIntEQ, stored, tag_of(loader, tag, variant), "");
            live = LLVMBuildSelect(loader->builder, is_live,
                                   LLVMConstInt(type, variant->selector, false), live, "");
        }
    }
    return live;
}

// This comes after the data, whose padding may cover the tag.
static void store_tag(const Loader *loader, const ShapeTag *tag, LLVMValueRef live, Position at) {
    for (const ShapeVariant *variant = tag->variants; variant < tag->variants + tag->count;
         variant++) {
        if (variant->tag) {
            LLVMValueRef own = LLVMConstInt(LLVMTypeOf(live), variant->selector, false);
            LLVMBasicBlockRef after =
                begin_if(loader, LLVMBuildICmp(loader->builder, LLVMIntEQ, live, own, ""));
            build_store(loader, tag_of(loader, tag, variant), at.memory,
                        (at.memory_bit + tag->memory_bit) / 8);
            LLVMBuildBr(loader->builder, after);
            LLVMPositionBuilderAtEnd(loader->builder, after);
        }
    }
}

// Only the live alternative is converted, so no other leaves a trace on the far side.
static void convert_choice(const Loader *loader, const Shape *shape, Position at, Direction way) {
    const ShapeMember *selector = &shape->members[shape->count - 1];
    LLVMTypeRef type = selector->shape->leaf;
    if (!shape->tag) {
        convert_member(loader, selector, at, way);
    } else if (way == OUT_OF_MEMORY) {
        build_store(loader, load_selector(loader, shape->tag, type, at), at.outer,
                    at.outer_offset + selector->outer_offset);
    }
    LLVMValueRef live =
        build_load(loader, type, at.outer, at.outer_offset + selector->outer_offset);
    for (uint64_t i = 0; i < shape->alternative_count; i++) {
        const ShapeAlternative *alternative = &shape->alternatives[i];
        const ShapeMember *member = &shape->members[alternative->member];
        Position inner = {at.outer, at.outer_offset + member->outer_offset, at.memory,
                          at.memory_bit + alternative->memory_bit, NULL};
        LLVMValueRef own = LLVMConstInt(type, alternative->selector, false);
        LLVMBasicBlockRef after =
            begin_if(loader, LLVMBuildICmp(loader->builder, LLVMIntEQ, live, own, ""));
        if (member->shape == alternative->shape) {
            convert(loader, member->shape, inner, way);
        } else {
            show_as(loader, alternative->shape, member->shape, inner);
        }
        LLVMBuildBr(loader->builder, after);
        LLVMPositionBuilderAtEnd(loader->builder, after);
    }
    if (shape->tag && way == INTO_MEMORY) {
        store_tag(loader, shape->tag, live, at);
    }
}

// Where the program finds the targets, converted. It may borrow plain ones from the input itself.
static LLVMValueRef place_targets(const Loader *loader, const ShapeHolder *holder, Position at) {
    const Shape *target = holder->target;
    if (holder->holding == HOLDS_BORROWED && target->is_plain) {
        return byte_at(loader, at.outer, at.outer_offset);
    }
    LLVMValueRef size = build_size(loader, target->memory_bits / 8);
    size = holder->length_count ? LLVMBuildMul(loader->builder, at.length, size, "") : size;
    at.memory = (holder->holding == HOLDS_OWNED ? build_heap_zeroed
                                                : build_zeroed)(loader, size, target->alignment);
    at.memory_bit = 0;
    if (!holder->length_count) {
        convert(loader, target, at, INTO_MEMORY);
    } else if (target->is_plain) {
        LLVMBuildMemCpy(loader->builder, at.memory, 1, at.outer, 1, size);
    } else {
        convert_each(loader, target, at.length, at, INTO_MEMORY);
    }
    return at.memory;
}

static void convert_held(const Loader *loader, const ShapeHolder *holder, Position at,
                         Direction way) {
    uint64_t offset = (at.memory_bit + holder->memory_bit) / 8;
    if (holder->holding == HOLDS_IN_PLACE) {
        at.memory_bit += holder->memory_bit;
        convert(loader, holder->target, at, way);
    } else if (way == OUT_OF_MEMORY) {
        at.memory = build_load(loader, LLVMTypeOf(at.memory), at.memory, offset);
        at.memory_bit = 0;
        convert(loader, holder->target, at, way);
    } else {
        build_store(loader, place_targets(loader, holder, at), at.memory, offset);
        for (unsigned i = 0; i < holder->length_count; i++) {
            build_store(loader, at.length, at.memory, (at.memory_bit + holder->length_bits[i]) / 8);
        }
    }
}

static void convert(const Loader *loader, const Shape *shape, Position at, Direction way) {
    if (shape->is_plain) {
        // Another member may live in a base class's tail padding.
        LLVMValueRef size = build_size(loader, (shape->data_end + 7) / 8);
        LLVMValueRef outer = byte_at(loader, at.outer, at.outer_offset);
        LLVMValueRef memory = byte_at(loader, at.memory, at.memory_bit / 8);
        LLVMBuildMemCpy(loader->builder, way == INTO_MEMORY ? memory : outer, 1,
                        way == INTO_MEMORY ? outer : memory, 1, size);
    } else if (shape->holder) {
        convert_held(loader, shape->holder, at, way);
    } else if (shape->kind == SHAPE_LEAF) {
        convert_leaf(loader, shape, at, way);
    } else if (shape->element) {
        convert_each(loader, shape->element, build_size(loader, shape->count), at, way);
    } else if (shape->alternatives) {
        convert_choice(loader, shape, at, way);
    } else {
        for (uint64_t i = 0; i < shape->count; i++) {
            convert_member(loader, &shape->members[i], at, way);
        }
    }
}

void build_slice(const Loader *loader, const Shape *shape, LLVMValueRef length, LLVMValueRef outer,
                 LLVMValueRef memory) {
    convert(loader, shape, (Position){outer, 0, memory, 0, length}, INTO_MEMORY);
}

void build_conversion(const Loader *loader, const Shape *shape, LLVMValueRef count,
                      LLVMValueRef outer, LLVMValueRef memory, Direction way) {
    Position at = {outer, 0, memory, 0, NULL};
    if (count == build_size(loader, 1)) {
        convert(loader, shape, at, way);
    } else {
        convert_each(loader, shape, count, at, way);
    }
}
