#include "backend/plonk/check/windows.h"

enum {
    BAND = 32,            // rotations that share a window
    CACHE_SIZE = 1 << 19, // bytes for all windows together, so that they stay in the cache
    MOST_BLOCK_ROWS = 1 << 12,
};

static uint64_t key_of(Cell cell) {
    uint32_t band = ((uint32_t)cell.row + BAND / 2) / BAND;
    return (uint64_t)band << 32 | (uint64_t)cell.column << 2 | cell.kind;
}

bool windows_add(Windows *windows, WindowCell *result, Cell cell) {
    Window added = {key_of(cell), .top = cell, .greatest_rotation = cell.row, .block = UINT32_MAX};
    Window *window = INTERN(&windows->windows, &added, key, key);
    if (!window) {
        return false;
    }
    window->top.row = cell.row < window->top.row ? cell.row : window->top.row;
    if (cell.row > window->greatest_rotation) {
        window->greatest_rotation = cell.row;
    }
    result->window = (uint32_t)(window - windows->windows.items);
    result->rotation = cell.row;
    return true;
}

static size_t rows_of(const Windows *windows, const Window *window) {
    return windows->block_rows + (size_t)(window->greatest_rotation - window->top.row);
}

bool windows_allocate(Windows *windows) {
    const size_t count = windows->windows.count;
    windows->limbs = windows->table->field->limbs;
    windows->block_rows = plonk_block_rows(0, windows->table->padded_rows, MOST_BLOCK_ROWS);
    while (windows->block_rows > BAND &&
           windows->block_rows * count * windows->limbs * sizeof(Limb) > CACHE_SIZE) {
        windows->block_rows /= 2;
    }
    size_t rows = 1;
    for (size_t i = 0; i < count; i++) {
        rows += rows_of(windows, &windows->windows.items[i]);
    }
    Limb *next = windows->elements = malloc(rows * windows->limbs * sizeof(Limb));
    for (size_t i = 0; next && i < count; i++) {
        windows->windows.items[i].elements = next;
        next += rows_of(windows, &windows->windows.items[i]) * windows->limbs;
    }
    return windows->elements != NULL;
}

void windows_load(Windows *windows, Window *window) {
    const Table *table = windows->table;
    const int64_t top = (int64_t)windows->block + window->top.row;
    const int64_t bottom = top + (int64_t)rows_of(windows, window);
    const int64_t first = top > 0 ? top : 0;
    const int64_t end = bottom < table->padded_rows ? bottom : table->padded_rows;
    Cell cell = window->top;
    cell.row = (int32_t)first;
    table->read(table->source, cell, (uint32_t)(end - first),
                window->elements + (size_t)(first - top) * windows->limbs);
    window->block = windows->block;
}

void windows_free(Windows *windows) {
    INTERN_FREE(&windows->windows);
    free(windows->elements);
}
