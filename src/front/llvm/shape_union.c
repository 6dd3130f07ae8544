// A union does not say which member is live, so one member must be able to stand for any.
#include <string.h>

#include "front/llvm/shape_reader.h"

static const char *spelled(Loader *loader, const Shape *record) {
    return strcmp(record->name, UNNAMED_RECORD) == 0
               ? "a union"
               : keep_format(loader, "the union '%s'", record->name);
}

// Whether the member carries every bit that any member has.
static bool covers(const Shape *record, const ShapeMember *member) {
    return member->shape->free_bits == record->data_end;
}

// In a result even an empty member counts: while it is live, the others' bytes are dead.
static bool are_alike(const ShapeReader *reader, const Shape *record, ShapeMember *members) {
    const ShapeMember *first = NULL;
    for (uint64_t i = 0; i < record->count; i++) {
        if (reader->is_result || members[i].shape->data_end) {
            first = first ? first : &members[i];
            if (members[i].shape != first->shape) {
                return false;
            }
        }
    }
    members[0] = first ? *first : members[0];
    return true;
}

static void cover_result(Loader *loader, Shape *record, const ShapeMember *members) {
    for (uint64_t i = 0; i < record->count && !record->refusal; i++) {
        if (!covers(record, &members[i])) {
            record->refusal = keep_format(
                loader,
                "%s, and nothing says which member is live; return the member itself, a "
                "struct with a member for each case, or a std::variant",
                spelled(loader, record));
        }
    }
}

static void cover_input(Loader *loader, Shape *record, ShapeMember *members) {
    const ShapeMember *cover = NULL;
    for (uint64_t i = record->count; i--;) {
        cover = covers(record, &members[i]) ? &members[i] : cover;
        if (members[i].shape->is_restricted) {
            record->refusal = keep_format(
                loader,
                "%s, whose other members could give '%s' a value outside its type; take a "
                "struct with a member for each case, or a std::variant",
                spelled(loader, record), members[i].name);
        }
    }
    const Shape *bytes = shape_array(loader, shape_integer(loader, 8), (record->data_end + 7) / 8);
    if (cover || bytes) {
        members[0] = cover ? *cover : (ShapeMember){.name = "bytes", .shape = bytes};
    }
}

void shape_cover_union(const ShapeReader *reader, Shape *record, ShapeMember *members) {
    if (!record->count) {
        return;
    }
    if (!are_alike(reader, record, members)) {
        if (reader->is_result) {
            cover_result(reader->loader, record, members);
        } else {
            cover_input(reader->loader, record, members);
        }
    }
    record->count = 1;
}
