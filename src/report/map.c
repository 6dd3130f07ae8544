// Each table as a small picture: its rows are cut into bands, and a band has a digit per stripe.
#include <inttypes.h>

#include "report/literal.h"
#include "report/parts.h"

enum { MOST_BANDS = 240, MOST_TILES = 1 << 16, R1CS_STRIPES = 32 };

_Static_assert(GADGET_COUNT <= 10, "a gadget is written as one digit");

typedef struct {
    size_t first_row;
    size_t end_row;
} Band;

typedef struct {
    uint64_t cells[GADGET_COUNT];
} Census;

static void count_column(Census *census, const ReportTable *table, Band band, size_t column) {
    for (size_t row = band.first_row; row < band.end_row; row++) {
        census->cells[table->gadgets[row * table->columns + column]]++;
    }
}

// A stripe is a column, and shows what fills most of it.
static void write_commonest(Text *json, const Census *census) {
    int commonest = GADGET_NONE;
    for (int gadget = 0; gadget < GADGET_COUNT; gadget++) {
        commonest = census->cells[gadget] >= census->cells[commonest] ? gadget : commonest;
    }
    text_printf(json, "%d", commonest);
}

// The kinds of constraint alternate too quickly for that, so they share the stripes.
static void write_shares(Text *json, const Census *census, uint64_t rows) {
    int gadget = 0;
    uint64_t passed = census->cells[0];
    for (uint64_t stripe = 0; stripe < R1CS_STRIPES; stripe++) {
        while (passed <= rows * (2 * stripe + 1) / 2 / R1CS_STRIPES && gadget + 1 < GADGET_COUNT) {
            passed += census->cells[++gadget];
        }
        text_printf(json, "%d", gadget);
    }
}

static void write_band(Text *json, Census *whole, const ReportTable *table, Band band,
                       bool is_r1cs) {
    literal_separate(json);
    text_printf(json, "\"");
    for (size_t column = 0; column < table->columns; column++) {
        Census census = {0};
        count_column(&census, table, band, column);
        if (is_r1cs) {
            write_shares(json, &census, band.end_row - band.first_row);
        } else {
            write_commonest(json, &census);
        }
        for (int gadget = 0; gadget < GADGET_COUNT; gadget++) {
            whole->cells[gadget] += census.cells[gadget];
        }
    }
    text_printf(json, "\"");
}

static void write_table(Text *json, const ReportTable *table, size_t bands, bool is_r1cs) {
    Census whole = {0};
    literal_separate(json);
    text_printf(json, "{\"rows\":%zu,\"paddedRows\":%zu,\"columns\":%zu,\"bands\":[", table->rows,
                table->padded_rows, table->columns);
    for (size_t i = 0; i < bands; i++) {
        Band band = {table->rows * i / bands, table->rows * (i + 1) / bands};
        write_band(json, &whole, table, band, is_r1cs);
    }
    text_printf(json, "],\"cells\":[");
    for (int gadget = 0; gadget < GADGET_COUNT; gadget++) {
        literal_separate(json);
        text_printf(json, "%" PRIu64, whole.cells[gadget]);
    }
    text_printf(json, "]}");
}

void map_write(Text *json, const Report *report) {
    size_t columns = 1;
    for (size_t i = 0; i < report->table_count; i++) {
        columns += report->tables[i].columns;
    }
    size_t bands = MOST_TILES / columns + 1;
    bands = bands < MOST_BANDS ? bands : MOST_BANDS;
    text_printf(json, "[");
    for (size_t i = 0; i < report->table_count; i++) {
        const ReportTable *table = &report->tables[i];
        write_table(json, table, table->rows < bands ? table->rows : bands, report->is_r1cs);
    }
    text_printf(json, "]");
}
