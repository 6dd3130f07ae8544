// A table satisfies a circuit if shape.c finds the pair usable, and:
// - each expression of a gate is zero on every row where its selector is not;
// - the two cells of each copy are equal;
// - each lookup is an entry of its table: a row where that table's selector is on, in any one group
//   of its columns;
// - no selector is on in the padding, or where an offset would leave the usable rows;
// - the selectors of lookup gates and tables are 0 or 1;
// - a lookup table leaves out row 0, and repeats an entry only directly below itself, or else
//   Placeholder would reject an honest proof;
// - each public column is zero beyond its length.
#include "backend/plonk/check/check.h"

#include <string.h>

#include "backend/plonk/check/subject.h"
#include "support/pool.h"

// A batch is read before any of it is compared, so that the reads need not wait for one another.
static bool check_copy_batch(const CheckSubject *subject, size_t start, size_t count, Limb *room) {
    const Table *table = subject->table;
    const size_t limbs = table->field->limbs;
    const Copy *copies = subject->circuit->copies.items + start;
    Limb *firsts = room;
    Limb *seconds = room + count * limbs;
    for (size_t i = 0; i < count; i++) {
        table->read(table->source, copies[i].first, 1, firsts + i * limbs);
        table->read(table->source, copies[i].second, 1, seconds + i * limbs);
    }
    if (memcmp(firsts, seconds, count * limbs * sizeof(Limb)) == 0) {
        return true;
    }
    size_t at = 0;
    while (memcmp(firsts + at * limbs, seconds + at * limbs, limbs * sizeof(Limb)) == 0) {
        at++;
    }
    const Copy copy = copies[at];
    return CHECK_VIOLATED(
        subject, "copy %zu: %s column %u, row %d differs from %s column %u, row %d", start + at,
        plonk_kind_name(copy.first.kind), (uint32_t)copy.first.column, copy.first.row,
        plonk_kind_name(copy.second.kind), (uint32_t)copy.second.column, copy.second.row);
}

static bool check_copy_range(void *context, PoolTask task, Diag *diag) {
    CheckSubject subject = *(const CheckSubject *)context;
    Limb room[8 * FIELD_MAX_LIMBS];
    const size_t most = COUNT_OF(room) / (2 * subject.table->field->limbs);
    subject.diag = diag;
    for (size_t i = task.first; i < task.end; i += most) {
        if (!check_copy_batch(&subject, i, task.end - i < most ? task.end - i : most, room)) {
            return false;
        }
    }
    return true;
}

static bool check_copies(const CheckSubject *subject) {
    enum { SHARE = 1 << 16 };
    return pool_run(
        (PoolJob){(void *)subject, check_copy_range, subject->circuit->copies.count, SHARE},
        subject->threads, subject->diag);
}

static bool check_public_column(const CheckSubject *subject, uint32_t column) {
    const Table *table = subject->table;
    const size_t limbs = table->field->limbs;
    const uint32_t length = (uint32_t)subject->circuit->public_sizes.items[column];
    Limb block[32 * FIELD_MAX_LIMBS];
    for (uint32_t row = length; row < table->padded_rows;) {
        uint32_t count =
            plonk_block_rows(row, table->padded_rows, (uint32_t)(COUNT_OF(block) / limbs));
        table->read(table->source, plonk_cell(COLUMN_PUBLIC, column, (int32_t)row), count, block);
        for (uint32_t i = 0; i < count; i++, row++) {
            if (!plonk_element_is(block + i * limbs, limbs, 0)) {
                return CHECK_VIOLATED(
                    subject, "public column %u, row %u: not zero beyond the column's length of %u",
                    column, row, length);
            }
        }
    }
    return true;
}

bool plonk_check(unsigned threads, const Circuit *circuit, const Table *table, Place place,
                 Diag *diag) {
    const CheckSubject subject = {circuit, table, place, diag, threads};
    bool ok = check_shape(&subject) && check_gates(&subject) && check_copies(&subject);
    for (uint32_t column = 0; ok && column < circuit->public_sizes.count; column++) {
        ok = check_public_column(&subject, column);
    }
    return ok;
}
