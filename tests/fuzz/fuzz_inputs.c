// The input reader, on a private file for each of several parameters.
#include <string.h>

#include "fuzz.h"
#include "inputs/inputs.h"

#define NUMBER(type_kind, type_name, width)                                                        \
    .kind = (type_kind), .name = (type_name), .bits = (width), .leaves = 1
#define LIST(type_kind, part, length, leaf_count)                                                  \
    .kind = (type_kind), .name = "a list", .element = &(part), .count = (length),                  \
    .leaves = (leaf_count)

static const IrType FLAG = {NUMBER(IR_TYPE_INTEGER, "i1", 1)};
static const IrType BYTE = {NUMBER(IR_TYPE_INTEGER, "i8", 8)};
static const IrType WIDE = {NUMBER(IR_TYPE_INTEGER, "i200", 200)};
static const IrType REAL = {NUMBER(IR_TYPE_FLOAT, "float", 32)};
static const IrType POINTER = {NUMBER(IR_TYPE_POINTER, "ptr", 64)};
static const IrType FIELD = {
    NUMBER(IR_TYPE_FIELD, "__zkllvm_field_pallas_base", 256),
    .modulus = "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001"};
static const IrType POINT = {.kind = IR_TYPE_ARRAY,
                             .name = "__zkllvm_curve_pallas",
                             .curve = IR_CURVE_PALLAS,
                             .element = &FIELD,
                             .count = 2,
                             .leaves = 2};
static const IrType LANES = {LIST(IR_TYPE_VECTOR, FIELD, 2, 2)};
static const IrType WIDES = {LIST(IR_TYPE_ARRAY, WIDE, 2, 2)};
static const IrType WRAPPER = {.kind = IR_TYPE_STRUCT,
                               .name = "wrapper",
                               .count = 1,
                               .leaves = 2,
                               .members = (const IrType *const[]){&WIDES}};
static const IrType RECORD = {
    .kind = IR_TYPE_STRUCT,
    .name = "record",
    .count = 5,
    .leaves = 8,
    .members = (const IrType *const[]){&FLAG, &REAL, &POINT, &LANES, &WRAPPER},
    .member_names = (const char *const[]){"flag", "float", "point", "lanes", "wide"}};

static const IrParameter PARAMETERS[] = {
    {.name = "a", .type = &WIDE, .is_private = true},
    {.name = "a", .type = &POINTER, .byval = &RECORD, .is_private = true},
    {.name = "a", .type = &POINTER, .pointee = &BYTE, .is_private = true},
    {.name = "a", .type = &POINTER, .pointee = &RECORD, .is_private = true}};

static void check_leaves(const Inputs *inputs) {
    InputArgument argument = inputs->arguments.items[0];
    REQUIRE(inputs->leaves.count == argument.count * argument.type->leaves);
    for (size_t i = 0; i < inputs->leaves.count; i++) {
        const InputLeaf *leaf = &inputs->leaves.items[i];
        REQUIRE(mpz_sgn(leaf->value) >= 0 && mpz_sizeinbase(leaf->value, 2) <= leaf->type->bits);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < COUNT_OF(PARAMETERS); i++) {
        IrModule module = {.byte_type = &BYTE};
        IrFunction entry = {.source_name = "f", .parameter_count = 1, .parameters = &PARAMETERS[i]};
        Inputs inputs = {0};
        Diag diag = {0};
        if (inputs_read(&inputs, &module, &entry, (InputFile){0},
                        (InputFile){"in", (const char *)data, size}, &diag)) {
            check_leaves(&inputs);
        } else {
            REQUIRE(diag.status == ASSIGNER_BAD_INPUT && strncmp(diag.message, "in:", 3) == 0);
            REQUIRE(!strstr(diag.message, "SECRET")); // the seeds have it in keys and values
        }
        inputs_free(&inputs);
    }
    return 0;
}
