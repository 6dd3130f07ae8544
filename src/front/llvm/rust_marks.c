// Makes an entry of each function that has #[circuit]. guest/rust/macros.rs leaves a static with a
// wrapper, which takes a pointer to each argument and to the result, and with the names and marks.
// The entry takes its values in their outer layout, converts them, and calls the wrapper.
#include "front/llvm/conversion.h"
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"
#include "front/llvm/signature.h"

#define MARK "__ASSIGNER_ENTRY"
#define FORMAT "assigner circuit 1"
#define UNREADABLE "its mark cannot be read; use the #[circuit] that came with this assigner"

typedef struct {
    LLVMValueRef wrapper; // NULL if the mark has none
    RustName name;
    Signature signature;
} Mark;

// The text up to the next newline, or NULL if there is none.
static const char *take_line(Loader *loader, const char **text) {
    const char *start = *text;
    const char *end = strchr(start, '\n');
    *text = end ? end + 1 : start;
    return end ? keep_text(loader, start, (size_t)(end - start)) : NULL;
}

static const char *description_in(Loader *loader, LLVMValueRef record) {
    LLVMValueRef data = record ? LLVMGetAggregateElement(record, 1) : NULL;
    size_t size = 0;
    const char *bytes = LLVMIsAConstantDataArray(data) && LLVMIsConstantString(data)
                            ? LLVMGetAsString(data, &size)
                            : NULL;
    return keep_text(loader, bytes, size);
}

// The wrapper lies in an unnamed constant, beside the function.
static void name_mark(Loader *loader, Mark *mark, const char *name) {
    const char *modules = namespace_path(loader, subprogram_of(loader, mark->wrapper));
    const char *path =
        *modules ? keep_format(loader, "%.*s%s", (int)strlen(modules) - 1, modules, name) : name;
    const char *inner = strstr(path, "::");
    mark->name = (RustName){path, inner ? inner + 2 : path, function_place(loader, mark->wrapper)};
}

static bool read_description(Loader *loader, Mark *mark, const char *text) {
    const char *format = take_line(loader, &text);
    const char *name = take_line(loader, &text);
    if (!name || strcmp(format, FORMAT) != 0 || !mark->wrapper ||
        LLVMIsDeclaration(mark->wrapper) || !LLVMCountParams(mark->wrapper)) {
        return false;
    }
    name_mark(loader, mark, name);
    tag_set(mark->wrapper, WHOLE_FUNCTION, TAG_WRAPPER, mark->name.path);
    Signature *signature = &mark->signature;
    signature->parameter_count = LLVMCountParams(mark->wrapper) - 1;
    signature->parameters = SCRATCH(loader, SourceValue, signature->parameter_count);
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        const char *line = take_line(loader, &text);
        if (!line || (!has_prefix(line, "private ") && !has_prefix(line, "public "))) {
            return false;
        }
        signature->parameters[i] = (SourceValue){.name = strchr(line, ' ') + 1,
                                                 .is_private = has_prefix(line, "private ")};
    }
    return !*text;
}

// Returns the refusal, or NULL.
static const char *read_types(Loader *loader, Mark *mark) {
    Signature *signature = &mark->signature;
    Nodes types = signature_types(loader, mark->wrapper);
    if (types.count != signature->parameter_count + 2) {
        return "its types are known only from full debug information; compile with -g";
    }
    for (unsigned i = 0; i <= signature->parameter_count; i++) {
        bool is_result = i == signature->parameter_count;
        SourceValue *value = is_result ? &signature->result : &signature->parameters[i];
        const char *refusal = NULL;
        if (LLVMTypeOf(LLVMGetParam(mark->wrapper, i)) !=
            LLVMPointerTypeInContext(loader->context, 0)) {
            return UNREADABLE;
        }
        value->shape = rust_shape_of(loader, node_operand(loader, types.items[i + 1], TYPE_BASE),
                                     is_result, &refusal);
        if (!value->shape) {
            return is_result ? keep_format(loader, "its result holds %s", refusal)
                             : keep_format(loader, "parameter '%s' holds %s", value->name, refusal);
        }
        value->is_slice = value->shape->is_slice;
        value->pointee = value->is_slice ? value->shape->element : NULL;
        value->passing = value->is_slice ? PASS_DIRECTLY : PASS_BY_ADDRESS;
    }
    return NULL;
}

// Where the wrapper finds or leaves the value.
static LLVMValueRef memory_for(const Loader *loader, const Shape *shape, LLVMValueRef outer) {
    return shape->is_plain
               ? outer
               : build_zeroed(loader, build_size(loader, shape->memory_bits / 8), shape->alignment);
}

static LLVMValueRef build_argument(const Loader *loader, const Shape *shape, LLVMValueRef entry,
                                   unsigned index) {
    LLVMValueRef outer = LLVMGetParam(entry, index);
    LLVMValueRef memory = memory_for(loader, shape, outer);
    if (shape->is_slice) {
        LLVMValueRef position = build_size(loader, index);
        LLVMValueRef length =
            build_named_call(loader, "__assigner_input_length", LLVMTypeOf(position), &position, 1);
        build_slice(loader, shape, length, outer, memory);
    } else if (memory != outer) {
        build_conversion(loader, shape, build_size(loader, 1), outer, memory, INTO_MEMORY);
    }
    return memory;
}

// The entry's first parameter is for the result.
static void build_body(Loader *loader, const Mark *mark, LLVMValueRef entry) {
    const Signature *signature = &mark->signature;
    const Shape *result = signature->result.shape;
    unsigned count = signature->parameter_count;
    LLVMValueRef *arguments = SCRATCH(loader, LLVMValueRef, count + 1);
    LLVMValueRef outer = LLVMGetParam(entry, 0);
    LLVMSetCurrentDebugLocation2(
        loader->builder, LLVMDIBuilderCreateDebugLocation(loader->context, mark->name.place.line, 0,
                                                          LLVMGetSubprogram(mark->wrapper), NULL));
    arguments[count] = memory_for(loader, result, outer);
    for (unsigned i = 0; i < count; i++) {
        arguments[i] = build_argument(loader, signature->parameters[i].shape, entry, i + 1);
    }
    LLVMValueRef call = LLVMBuildCall2(loader->builder, LLVMGlobalGetValueType(mark->wrapper),
                                       mark->wrapper, arguments, count + 1, "");
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(mark->wrapper));
    if (arguments[count] != outer) {
        build_conversion(loader, result, build_size(loader, 1), outer, arguments[count],
                         OUT_OF_MEMORY);
    }
}

static void add_entry(Loader *loader, Mark *mark, const char *refusal) {
    Signature *signature = &mark->signature;
    LLVMTypeRef type =
        refusal ? LLVMFunctionType(LLVMVoidTypeInContext(loader->context), NULL, 0, false)
                : LLVMGlobalGetValueType(mark->wrapper);
    LLVMValueRef entry =
        LLVMAddFunction(loader->module, keep_format(loader, "%s.entry", mark->name.path), type);
    origins_name_function(entry, loader->job->sources[0].path);
    tag_set(entry, WHOLE_FUNCTION, TAG_CIRCUIT, "");
    LLVMPositionBuilderAtEnd(loader->builder,
                             LLVMAppendBasicBlockInContext(loader->context, entry, ""));
    LLVMSetCurrentDebugLocation2(loader->builder, NULL);
    if (refusal) {
        tag_set(entry, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL, refusal);
        *signature = (Signature){0};
    } else {
        build_body(loader, mark, entry);
    }
    LLVMBuildRetVoid(loader->builder);
    signature->function = signature->adapter = entry;
    signature->rust = &mark->name;
    map_set(loader, &loader->signatures, entry, signature);
}

static void hide(LLVMValueRef function) {
    if (!tag_get(function, WHOLE_FUNCTION, TAG_WRAPPER)) {
        tag_set(function, WHOLE_FUNCTION, TAG_WRAPPER, "");
    }
}

// A wrapper calls its function through a closure, and that perhaps through a shim.
static void hide_closures(const Loader *loader) {
    EACH_FUNCTION(function, loader->module) {
        if (!strstr(value_name(function), MARK)) {
            continue;
        }
        hide(function);
        EACH_USE(use, function) {
            if (LLVMIsAInstruction(LLVMGetUser(use))) {
                hide(LLVMGetBasicBlockParent(LLVMGetInstructionParent(LLVMGetUser(use))));
            }
        }
    }
}

static bool is_mark(LLVMValueRef global) {
    return !LLVMIsDeclaration(global) && strstr(value_name(global), MARK);
}

static LLVMValueRef wrapper_in(LLVMValueRef global) {
    LLVMValueRef record = LLVMIsAConstantStruct(LLVMGetInitializer(global));
    LLVMValueRef wrapper = record ? LLVMIsAFunction(LLVMGetAggregateElement(record, 0)) : NULL;
    LLVMTypeRef result = wrapper ? LLVMGetReturnType(LLVMGlobalGetValueType(wrapper)) : NULL;
    return result && LLVMGetTypeKind(result) == LLVMVoidTypeKind ? wrapper : NULL;
}

static void read_mark(Loader *loader, LLVMValueRef global) {
    Mark *mark = SCRATCH(loader, Mark, 1);
    mark->wrapper = wrapper_in(global);
    mark->name = (RustName){"#[circuit]",
                            "#[circuit]",
                            {keep_format(loader, "%s", loader->job->sources[0].path), 0, 0}};
    const char *text = description_in(loader, LLVMIsAConstantStruct(LLVMGetInitializer(global)));
    bool is_read = read_description(loader, mark, text);
    // A wrapper that an optimiser has merged with another has the types of only one.
    EACH_GLOBAL(other, loader->module) {
        is_read =
            is_read && (other == global || !is_mark(other) || wrapper_in(other) != mark->wrapper);
    }
    add_entry(loader, mark, is_read ? read_types(loader, mark) : UNREADABLE);
}

// `units` remembers the answer for each compile unit.
static bool is_from_rustc(Loader *loader, PointerMap *units, LLVMValueRef function) {
    Node unit = node_operand(loader, subprogram_of(loader, function), SUBPROGRAM_UNIT);
    const char *producer = map_get(units, unit);
    if (!producer) {
        producer = node_text(loader, unit, UNIT_PRODUCER);
        map_set(loader, units, unit, (void *)producer);
    }
    return strstr(producer, "rustc version") != NULL;
}

// Run directly, a marked function would lose its marks, and any other has an ABI that we cannot
// know.
static void refuse_unmarked(Loader *loader, bool has_marks) {
    PointerMap units = {0};
    EACH_FUNCTION(function, loader->module) {
        bool is_rust =
            LLVMGetSubprogram(function) ? is_from_rustc(loader, &units, function) : has_marks;
        if (is_rust && !LLVMIsDeclaration(function) &&
            !tag_get(function, WHOLE_FUNCTION, TAG_CIRCUIT)) {
            tag_set(
                function, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL,
                "a Rust function needs #[circuit], and is then chosen by its name in the source");
        }
    }
    map_free(&units);
}

void add_rust_entries(Loader *loader) {
    bool has_marks = false;
    EACH_GLOBAL(global, loader->module) {
        if (is_mark(global)) {
            has_marks = true;
            read_mark(loader, global);
        }
    }
    if (has_marks) {
        hide_closures(loader);
    }
    refuse_unmarked(loader, has_marks);
}
