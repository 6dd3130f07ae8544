// What the files that read one parameter's entry share. No message quotes a value or a key.
#ifndef ASSIGNER_INPUTS_READER_H
#define ASSIGNER_INPUTS_READER_H

#include "inputs/key.h"
#include "inputs/types.h"

typedef struct {
    Inputs *inputs;
    const IrModule *module;
    const IrFunction *entry;
    uint32_t parameter;
    const Json *json;
    size_t weight; // of the leaves so far, against INPUT_MAX_VALUES
    Text buffer;
    Diag *diag;
} Reader;

// A JSON value, and the way to it from the parameter.
typedef struct Item Item;
struct Item {
    const cJSON *node;
    const Key *key; // what the file says it is, or NULL
    const Item *parent;
    const IrType *whole; // the parent's type; NULL for what a pointer points to
    uint64_t index;
};

// reader.c

// Adds the leaves, and sets the argument's type and count.
MUST_USE bool read_argument(Reader *reader, InputArgument *argument, const cJSON *node);

MUST_USE bool read_value(Reader *reader, const Item *item, const IrType *type);

// Refuses the last two leaves unless they lie on the curve.
MUST_USE bool check_point(const Reader *reader, const Item *item, const IrType *type);

typedef struct {
    IrType type;
    char name[ASSIGNER_MESSAGE_SIZE / 8];
} DeclaredArray;

// The type of the parameter's entry, which for a pointer with a declared length is an array in
// `declared`; NULL for any other plain pointer. Sets the argument's type and count to suit.
const IrType *fixed_type(const Reader *reader, DeclaredArray *declared, InputArgument *argument);

// bytes.c. The item is a JSON string.

MUST_USE bool read_byte_array(Reader *reader, const Item *item, const IrType *array);

// Takes the argument's type, and sets its count. Text gets a closing zero, except in a slice.
MUST_USE bool read_byte_pointer(Reader *reader, const Item *item, InputArgument *argument);

// containers.c

// False, with advice, if a parameter is or holds a std::vector or the like.
MUST_USE bool check_containers(const IrFunction *entry, Diag *diag);

// leaves.c

// A new leaf of value 0, or NULL after an error.
InputLeaf *add_leaf(Reader *reader, const IrType *type);
MUST_USE bool add_blank(Reader *reader, const Item *item, const IrType *type);
bool read_leaf(Reader *reader, const Item *item, const IrType *type);

bool refuse_range(const Reader *reader, const Item *item, const IrType *type);

// Refuses a number that has the type's width, but is none of its values.
MUST_USE bool check_value(const Reader *reader, const Item *item, const InputLeaf *leaf);

// Like read_argument, for a parameter without an entry.
MUST_USE bool add_blank_argument(Reader *reader, InputArgument *argument);

// rust_forms.c. Rust's types are spelled as serde does.

// Whether the item is in such a spelling, or has to be.
bool has_rust_form(const Item *item, const IrType *type);
MUST_USE bool read_rust_form(Reader *reader, const Item *item, const IrType *type);

// Refuses a str, which has just been read, unless it is UTF-8.
MUST_USE bool check_utf8(Reader *reader, const Item *item, const InputArgument *argument);

// report.c

// Appends "parameter 'total'", or "parameter 2" if it has no name.
void name_parameter(Text *text, const IrFunction *entry, uint32_t parameter);

// The same without the word "parameter".
void label_parameter(Text *text, const IrFunction *entry, uint32_t parameter);

// The message starts with the parameter and the way to the item. Without a node, it is placed at
// the entry function.
void report(const Reader *reader, assigner_status status, const Item *item, const char *format, ...)
    PRINTF_LIKE(4, 5);

#define REFUSE(reader, ...) (report(reader, ASSIGNER_BAD_INPUT, __VA_ARGS__), diag_false())

// False, with a message, for a leaf type that no input can have.
MUST_USE bool check_supported(const Reader *reader, const Item *item, const IrType *type);

#endif
