// The top's calls of units. An element crosses into a unit plain, as an input does, and comes back
// in whichever form it has.
#include "plan/compile/compiler.h"

static void push_words(Compiler *compiler, WordList *list, const void *operand, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)operand + at, sizeof word);
        COMPILER_PUSH(compiler, list, word);
    }
}

static Slice compile_argument(Compiler *compiler, Wire wire) {
    Binding binding = binding_of(compiler, wire);
    if (binding.slice.kind != SLICE_MONTGOMERY && num_is(binding.offset, 0)) {
        return binding.slice;
    }
    formula_set(compiler, binding);
    return residue_compute(compiler, 0);
}

void compile_call(Compiler *compiler, const Step *step) {
    UnitCall call = compiler->steps->calls.items[step->call];
    CompiledUnit *callee = &compiler->callees[call.unit];
    const WireList *arguments = &compiler->steps->arguments;
    // An argument may wait for earlier calls, which must be emitted before this one is listed.
    for (uint32_t i = 0; i < call.argument_count; i++) {
        binding_of(compiler, arguments->items[call.first_argument + i]);
    }
    if (!callee->wires.count) {
        COMPILER_PUSH(compiler, &compiler->calling, call.unit);
    }
    COMPILER_PUSH(compiler, &callee->wires, step->wire);
    CallHead operand = {call.instance, call.first_failure,
                        compiler->first_message_of(compiler->message_context, call)};
    push_words(compiler, &callee->calls, &operand, sizeof operand);
    for (uint32_t i = 0; i < call.argument_count; i++) {
        Slice slice =
            slice_stored(compile_argument(compiler, arguments->items[call.first_argument + i]));
        push_words(compiler, &callee->calls, &slice, sizeof slice);
    }
    for (uint32_t i = 0; i < step->part_count; i++) {
        compiler->bindings[step->wire + i].slice.kind = SLICE_CALLING;
    }
}

static void emit_calls(Compiler *compiler, uint32_t unit) {
    CompiledUnit *callee = &compiler->callees[unit];
    size_t count = callee->wires.count;
    emit_head(compiler, (Head){CODE_CALL, 0, 0, (uint32_t)count});
    COMPILER_PUSH(compiler, &compiler->code, unit);
    emit_words(compiler, callee->calls.items, callee->calls.count * sizeof(uint64_t));
    uint32_t word = emit_end(compiler, SPARE_WORDS + count * callee->output_size) + SPARE_WORDS;
    for (size_t i = 0; i < count; i++, word += (uint32_t)callee->output_size) {
        for (size_t k = 0; k < callee->outputs.count; k++) {
            Binding output = callee->outputs.items[k];
            output.slice.word += output.slice.width ? word : 0;
            compiler->bindings[callee->wires.items[i] + k] = output;
        }
    }
    callee->calls.count = 0;
    callee->wires.count = 0;
}

void finish_calls(Compiler *compiler) {
    for (size_t i = 0; i < compiler->calling.count && diag_ok(compiler->diag); i++) {
        emit_calls(compiler, compiler->calling.items[i]);
    }
    compiler->calling.count = 0;
}
