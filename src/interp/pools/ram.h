// The one memory of the segments: its cells, and the headers of its allocations.
#ifndef ASSIGNER_INTERP_POOLS_RAM_H
#define ASSIGNER_INTERP_POOLS_RAM_H

#include "interp/pools/body.h"
#include "interp/pools/shapes.h"

typedef struct Object Object;

// In bits, of an offset before it is known to lie in its allocation.
enum { WIDEST_OFFSET = 74 };

// A header is the size, and below it these. That of a dead allocation is zero.
enum { HEADER_WRITABLE = 1, HEADER_HEAP = 2, HEADER_FLAG_BITS = 2 };

// A cell that is open has been read, and is written back when it is closed.
typedef struct {
    Term space;
    Term origin;
    Term offset;
} CellKey;

// Where a cell may lie: `low` to `high` bytes past `base`, in its allocation.
typedef struct {
    Term base;
    int64_t low;
    int64_t high;
} CellExtent;

typedef struct {
    CellKey key;
    CellExtent extent;
    bool is_in_bank;
} CellPlace;

typedef struct {
    CellPlace place;
    bool is_open;
    bool is_dirty;
    size_t birth; // if its allocation is new: the number of nodes when that was made
    Guard scope;
    Case latest; // in which it is used
    uint32_t guard_set;
    Term is_used;
    Term exists;     // for the scout alone
    Term is_matched; // likewise: the guess can hold its value
    Term old;
    Value value;
} Cell;

typedef struct {
    CellKey key;
    uint32_t cell;
} CellName;

// An allocation is known to reach `end` bytes past `base`.
typedef struct {
    Term origin;
    Term base;
    int64_t end;
    Guard guard;
    bool is_writable;
} KnownRoom;

typedef struct {
    uint64_t bit;
    Guard guard;
    bool is_undone; // its scope starts again
} Death;

// cells.c

// These happen where `condition` is set. `shape` is that of any value in the cell.
Value cell_read(SegmentRun *run, Term condition, CellPlace place, Shape shape);
void cell_write(SegmentRun *run, Term condition, CellPlace place, Shape shape, Value value);

// A cell of an allocation that has just been made.
void cell_create(SegmentRun *run, CellPlace place, Term value, size_t birth);

void cells_close(SegmentRun *run);

// ram.c: the machine's hooks for memory. Each is false if the segment's own variables are meant.

bool ram_access(Machine *machine, Term condition, Value pointer, uint32_t size, uint64_t alignment,
                bool writes, Value *value);

// At most CELL_BYTES, of which the first `length` count.
void ram_access_short(SegmentRun *run, Value pointer, Term length, bool writes, Value *value);

bool pointer_is_local(Machine *machine, Value pointer);

// headers.c

typedef struct {
    Term origin;
    Term offset;
    Object *object; // if the origin is known to be one
} Target;

// In ram.c.
Target ram_target(SegmentRun *run, Term condition, Value pointer);
Term ram_offset(SegmentRun *run, Term address, Term origin);
CellExtent extent_of(const Trace *trace, Term offset, int64_t size);

// The allocation must be alive, and hold the target's next `size` bytes.
void header_check(SegmentRun *run, Term condition, Target target, Term size, bool writes);
Term header_size(SegmentRun *run, Value pointer);

// The mortal objects that may have died by now, for a thread with this guard.
uint64_t run_deaths(SegmentRun *run, Guard guard);

bool ram_allocate(Machine *machine, AllocationKind kind, Term size, Value *pointer);
bool ram_deallocate(Machine *machine, Value pointer);

// A variable's life ends, or if `size` is not zero begins anew.
void ram_mark_scope(SegmentRun *run, const IrInstruction *site, Value pointer, uint64_t size);

// Ends the flat run's arrays of variable length, from the allocation with this number on.
void ram_end_flat_arrays(SegmentRun *run, Term first);

#endif
