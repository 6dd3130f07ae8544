// A small satisfied circuit that uses every feature of the format, for tests to damage.
//
//   gate 0, rows 1 to 3:      w0 * w1 - w2 = 0  and  w0[+1] - (w0[-1] + 2) = 0
//   gate 1, row 4:            (w0 + c2)^3 - w2 = 0
//   lookup gate, rows 0 to 3: (w0, 2 * w0) is in a table of (n, 2n) for n = 1 to 6. The table lies
//                             on rows 1 to 3 of c0, c1 and then of c3, c4.
//   copies:                   public[0] = w0[0]  and  w1[1] = c2[0]
#ifndef ASSIGNER_TESTS_PLONK_SAMPLE_H
#define ASSIGNER_TESTS_PLONK_SAMPLE_H

#include "backend/plonk/cells.h"
#include "backend/plonk/check/check.h"
#include "testing.h"

enum { SAMPLE_COLUMNS = 5, SAMPLE_ROWS = 7, SAMPLE_PADDED_ROWS = 8 };
enum { PRODUCT_SELECTOR, CUBE_SELECTOR, LOOKUP_SELECTOR, TABLE_SELECTOR, SAMPLE_SELECTORS };

// Must not move, since its table points to it.
typedef struct {
    Field *field;
    Circuit circuit;
    Table table;
    uint32_t stored_rows;
    Limb *cells;
} Sample;

// No constraints and a table of zeros. `field` is a name, or a modulus.
void sample_open_blank(Sample *sample, const char *field, uint32_t rows, uint32_t padded_rows);
void sample_open(Sample *sample, const char *field);
void sample_close(Sample *sample);

Limb *sample_cell(const Sample *sample, uint32_t kind, uint32_t column, uint32_t row);
void sample_set(Sample *sample, uint32_t kind, uint32_t column, uint32_t row, long value);

// Nodes are added to the expression that sample_end_expression ends. Each returns its position.
uint32_t sample_term(Sample *sample, long coefficient, const Cell *factors, uint32_t count);
uint32_t sample_node(Sample *sample, ExprKind kind, uint32_t left, uint32_t right);
void sample_end_expression(Sample *sample);

// Asserts the checker's verdict, and that its message holds `fragment`.
void sample_expect(const Sample *sample, assigner_status status, const char *fragment);
void expect_diag(const Diag *diag, assigner_status status, const char *fragment);

#define WITNESS(column, row) plonk_cell(COLUMN_WITNESS, column, row)
#define CONSTANT(column, row) plonk_cell(COLUMN_CONSTANT, column, row)

// Unlike CMocka's assertions, it shows the static analyser that a failure does not return.
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#endif
