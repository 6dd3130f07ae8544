// Accesses through a pointer that may point into any of many allocations on the heap.
#ifndef ASSIGNER_INTERP_ACCESS_HEAP_H
#define ASSIGNER_INTERP_ACCESS_HEAP_H

#include "interp/access/access.h"

typedef struct {
    uint64_t offset;
    Allocation *allocation;
} HeapCell;

// Where on the heap an access may be.
typedef struct {
    Machine *machine;
    Term origin;
    Term offset;
    Term is_near;      // the address is the origin's plus the offset
    bool names_origin; // visibly, and for every thread
    uint32_t size;
    VEC(Allocation *) targets;
    NumberList others;   // the origins, but for 0, that are not on the heap
    VEC(HeapCell) cells; // by offset; only those within the capacities
    bool is_uniform;     // each target has one cell, at the same offset and within its size
    Term is_on_heap;     // once an access has been made
} Reach;

// False if the pointer has few targets there, or too many cells. A size of 0 is for heap_release.
// The address need only be congruent to the real one. Call reach_free in either case.
bool heap_reach(Machine *machine, Value pointer, uint32_t size, Reach *reach);
void reach_free(Reach *reach);

// These happen, and can fail, only where `condition` is set and the origin is on the heap.
Value heap_load(Reach *reach, Term condition);
void heap_store(Reach *reach, Term condition, Value value);
void heap_release(Reach *reach, Term condition);

#endif
