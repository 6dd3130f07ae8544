#include "front/llvm/conversion.h"

// A value in each of its layouts.
typedef struct {
    LLVMValueRef outer;
    uint64_t outer_offset;
    LLVMValueRef memory;
    uint64_t memory_bit;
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
    convert(loader, shape, (Position){own, 0, at.memory, at.memory_bit}, OUT_OF_MEMORY);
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

// Only the live alternative is converted, so no other leaves a trace on the far side.
static void convert_choice(const Loader *loader, const Shape *shape, Position at, Direction way) {
    const ShapeMember *selector = &shape->members[shape->count - 1];
    LLVMTypeRef type = selector->shape->leaf;
    convert_member(loader, selector, at, way);
    LLVMValueRef live =
        build_load(loader, type, at.outer, at.outer_offset + selector->outer_offset);
    for (uint64_t i = 0; i < shape->alternative_count; i++) {
        const ShapeAlternative *alternative = &shape->alternatives[i];
        const ShapeMember *member = &shape->members[alternative->member];
        Position inner = {at.outer, at.outer_offset + member->outer_offset, at.memory,
                          at.memory_bit + alternative->memory_bit};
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
}

static void convert(const Loader *loader, const Shape *shape, Position at, Direction way) {
    if (shape->is_plain) {
        // Another member may live in a base class's tail padding.
        LLVMValueRef size = build_size(loader, (shape->data_end + 7) / 8);
        LLVMValueRef outer = byte_at(loader, at.outer, at.outer_offset);
        LLVMValueRef memory = byte_at(loader, at.memory, at.memory_bit / 8);
        LLVMBuildMemCpy(loader->builder, way == INTO_MEMORY ? memory : outer, 1,
                        way == INTO_MEMORY ? outer : memory, 1, size);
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

void build_conversion(const Loader *loader, const Shape *shape, LLVMValueRef count,
                      LLVMValueRef outer, LLVMValueRef memory, Direction way) {
    Position at = {outer, 0, memory, 0};
    if (count == build_size(loader, 1)) {
        convert(loader, shape, at, way);
    } else {
        convert_each(loader, shape, count, at, way);
    }
}
