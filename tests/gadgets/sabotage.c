#include "sabotage.h"

#define REMOVE(vec, index)                                                                         \
    ((index) < (vec)->count && ((vec)->items[index] = VEC_LAST(vec), (vec)->count--))

static bool remove_from_builder(Builder *builder, Drop drop, size_t index) {
    switch (drop) {
    case DROP_EQUATION:
        if (index < builder->equations.count) {
            builder->equations.items[index] = (Form){0};
        }
        return index < builder->equations.count;
    case DROP_RANGE:
        return REMOVE(&builder->ranges, index);
    case DROP_AND:
        return REMOVE(&builder->ands, index);
    case DROP_TABLE_CHECK:
        return REMOVE(&builder->table_checks, index);
    default:
        return true;
    }
}

bool build_without(Rig *rig, Drop drop, size_t index) {
    rig_lower(rig);
    if (drop == DROP_REQUIREMENT && !REMOVE(&rig->trace.requirements, index)) {
        return false;
    }
    rig_emit(rig);
    if (!remove_from_builder(&rig->builder, drop, index)) {
        return false;
    }
    rig_lay_out(rig);
    return true;
}

void assert_each_is_missed(const Field *field, const char *gadget_name, Drop drop,
                           ForgeryFinder *finds_forgery) {
    const Gadget *gadget = gadget_named(gadget_name);
    bool exists = true;
    for (size_t index = 0; exists; index++) {
        Rig *rig = gadget_rig(field, gadget);
        exists = build_without(rig, drop, index);
        rig_assert(rig, exists ? finds_forgery(rig, gadget) : index > 0,
                   "without one of its constraints, a forgery passes");
        rig_free(rig);
    }
}
