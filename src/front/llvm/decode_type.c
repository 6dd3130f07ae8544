// Types and their layout. We lay out aggregates ourselves: LLVM's sizes wrap round, and it would
// give a field the size and alignment of its stand-in.
#include "front/llvm/decoder.h"

typedef struct {
    IrType type;
    size_t height; // of nesting
} DecodedType;

static const char *type_name(Loader *loader, LLVMTypeRef type) {
    const char *name = LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMGetStructName(type) : NULL;
    if (name) {
        Lexer lexer = {name, strchr(name, '\0')};
        bool is_plain = lexer_next(&lexer).kind == TOKEN_WORD && lexer.at == lexer.end;
        return keep_format(loader, is_plain ? "%%%s" : "%%\"%s\"", name);
    }
    char *printed = LLVMPrintTypeToString(type);
    Text text = {0};
    stand_ins_respell(&loader->stand_ins, &text, (Lexer){printed, strchr(printed, '\0')});
    loader_require(loader, !text.failed);
    name = keep_text(loader, text.items, text.count);
    text_free(&text);
    LLVMDisposeMessage(printed);
    return name;
}

static void set_leaf(IrType *decoded, IrTypeKind kind, LLVMTargetDataRef data, LLVMTypeRef type) {
    decoded->kind = kind;
    decoded->bits = (uint32_t)LLVMSizeOfTypeInBits(data, type);
    decoded->size = LLVMABISizeOfType(data, type);
    decoded->store_size = LLVMStoreSizeOfType(data, type);
    decoded->alignment = LLVMABIAlignmentOfType(data, type);
    decoded->leaves = 1;
}

const IrType *decode_dialect_type(Decoder *decoder, const DialectType *dialect) {
    DecodedType *decoded = map_get(&decoder->program.types, dialect);
    if (decoded) {
        return &decoded->type;
    }
    decoded = KEEP(decoder->loader, DecodedType, 1);
    IrType *type = &decoded->type;
    *type = (IrType){.name = dialect->keyword,
                     .modulus = dialect->modulus,
                     .curve = dialect->curve,
                     .size = dialect->size,
                     .store_size = dialect->size,
                     .alignment = 1};
    if (dialect->curve) {
        type->kind = IR_TYPE_ARRAY;
        type->count = type->leaves = 2;
        type->element = decode_dialect_type(decoder, dialect->base_field);
    } else {
        type->kind = IR_TYPE_FIELD;
        type->bits = 8 * dialect->size;
        type->leaves = 1;
    }
    map_set(decoder->loader, &decoder->program.types, dialect, decoded);
    return type;
}

static const IrType *decode_in_layout(Decoder *decoder, LLVMTypeRef type);

static const IrType *add_part(Decoder *decoder, DecodedType *whole, LLVMTypeRef type) {
    const IrType *part = decode_in_layout(decoder, type);
    size_t height = ((const DecodedType *)part)->height + 1;
    whole->height = height > whole->height ? height : whole->height;
    whole->type.unsupported = whole->type.unsupported ? whole->type.unsupported : part->unsupported;
    return part;
}

static void decode_array(Decoder *decoder, DecodedType *decoded, LLVMTypeRef type) {
    IrType *array = &decoded->type;
    array->kind = IR_TYPE_ARRAY;
    array->count = LLVMGetArrayLength2(type);
    array->element = add_part(decoder, decoded, LLVMGetElementType(type));
    array->size = array->store_size = saturating_multiply(array->count, array->element->size);
    array->leaves = saturating_multiply(array->count, array->element->leaves);
    array->alignment = array->element->alignment;
}

static void decode_vector(Decoder *decoder, DecodedType *decoded, LLVMTypeRef type) {
    IrType *vector = &decoded->type;
    if (decode_in_layout(decoder, LLVMGetElementType(type))->curve) {
        return; // a lane is one leaf, so there are no vectors of points
    }
    vector->kind = IR_TYPE_VECTOR;
    vector->count = vector->leaves = LLVMGetVectorSize(type);
    vector->element = add_part(decoder, decoded, LLVMGetElementType(type));
    uint32_t bits = vector->element->bits;
    LLVMTypeRef packed = LLVMVectorType(LLVMIntTypeInContext(decoder->loader->context, bits),
                                        (unsigned)vector->count);
    vector->store_size = (vector->count * bits + 7) / 8;
    // The C API cuts an alignment to 32 bits.
    unsigned alignment = LLVMABIAlignmentOfType(decoder->layout->data, packed);
    vector->alignment = alignment ? alignment : (uint64_t)1 << 32;
    vector->size = align_up(vector->store_size, vector->alignment);
}

static void decode_struct(Decoder *decoder, DecodedType *decoded, LLVMTypeRef type) {
    Loader *loader = decoder->loader;
    IrType *record = &decoded->type;
    unsigned count = LLVMCountStructElementTypes(type);
    const IrType **members = KEEP(loader, const IrType *, count);
    uint64_t *offsets = KEEP(loader, uint64_t, count);
    bool is_packed = LLVMIsPackedStruct(type);
    uint64_t end = 0;
    for (unsigned i = 0; i < count; i++) {
        members[i] = add_part(decoder, decoded, LLVMStructGetTypeAtIndex(type, i));
        uint64_t alignment = is_packed ? 1 : members[i]->alignment;
        offsets[i] = align_up(end, alignment);
        end = saturating_add(offsets[i], members[i]->size);
        record->alignment = alignment > record->alignment ? alignment : record->alignment;
        record->leaves = saturating_add(record->leaves, members[i]->leaves);
    }
    record->store_size = align_up(end, record->alignment);
    LLVMTypeRef empty = LLVMStructTypeInContext(loader->context, NULL, 0, is_packed);
    uint64_t least = LLVMABIAlignmentOfType(decoder->layout->data, empty);
    record->alignment = least > record->alignment ? least : record->alignment;
    record->size = align_up(record->store_size, record->alignment);
    record->kind = IR_TYPE_STRUCT;
    record->count = count;
    record->members = members;
    record->offsets = offsets;
}

static void decode_kind(Decoder *decoder, DecodedType *decoded, LLVMTypeRef type) {
    LLVMTargetDataRef data = decoder->layout->data;
    switch (LLVMGetTypeKind(type)) {
    case LLVMVoidTypeKind:
        decoded->type.kind = IR_TYPE_VOID;
        break;
    case LLVMIntegerTypeKind:
        set_leaf(&decoded->type, IR_TYPE_INTEGER, data, type);
        break;
    case LLVMPointerTypeKind:
        set_leaf(&decoded->type, IR_TYPE_POINTER, data, type);
        decoded->type.address_space = LLVMGetPointerAddressSpace(type);
        if (decoded->type.bits != IR_POINTER_BITS) {
            decoded->type.kind = IR_TYPE_UNSUPPORTED;
        }
        break;
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind:
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
    case LLVMX86_FP80TypeKind:
    case LLVMFP128TypeKind:
    case LLVMPPC_FP128TypeKind:
        set_leaf(&decoded->type, IR_TYPE_FLOAT, data, type);
        break;
    case LLVMArrayTypeKind:
        decode_array(decoder, decoded, type);
        break;
    case LLVMVectorTypeKind:
        decode_vector(decoder, decoded, type);
        break;
    case LLVMStructTypeKind:
        if (!LLVMIsOpaqueStruct(type)) {
            decode_struct(decoder, decoded, type);
        }
        break;
    default:
        break;
    }
}

static const IrType *decode_in_layout(Decoder *decoder, LLVMTypeRef type) {
    DecodedType *decoded = map_get(&decoder->layout->types, type);
    if (decoded) {
        return &decoded->type;
    }
    Loader *loader = decoder->loader;
    const DialectType *dialect = dialect_type_of(loader, type);
    if (dialect) {
        return decode_dialect_type(decoder, dialect);
    }
    decoded = KEEP(loader, DecodedType, 1);
    IrType unknown = {.kind = IR_TYPE_UNSUPPORTED, .name = type_name(loader, type), .alignment = 1};
    // A struct that contains itself finds this, and so is unsupported.
    decoded->type = unknown;
    DecodedType whole = *decoded;
    decoded->type.unsupported = &decoded->type;
    map_set(loader, &decoder->layout->types, type, decoded);
    if (++decoder->depth <= DECODER_MOST_DEPTH) {
        decode_kind(decoder, &whole, type);
    }
    decoder->depth--;
    if (whole.height < DECODER_MOST_DEPTH && whole.type.unsupported != &decoded->type) {
        *decoded = whole;
    }
    if (decoded->type.kind == IR_TYPE_UNSUPPORTED) {
        decoded->type.unsupported = &decoded->type;
    }
    return &decoded->type;
}

const IrType *decode_type(Decoder *decoder, LLVMTypeRef type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind) {
        return decode_in_layout(decoder, type);
    }
    // Values cross between the program and the library, so a scalar has one IrType in both.
    Layout *layout = decoder->layout;
    decoder->layout = &decoder->program;
    const IrType *decoded = decode_in_layout(decoder, type);
    decoder->layout = layout;
    return decoded;
}
