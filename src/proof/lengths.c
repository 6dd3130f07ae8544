#include "proof/lengths.h"

#include <inttypes.h>

#include "inputs/reader.h"

bool lengths_find(LengthList *lengths, const Interface *interface, Diag *diag) {
    for (uint32_t i = 0; i < interface->entry->parameter_count; i++) {
        const IrParameter *parameter = &interface->entry->parameters[i];
        if (!parameter->is_private || !inputs_give_length(parameter)) {
            continue;
        }
        Argument argument = interface->arguments[i];
        LengthForm form = type_is_byte(argument.type) ? FORM_BYTES : FORM_ELEMENTS;
        if (!VEC_PUSH(lengths, (Length){argument.count, argument.is_string ? FORM_STRING : form})) {
            return diag_out_of_memory(diag);
        }
    }
    return true;
}

bool length_is_possible(Length length) {
    return length.form < LENGTH_FORMS && length.count <= INPUT_MAX_VALUES &&
           (length.count || length.form != FORM_STRING);
}

// The type that reading such an input would give its elements, or NULL if it would be refused.
static const IrType *element_type(const Reader *reader, Length length) {
    if (length.form == FORM_ELEMENTS) {
        return ir_pointee(reader->module, reader->entry, reader->parameter);
    }
    const IrType *declared = reader->entry->parameters[reader->parameter].pointee;
    if (!declared) {
        return reader->module->byte_type;
    }
    return type_is_byte(declared) ? declared : NULL;
}

// The reader makes blanks of a length that is declared, so it is shown a program that declares it.
static bool add_blanks(Reader *reader, InputArgument *argument, const IrType *type, Length length) {
    const IrFunction *entry = reader->entry;
    Arena arena = {0};
    IrParameter *parameters =
        arena_copy(&arena, entry->parameters, entry->parameter_count, sizeof *parameters);
    if (!parameters) {
        return diag_out_of_memory(reader->diag);
    }
    IrFunction declaring = *entry;
    declaring.parameters = parameters;
    parameters[reader->parameter].pointee = type;
    parameters[reader->parameter].declared_count = length.count;
    reader->entry = &declaring;
    bool done = add_blank_argument(reader, argument);
    reader->entry = entry;
    argument->is_string = length.form == FORM_STRING;
    arena_free(&arena);
    return done;
}

static bool copy_argument(Reader *reader, const Inputs *given) {
    InputArgument argument = given->arguments.items[reader->parameter];
    for (size_t i = argument.first_leaf;
         i < given->leaves.count && given->leaves.items[i].parameter == reader->parameter; i++) {
        InputLeaf *leaf = add_leaf(reader, given->leaves.items[i].type);
        if (!leaf) {
            return false;
        }
        mpz_set(leaf->value, given->leaves.items[i].value);
    }
    return true;
}

static bool refuse_lengths(const Reader *reader, Place place) {
    return DIAG_FAIL(reader->diag, ASSIGNER_FAILED, place,
                     "the proof does not verify: it is for other private parameters than those of "
                     "'%s'",
                     reader->entry->source_name);
}

// Each leaf takes an operation, so this is known before any blank takes memory.
static bool is_within_limit(const Reader *reader, const StatedLengths *stated, const IrType *type,
                            Length length) {
    return !stated->max_operations || !type->leaves ||
           length.count <= stated->max_operations / type->leaves ||
           DIAG_FAIL_CODE(reader->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                          "a private input needs more than %" PRIu64
                          " operations, which is the limit; "
                          "raise that with --max-operations",
                          stated->max_operations);
}

static bool add_stated(Reader *reader, InputArgument *argument, StatedLengths *stated,
                       size_t index) {
    const LengthList *lengths = stated->lengths;
    const IrType *type =
        index < lengths->count ? element_type(reader, lengths->items[index]) : NULL;
    if (!type) {
        return refuse_lengths(reader, stated->place);
    }
    Length length = lengths->items[index];
    stated->longest = length.count > stated->longest ? length.count : stated->longest;
    return is_within_limit(reader, stated, type, length) &&
           add_blanks(reader, argument, type, length);
}

static bool rebuild(Reader *reader, const Inputs *given, StatedLengths *stated) {
    Inputs *inputs = reader->inputs;
    size_t next = 0;
    bool done =
        VEC_RESIZE(&inputs->arguments, given->arguments.count) || diag_out_of_memory(reader->diag);
    for (uint32_t i = 0; done && i < given->arguments.count; i++) {
        const IrParameter *parameter = &reader->entry->parameters[i];
        InputArgument *argument = &inputs->arguments.items[i];
        DeclaredArray declared;
        *argument = given->arguments.items[i];
        argument->first_leaf = inputs->leaves.count;
        reader->parameter = i;
        if (!inputs_has_entry(parameter, true)) {
            done = copy_argument(reader, given);
        } else if (inputs_give_length(parameter) && argument->is_given) {
            next++;
            done = copy_argument(reader, given);
        } else if (fixed_type(reader, &declared, argument)) {
            done = add_blank_argument(reader, argument);
        } else {
            done = add_stated(reader, argument, stated, next++);
        }
    }
    return done && (next == stated->lengths->count || refuse_lengths(reader, stated->place));
}

bool lengths_impose(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                    StatedLengths *stated, Diag *diag) {
    Inputs given = *inputs;
    *inputs = (Inputs){0};
    Reader reader = {.inputs = inputs, .module = module, .entry = entry, .diag = diag};
    bool done = rebuild(&reader, &given, stated);
    inputs_free(&given);
    return done;
}
