#include "proof/lengths.h"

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

static bool rebuild(Reader *reader, const Inputs *given, const LengthList *lengths, Place place) {
    Inputs *inputs = reader->inputs;
    size_t next = 0;
    bool done =
        VEC_RESIZE(&inputs->arguments, given->arguments.count) || diag_out_of_memory(reader->diag);
    for (uint32_t i = 0; done && i < given->arguments.count; i++) {
        InputArgument *argument = &inputs->arguments.items[i];
        DeclaredArray declared;
        *argument = given->arguments.items[i];
        argument->first_leaf = inputs->leaves.count;
        reader->parameter = i;
        if (!inputs_has_entry(&reader->entry->parameters[i], true)) {
            done = copy_argument(reader, given);
        } else if (fixed_type(reader, &declared, argument)) {
            done = add_blank_argument(reader, argument);
        } else {
            const IrType *type =
                next < lengths->count ? element_type(reader, lengths->items[next]) : NULL;
            done = type ? add_blanks(reader, argument, type, lengths->items[next++])
                        : refuse_lengths(reader, place);
        }
    }
    return done && (next == lengths->count || refuse_lengths(reader, place));
}

bool lengths_impose(Inputs *inputs, const IrModule *module, const IrFunction *entry,
                    const LengthList *lengths, Place place, Diag *diag) {
    Inputs given = *inputs;
    *inputs = (Inputs){0};
    Reader reader = {.inputs = inputs, .module = module, .entry = entry, .diag = diag};
    bool done = rebuild(&reader, &given, lengths, place);
    inputs_free(&given);
    return done;
}
