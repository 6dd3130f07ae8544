#include "interp/memory/memory.h"

#include <string.h>

#include "interp/memory/indexed.h"

enum { WORD_BYTES = 8 };

// A Byte in one register. The next byte of the same value is this one plus NEXT_BYTE.
typedef uint32_t PackedByte __attribute__((vector_size(sizeof(Byte))));
static const PackedByte NEXT_BYTE = {0, 0, 0, 1};
_Static_assert(offsetof(Byte, index) == 3 * sizeof(uint32_t), "the index is the last lane");

static PackedByte pack(const Byte *byte) {
    PackedByte packed;
    memcpy(&packed, byte, sizeof packed);
    return packed;
}

static bool is_one_run(const Byte *bytes, uint64_t count) {
    if (bytes[count - 1].index != bytes->index + count - 1) {
        return false;
    }
    PackedByte expected = pack(bytes);
    PackedByte differs = {0};
#pragma GCC unroll 4
    for (uint64_t i = 1; i < count; i++) {
        expected += NEXT_BYTE;
        differs |= pack(&bytes[i]) ^ expected;
    }
    return !(differs[0] | differs[1] | differs[2] | differs[3]);
}

static uint64_t page_bytes(const Allocation *allocation) {
    return allocation->capacity < PAGE_BYTES ? allocation->capacity : PAGE_BYTES;
}

// What a list of pages counts for: a byte of the program's takes as much as two pointers.
static uint64_t table_bytes(size_t pages) {
    return pages / 2;
}

static void free_allocation(Memory *memory, Allocation *allocation) {
    memory->bytes_in_pages -= table_bytes(allocation->pages.count);
    memory->bytes_handled += allocation->pages.count;
    for (size_t i = 0; i < allocation->pages.count; i++) {
        memory->bytes_in_pages -= allocation->pages.items[i] ? page_bytes(allocation) : 0;
        free(allocation->pages.items[i]);
    }
    VEC_FREE(&allocation->pages);
    indexed_free(allocation->indexed);
    allocation->indexed = NULL;
}

void memory_free(Memory *memory) {
    for (size_t i = 0; i < memory->allocations.count; i++) {
        free_allocation(memory, memory->allocations.items[i]);
        free(memory->allocations.items[i]);
    }
    VEC_FREE(&memory->allocations);
}

Allocation *memory_allocate(Memory *memory, AllocationKind kind, Guard birth, uint64_t capacity) {
    if (memory->next_number >= MAX_ALLOCATIONS) {
        diag_report_code(memory->trace->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                         "the program makes more than %d allocations, which is the limit",
                         MAX_ALLOCATIONS);
        return NULL;
    }
    Allocation *allocation = malloc(sizeof *allocation);
    if (!allocation || !VEC_PUSH(&memory->allocations, allocation)) {
        free(allocation);
        diag_out_of_memory(memory->trace->diag);
        return NULL;
    }
    *allocation = (Allocation){.number = memory->next_number++,
                               .kind = kind,
                               .birth = birth,
                               .capacity = capacity,
                               .size = num_small((int64_t)capacity),
                               .is_alive = NUM_ONE};
    return allocation;
}

void memory_release(Memory *memory, Allocation *allocation) {
    free_allocation(memory, allocation);
    allocation->is_alive = NUM_ZERO;
    while (memory->allocations.count && VEC_LAST(&memory->allocations)->kind == ALLOCATION_STACK &&
           num_is(VEC_LAST(&memory->allocations)->is_alive, 0) &&
           !VEC_LAST(&memory->allocations)->pages.items) {
        free(memory->allocations.items[--memory->allocations.count]);
    }
}

Allocation *memory_find(const Memory *memory, uint64_t number) {
    Allocation *const *items = memory->allocations.items;
    size_t low = 0;
    size_t high = memory->allocations.count;
    // The newest allocations, which are the busiest, tend to have no gaps between them.
    size_t guess = high ? high - 1 - (items[high - 1]->number - number) : 0;
    if (guess < high && items[guess]->number == number) {
        return items[guess];
    }
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (items[middle]->number == number) {
            return items[middle];
        }
        low = items[middle]->number < number ? middle + 1 : low;
        high = items[middle]->number < number ? high : middle;
    }
    return NULL;
}

static Byte *page_at(const Allocation *allocation, uint64_t offset) {
    uint64_t page = offset / PAGE_BYTES;
    return page < allocation->pages.count ? allocation->pages.items[page] : NULL;
}

static Byte byte_at(const Allocation *allocation, uint64_t offset) {
    const Byte *page = offset < allocation->capacity ? page_at(allocation, offset) : NULL;
    return page ? page[offset % PAGE_BYTES] : (Byte){0};
}

static Byte *add_page(Memory *memory, Allocation *allocation, uint64_t offset) {
    size_t page = offset / PAGE_BYTES;
    if (memory->bytes_in_pages > memory->most_bytes) {
        diag_report_code(
            memory->trace->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
            "the program needs more than %llu bytes of memory, which is the limit; raise "
            "that with --max-memory",
            (unsigned long long)memory->most_bytes);
        return NULL;
    }
    memory->bytes_in_pages += page >= allocation->pages.count
                                  ? table_bytes(page + 1) - table_bytes(allocation->pages.count)
                                  : 0;
    if ((page >= allocation->pages.count && !VEC_RESIZE(&allocation->pages, page + 1)) ||
        !(allocation->pages.items[page] = calloc(page_bytes(allocation), sizeof(Byte)))) {
        diag_out_of_memory(memory->trace->diag);
        return NULL;
    }
    memory->bytes_in_pages += page_bytes(allocation);
    memory->bytes_handled += 2 * page_bytes(allocation);
    return allocation->pages.items[page];
}

static uint32_t run_length(const Allocation *allocation, uint64_t offset, uint64_t most) {
    Byte first = byte_at(allocation, offset);
    const Byte *page = page_at(allocation, offset);
    uint32_t length = 1;
    // Most values lie whole in one page.
    if (page && most && offset % PAGE_BYTES + most <= page_bytes(allocation) &&
        is_one_run(page + offset % PAGE_BYTES, most)) {
        return (uint32_t)most;
    }
    for (; length < most; length++) {
        uint64_t at = offset + length;
        page = at % PAGE_BYTES ? page : page_at(allocation, at);
        Byte next = page && at < allocation->capacity ? page[at % PAGE_BYTES] : (Byte){0};
        if (!num_equal(next.value, first.value) || next.origin != first.origin ||
            (next.index != first.index + length && !num_is(first.value, 0))) {
            break;
        }
    }
    return length;
}

Value memory_read_bytes(Memory *memory, const Allocation *allocation, Guard guard, uint64_t offset,
                        uint32_t size) {
    Value result = {0};
    for (uint32_t done = 0, length = 0; done < size; done += length) {
        Byte first = byte_at(allocation, offset + done);
        Value whole = value_resolve(memory->guards, guard, (Value){first.value, {first.origin}});
        length = run_length(allocation, offset + done, size - done);
        Term part = trace_bits(memory->trace, whole.bits, 8 * first.index, 8 * length);
        result.bits = done ? trace_concat(memory->trace, result.bits, 8 * done, part) : part;
        if (!num_is(whole.origin, 0) && (first.index || length != WORD_BYTES || size != length)) {
            memory->has_cut_pointer = true;
        }
        result.origin = num_is(result.origin, 0) ? whole.origin : result.origin;
    }
    return result;
}

void memory_write_bytes(Memory *memory, Allocation *allocation, uint64_t offset, uint32_t size,
                        Value value) {
    bool is_zero = num_is(value.bits, 0) && num_is(value.origin, 0);
    uint64_t end = offset + size < allocation->capacity ? offset + size : allocation->capacity;
    for (uint64_t at = offset, stop = 0; at < end; at = stop) {
        Byte *page = page_at(allocation, at);
        page = page || is_zero ? page : add_page(memory, allocation, at);
        stop = at - at % PAGE_BYTES + PAGE_BYTES;
        stop = stop < end ? stop : end;
        if (!page) {
            continue;
        }
        PackedByte byte =
            pack(&(Byte){value.bits, (uint32_t)value.origin.word, (uint32_t)(at - offset)});
        Byte *bytes = page + at % PAGE_BYTES;
#pragma GCC unroll 4
        for (size_t i = 0; i < stop - at; i++) {
            memcpy(&bytes[i], &byte, sizeof byte);
            byte += NEXT_BYTE;
        }
    }
}

static void prepare(Memory *memory, Allocation *allocation, uint64_t offset, uint32_t size,
                    Touch how) {
    memory->bytes_handled += size;
    if (allocation->is_borrowed) {
        memory->lender->touch(memory->lender, allocation, (ByteRange){offset, offset + size}, how);
    }
    indexed_refresh(memory, allocation, offset, size);
}

Value memory_read(Memory *memory, Allocation *allocation, Guard guard, uint64_t offset,
                  uint32_t size) {
    prepare(memory, allocation, offset, size, TOUCH_READ);
    return memory_read_bytes(memory, allocation, guard, offset, size);
}

void memory_write(Memory *memory, Allocation *allocation, Guard guard, uint64_t offset,
                  uint32_t size, Value value) {
    memory_note_store(memory, allocation, value);
    bool keeps_old = guard != NO_GUARD && guard != allocation->birth;
    prepare(memory, allocation, offset, size, keeps_old ? TOUCH_UPDATE : TOUCH_OVERWRITE);
    if (keeps_old) {
        Value old = memory_read_bytes(memory, allocation, NO_GUARD, offset, size);
        value = value_assign(memory->guards, guard, allocation->birth, value, old);
    }
    memory_write_bytes(memory, allocation, offset, size, value);
    indexed_mark_written(memory, allocation, offset, size);
    allocation->is_written = true;
}

uint32_t memory_run(Memory *memory, Allocation *allocation, uint64_t offset, uint64_t most) {
    if (allocation->is_borrowed &&
        memory->lender->find_run(memory->lender, allocation, offset, &most)) {
        return (uint32_t)most;
    }
    indexed_refresh(memory, allocation, offset, 1);
    if (num_is(byte_at(allocation, offset).value, 0)) {
        uint64_t to_boundary = WORD_BYTES - offset % WORD_BYTES;
        most = most < to_boundary ? most : to_boundary;
    }
    return run_length(allocation, offset, most);
}

uint64_t memory_blank(const Allocation *allocation, uint64_t offset, uint64_t most) {
    uint64_t end = offset;
    while (!allocation->indexed && !allocation->is_borrowed && end < offset + most &&
           !page_at(allocation, end)) {
        end = end / PAGE_BYTES < allocation->pages.count ? (end / PAGE_BYTES + 1) * PAGE_BYTES
                                                         : offset + most;
    }
    return end - offset < most ? end - offset : most;
}
