// The part of a table around one block of rows. Nearby rotations of a column share a window, and a
// window is read only if a row of the block needs it.
//
// Add every cell, allocate, then seek to each block in turn.
#ifndef ASSIGNER_BACKEND_PLONK_CHECK_WINDOWS_H
#define ASSIGNER_BACKEND_PLONK_CHECK_WINDOWS_H

#include "backend/plonk/cells.h"
#include "support/intern.h"

typedef struct {
    uint64_t key; // its column and band
    Cell top;     // its row is the least rotation
    int32_t greatest_rotation;
    uint32_t block; // the first row of the block that it holds
    Limb *elements;
} Window;

// Starts as {.table = ...}.
typedef struct {
    const Table *table;
    INTERNED(Window) windows;
    Limb *elements;
    size_t limbs;
    uint32_t block_rows;
    uint32_t block; // the first row of the current block
} Windows;

typedef struct {
    uint32_t window;
    int32_t rotation;
} WindowCell;

// These two are false when out of memory.
MUST_USE bool windows_add(Windows *windows, WindowCell *result, Cell cell);
MUST_USE bool windows_allocate(Windows *windows);

void windows_free(Windows *windows);

// Moves to the block that starts at `row`, a multiple of block_rows. Returns the row after it.
static inline uint32_t windows_seek(Windows *windows, uint32_t row) {
    windows->block = row;
    return row + windows->block_rows;
}

void windows_load(Windows *windows, Window *window);

// `row` is in the current block, and the rotated row is in the table. The following rows of the
// block come next in memory.
static inline const Limb *windows_read(Windows *windows, WindowCell cell, uint32_t row) {
    Window *window = &windows->windows.items[cell.window];
    if (window->block != windows->block) {
        windows_load(windows, window);
    }
    size_t index = row - windows->block + (size_t)(cell.rotation - window->top.row);
    return window->elements + index * windows->limbs;
}

#endif
