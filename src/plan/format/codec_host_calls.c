// The calls that run outside the circuit, with the shape of the memory that each can reach.
#include "intrinsics/intrinsics.h"
#include "plan/format/description.h"
#include "plan/format/module_check.h"

// A site keeps only what a message says of its instruction and its function.
static void codec_site(Codec *codec, Site *site, uint32_t index) {
    IrInstruction *instruction = CODEC_ARRAY(codec, site->instruction, 1);
    IrFunction *function = CODEC_ARRAY(codec, site->function, 1);
    uint64_t distance = site->caller == IR_NONE ? 0 : index - site->caller;
    if (!instruction || !function) {
        return;
    }
    codec_place(codec, &instruction->place);
    codec_string(codec, &function->source_name);
    codec_optional_string(codec, &function->place.file);
    CODEC_BOOL(codec, function->is_runtime);
    CODEC_BOOL(codec, function->is_adapter);
    distance = codec_number(codec, distance, index);
    site->caller = distance ? index - (uint32_t)distance : IR_NONE;
}

static void add_leaves(Codec *codec, size_t *count, const IrType *type) {
    if (codec_require(codec, type && !type->unsupported && type->leaves <= MAX_LEAVES)) {
        *count += type->leaves;
    }
}

static size_t codec_hint(Codec *codec, const IrModule *module, HostCall *call) {
    uint64_t index = call->function ? (uint64_t)(call->function - module->functions) : 0;
    index = codec_number(codec, index, UINT32_MAX);
    CODEC_AS(codec, size_t, call->output_argument, UINT32_MAX);
    CODEC_AS(codec, uint64_t, call->output_size, UINT32_MAX);
    if (!codec_require(codec,
                       index < module->function_count && module->functions[index].block_count)) {
        return 0;
    }
    call->function = &module->functions[index];
    size_t leaves = 0;
    for (uint32_t i = 0; i < call->function->parameter_count; i++) {
        add_leaves(codec, &leaves, call->function->parameters[i].type);
    }
    codec_require(codec, !call->output_size || call->output_argument < leaves);
    return leaves;
}

static void find_printer(Codec *codec, HostCall *call) {
    const Intrinsic *named = call->name && *call->name ? intrinsics_find(call->name) : NULL;
    for (const Intrinsic *printer = PRINT_INTRINSICS; printer->name; printer++) {
        if (printer == named) {
            call->print = print_on_host;
            call->variant = printer->variant;
        }
    }
    codec_require(codec, call->print != NULL);
}

// A printer reads the types of the operands. The last of those is the callee.
static size_t codec_print(Codec *codec, HostCall *call) {
    enum { WIDEST_PRINTED = 1 << 13 };
    codec_string(codec, &call->name);
    find_printer(codec, call);
    IrInstruction *instruction = CODEC_ARRAY(codec, call->instruction, 1);
    if (!instruction) {
        return 0;
    }
    CODEC_U32(codec, instruction->operand_count);
    IrOperand *operands = CODEC_ARRAY(codec, instruction->operands, instruction->operand_count);
    size_t leaves = 0;
    for (uint32_t i = 0; operands && i < instruction->operand_count; i++) {
        codec_type(codec, &operands[i].type);
        if (i + 1 < instruction->operand_count) {
            add_leaves(codec, &leaves, operands[i].type);
        }
    }
    codec_require(codec, !codec->has_failed && leaves &&
                             lane_of(operands[0].type) == operands[0].type &&
                             operands[0].type->bits <= WIDEST_PRINTED);
    return leaves;
}

static void codec_memory(Codec *codec, const IrModule *module, HostCall *call) {
    CODEC_AS(codec, uint32_t, call->next_number, MAX_ALLOCATIONS);
    codec_require(codec, call->next_number >= function_number(module, module->function_count));
    SavedAllocation *allocations = CODEC_VEC(codec, call->allocations);
    uint64_t piece_count = 0;
    for (size_t i = 0; allocations && i < call->allocations.count; i++) {
        SavedAllocation *saved = &allocations[i];
        CODEC_AS(codec, uint32_t, saved->number, call->next_number - 1);
        CODEC_AS(codec, AllocationKind, saved->kind, ALLOCATION_HEAP);
        CODEC_AS(codec, uint64_t, saved->capacity, UINT32_MAX);
        CODEC_AS(codec, size_t, saved->piece_count, UINT32_MAX);
        piece_count += saved->piece_count;
        codec_require(codec, saved->number > (i ? allocations[i - 1].number : 0) &&
                                 !numbered_function(module, saved->number) &&
                                 (saved->kind <= ALLOCATION_GLOBAL) ==
                                     (saved->number <= module->global_count));
    }
    SavedPiece *pieces = CODEC_VEC(codec, call->pieces);
    for (size_t i = 0; pieces && i < call->pieces.count; i++) {
        CODEC_AS(codec, uint64_t, pieces[i].offset, UINT32_MAX);
        CODEC_U32(codec, pieces[i].size);
    }
    codec_require(codec, piece_count == call->pieces.count);
}

static void codec_call(Codec *codec, const HostCalls *host, HostCall *call) {
    bool is_hint = call->function != NULL;
    CODEC_BOOL(codec, is_hint);
    CODEC_U32(codec, call->site);
    CODEC_U32(codec, call->failures_before);
    codec_require(codec, call->site < host->sites.count);
    call->argument_count =
        is_hint ? codec_hint(codec, &host->module, call) : codec_print(codec, call);
    codec_memory(codec, &host->module, call);
}

// The calls and the sites are the writer's own copies.
void codec_host_calls(Codec *codec, HostCalls *host) {
    HostCall *calls = CODEC_VEC(codec, host->calls);
    if (!calls || !host->calls.count) {
        return;
    }
    CODEC_U64(codec, host->limits.max_allocation);
    CODEC_U64(codec, host->limits.max_instructions);
    CODEC_U64(codec, host->limits.max_call_depth);
    CODEC_U64(codec, host->limits.max_memory);
    bool is_without_lookups = !host->has_lookups; // as files have it
    CODEC_BOOL(codec, is_without_lookups);
    host->has_lookups = !is_without_lookups;
    codec_module(codec, &host->module, host->is_kept);
    if (codec_reads(codec) && !codec->has_failed) {
        codec_require(codec, module_check(&host->module, codec->diag));
    }
    Site *sites = CODEC_VEC(codec, host->sites);
    for (uint32_t i = 0; i < host->sites.count && !codec->has_failed; i++) {
        codec_site(codec, &sites[i], i);
    }
    for (size_t i = 0; i < host->calls.count && !codec->has_failed; i++) {
        codec_call(codec, host, &calls[i]);
    }
}
