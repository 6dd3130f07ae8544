// A program's results as text.
#ifndef ASSIGNER_PLAN_RESULTS_H
#define ASSIGNER_PLAN_RESULTS_H

#include "assigner/assigner.h"
#include "field/field.h"
#include "interp/interp.h"

typedef struct {
    const char *decimal;
    const char *hex;
} ResultText;

typedef VEC(ResultText) ResultList;

typedef struct {
    const ResultLeaf *leaves;
    size_t count;
    const Field *field;
    const void *context;
    void (*read)(const void *context, size_t part, Limb *element); // counted over all leaves
} ResultSource;

// The texts go in the arena, and an error in the numbers' `diag`.
void results_describe(ResultList *results, ResultSource source, NumPool *numbers, Arena *arena);

// Appends one leaf in the same way.
bool results_add(ResultList *results, ResultLeaf leaf, Num value, Text *scratch, NumPool *numbers,
                 Arena *arena);

// NULL past the last.
const char *result_text(const ResultList *results, size_t index, assigner_base base);

void describe_leaf(Text *text, NumPool *numbers, const IrType *type, Num value, bool is_signed,
                   assigner_base base);

// results_json.c

typedef struct {
    Text *text;
    const ResultText *next;
    assigner_base base;
} ResultWriter;

// What the entry returns, directly or through an sret parameter.
const IrType *result_type(const IrFunction *entry);

// Takes the type's leaves from `next`.
void results_write_value(ResultWriter *writer, const IrType *type);

// Ends the line and gives it to the printer, unless writing it failed or was cut short.
bool results_print_line(Text *text, const IrFunction *entry, assigner_printer printer, Diag *diag);

// Gives the printer the entry's result as a line of JSON, whole or not at all.
bool results_print_json(const ResultList *results, const IrFunction *entry, assigner_base base,
                        assigner_printer printer, Diag *diag);

#endif
