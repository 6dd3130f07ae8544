// Turns a segment's trace into the unit that its instances share.
//
// One answer: every node that the prover could choose is replaced by some bits of a port. Those are
// range-checked and add up to the port, so they follow from it, and the ports are hashed before the
// challenge is drawn. All else is computed from them, so no record can be changed afterwards.
#include "interp/pools/state.h"
#include "trace/modular.h"
#include "trace/node.h"

enum { WIDEST_PIECE = 126, MOST_SLOTS_TRIED = 256 };

// Some bits of a guess. A whole field element has no `bits`.
typedef struct {
    Term node;
    uint32_t offset;
    uint32_t bits;
    const GuardSet *set; // NULL if it always matters
    uint32_t slot;
    uint32_t next; // in the same slot, plus one
    Num lowest;    // it is what the guess has above this
} Piece;

// Pieces that never matter together share their bits.
typedef struct {
    uint32_t first; // piece, plus one
    uint32_t bits;
    Term value; // in the segment's trace, and then in the unit's
} Slot;

typedef struct {
    Body *body;
    Trace *trace;
    Widths widths;
    uint32_t *uses;
    size_t node_count; // before anything was added for the scout
    VEC(Piece) pieces;
    VEC(Slot) slots;
    Term *images;
    Unit *unit;
} Instance;

static void got_memory(const Instance *instance, bool succeeded) {
    if (!succeeded) {
        diag_out_of_memory(instance->trace->diag);
    }
}

static const GuardSet *guard_set_of(const Body *body, Term node) {
    const Guess *guess = INTERN_FIND(&body->guesses, &(Guess){.pick = node}, pick, pick);
    const GuardSet *set = guess ? &body->guard_sets.items[guess->set] : NULL;
    return set && (set->cases[0].guard != body->guard || term_is_node(set->cases[0].condition))
               ? set
               : NULL;
}

static Term matters(Body *body, const GuardSet *set) {
    Term bit = set ? NUM_ZERO : NUM_ONE;
    for (uint32_t i = 0; set && i < set->count; i++) {
        bit = trace_or(&body->trace, bit,
                       trace_and(&body->trace, guard_term(&body->guards, set->cases[i].guard),
                                 set->cases[i].condition));
    }
    return bit;
}

static void add_piece(Instance *instance, Term node, uint32_t offset, uint32_t bits) {
    Piece piece = {.node = node,
                   .offset = offset,
                   .bits = bits,
                   .set = bits ? guard_set_of(instance->body, node) : NULL};
    got_memory(instance, VEC_PUSH(&instance->pieces, piece));
}

// The scout stops if the bits up to `end` are not all in the piece.
static void add_narrow_piece(Instance *instance, Term node, uint32_t offset, uint32_t bits,
                             uint32_t end, uint32_t misfit) {
    Body *body = instance->body;
    bits = smaller(bits, end - offset);
    Term rest = trace_bits(instance->trace, node, offset + bits, end - offset - bits);
    rest = trace_mul(instance->trace, matters(body, guard_set_of(body, node)), rest);
    add_piece(instance, node, offset, bits);
    got_memory(instance, VEC_PUSH(&body->scout.checks, (ScoutCheck){rest, misfit}));
}

static void cut_guess(Instance *instance, Term node, uint32_t misfit) {
    Widths widths = instance->widths;
    uint32_t bits = trace_width(instance->trace, node);
    GuessKind kind = guess_kind(instance->trace, node);
    if (kind == GUESS_ELEMENT) {
        add_piece(instance, node, 0, 0);
    } else if (kind == GUESS_TICK || kind == GUESS_READS) {
        add_piece(instance, node, 0, kind == GUESS_TICK ? widths.tick_bits : widths.read_bits);
    } else if (kind == GUESS_COUNTER) {
        add_piece(instance, node, 0, widths.counter_bits);
    } else if (kind == GUESS_SIGNED_COUNTER) {
        add_piece(instance, node, 0, widths.counter_bits + 1);
        if (diag_ok(instance->trace->diag)) {
            VEC_LAST(&instance->pieces).lowest =
                num_sub(instance->trace->numbers, num_small(1 << COUNTER_BITS),
                        num_power_of_two(instance->trace->numbers, widths.counter_bits));
        }
    } else if (kind == GUESS_SIZE || kind == GUESS_HEADER) {
        add_narrow_piece(instance, node, 0,
                         widths.size_bits + (kind == GUESS_HEADER ? HEADER_FLAG_BITS : 0U), bits,
                         misfit);
    } else if (kind == GUESS_POINTER && widths.number_bits) {
        add_narrow_piece(instance, node, 0, widths.size_bits, OFFSET_BITS, misfit);
        add_narrow_piece(instance, node, OFFSET_BITS, widths.number_bits, bits, misfit);
    } else {
        for (uint32_t at = 0; at < bits; at += WIDEST_PIECE) {
            add_piece(instance, node, at, smaller(bits - at, WIDEST_PIECE));
        }
    }
}

static int compare_pieces(const void *first, const void *second) {
    const Piece *a = first;
    const Piece *b = second;
    if (a->bits != b->bits) {
        return a->bits > b->bits ? -1 : 1;
    }
    uint64_t x = (uint64_t)term_index(a->node) << 32 | a->offset;
    uint64_t y = (uint64_t)term_index(b->node) << 32 | b->offset;
    return (x > y) - (x < y);
}

static bool excludes_slot(const Instance *instance, const Piece *piece, Slot slot) {
    for (uint32_t next = slot.first; next; next = instance->pieces.items[next - 1].next) {
        const GuardSet *set = instance->pieces.items[next - 1].set;
        for (uint32_t i = 0; i < set->count * piece->set->count; i++) {
            if (!cases_exclude(&instance->body->guards, set->cases[i % set->count],
                               piece->set->cases[i / set->count])) {
                return false;
            }
        }
    }
    return true;
}

// The widest come first, so a piece fits any slot that there is.
static void share_slots(Instance *instance) {
    Trace *trace = instance->trace;
    NumberList shared = {0};
    for (uint32_t i = 0; i < instance->pieces.count && diag_ok(trace->diag); i++) {
        Piece *piece = &instance->pieces.items[i];
        Term value = piece->bits ? trace_bits(trace, trace_sub(trace, piece->node, piece->lowest),
                                              piece->offset, piece->bits)
                                 : piece->node;
        piece->slot = (uint32_t)instance->slots.count;
        for (size_t k = shared.count;
             piece->set && k-- > 0 && k + MOST_SLOTS_TRIED >= shared.count;) {
            if (excludes_slot(instance, piece, instance->slots.items[shared.items[k]])) {
                piece->slot = shared.items[k];
                break;
            }
        }
        if (piece->slot == instance->slots.count) {
            got_memory(instance, VEC_PUSH(&instance->slots, (Slot){i + 1, piece->bits, value}) &&
                                     (!piece->set || VEC_PUSH(&shared, piece->slot)));
            continue;
        }
        Slot *slot = &instance->slots.items[piece->slot];
        piece->next = slot->first;
        *slot = (Slot){i + 1, slot->bits,
                       trace_merge(trace, matters(instance->body, piece->set), value, slot->value)};
    }
    VEC_FREE(&shared);
}

// Takes the widest slots that still fit. Those before `first` have their ports.
static void fill_port(Instance *instance, size_t first, bool *has_port) {
    Trace *trace = instance->trace;
    Trace *inner = &instance->unit->trace;
    Term port = unit_add_port(instance->unit,
                              (Node){.is_private = true, .range.high = inner->last_residue});
    Term advice = trace_advice(inner, ADVICE_COPY, trace_list(inner, &port, 1), 0);
    Slot *slots = instance->slots.items;
    Term packed = slots[first].bits ? NUM_ZERO : slots[first].value;
    Term sum = NUM_ZERO;
    uint32_t used = 0;
    if (!slots[first].bits) {
        slots[first].value = port;
    }
    for (size_t i = first;
         slots[first].bits && i < instance->slots.count && used < trace_capacity(trace); i++) {
        if (!has_port[i] && slots[i].bits && used + slots[i].bits <= trace_capacity(trace)) {
            packed = trace_concat(trace, packed, used, slots[i].value);
            slots[i].value = trace_pick(inner, advice, 0, used, slots[i].bits);
            sum = trace_add(inner, sum, trace_shift_left(inner, slots[i].value, used));
            used += slots[i].bits;
            has_port[i] = true;
        }
    }
    if (used) {
        trace_require(inner, trace_field_sub(inner, sum, port), NUM_ZERO, FAILURE_INTERNAL);
    }
    got_memory(instance, VEC_PUSH(&instance->body->scout.outputs, packed));
}

static void make_guesses(Instance *instance, uint32_t misfit) {
    Trace *inner = &instance->unit->trace;
    for (size_t i = 0; i < instance->node_count; i++) {
        if (instance->uses[i] && node_is_free(instance->trace->nodes.items[i])) {
            cut_guess(instance, term_at(i), misfit);
        }
    }
    if (instance->pieces.count) {
        qsort(instance->pieces.items, instance->pieces.count, sizeof(Piece), compare_pieces);
    }
    share_slots(instance);
    bool *has_port = calloc(instance->slots.count + 1, sizeof *has_port);
    got_memory(instance, has_port);
    for (size_t i = 0; has_port && i < instance->slots.count && diag_ok(inner->diag); i++) {
        if (!has_port[i]) {
            inner->site = trace_site(
                instance->trace, instance->pieces.items[instance->slots.items[i].first - 1].node);
            fill_port(instance, i, has_port);
        }
    }
    free(has_port);
    for (size_t i = 0; i < instance->pieces.count && diag_ok(inner->diag); i++) {
        Piece piece = instance->pieces.items[i];
        Term value = instance->slots.items[piece.slot].value;
        Term *image = &instance->images[term_index(piece.node)];
        value = piece.bits ? trace_bits(inner, value, 0, piece.bits) : value;
        *image =
            trace_add(inner, *image,
                      trace_add(inner, trace_shift_left(inner, value, piece.offset), piece.lowest));
    }
}

static Term image_of(const Instance *instance, Term term) {
    return term_is_node(term) ? instance->images[term_index(term)] : term;
}

// A comparison was built for the widest that its operands could be, and they may now be narrower.
static Term copy_node(Trace *inner, Node node) {
    if (node.op == OP_BITS && num_is(node.c, 1) &&
        trace_fits(inner, node.a, term_count(node.b) + 1)) {
        Term difference =
            trace_sub(inner, node.a, num_power_of_two(inner->numbers, term_count(node.b)));
        if (trace_width(inner, difference) + 2 < term_count(node.b)) {
            return trace_not(inner, trace_less(inner, difference, NUM_ZERO));
        }
    }
    return node_construct(inner, node);
}

static void copy_nodes(Instance *instance) {
    Trace *inner = &instance->unit->trace;
    for (size_t i = 0; i < instance->node_count && diag_ok(inner->diag); i++) {
        Node node = instance->trace->nodes.items[i];
        Term *image = &instance->images[i];
        if (!instance->uses[i] || node.op == OP_PICK) {
            continue;
        }
        inner->site = node.site;
        node.a = image_of(instance, node.a);
        node.b = image_of(instance, node.b);
        node.c = image_of(instance, node.c);
        if (node.op == OP_RATIO) {
            *image = trace_require_below(inner, *image, node.c, FAILURE_INTERNAL);
        } else if (node.op == OP_FIELD_INVERSE) {
            // That of zero is free, and would be chosen after the challenge.
            Term residue = trace_field_reduce(inner, node.a);
            *image = trace_select(inner, trace_is_zero(inner, residue), NUM_ZERO,
                                  trace_field_inverse(inner, residue));
        } else {
            *image = node_keep_bounds(inner, copy_node(inner, node), node.range);
        }
    }
}

static void add_records(Instance *instance) {
    Trace *inner = &instance->unit->trace;
    EntryList *entries = &instance->body->entries;
    Node element = {.is_private = true, .range.high = inner->last_residue};
    Challenge challenge = {.point = unit_add_port(instance->unit, element)};
    challenge.weight = unit_add_port(instance->unit, element);
    TermList fields = {0};
    Term sum = NUM_ZERO;
    for (size_t i = 0; i < entries->count && diag_ok(inner->diag); i++) {
        Record record = entry_record(entries, entries->items[i]);
        got_memory(instance, VEC_RESIZE(&fields, record.count + 1));
        for (size_t k = 0; k < record.count && diag_ok(inner->diag); k++) {
            fields.items[k] = image_of(instance, record.fields[k]);
        }
        record.fields = fields.items;
        inner->site = trace_site(instance->trace, entries->items[i].count);
        if (diag_ok(inner->diag)) {
            sum = trace_field_add(inner, sum,
                                  tally_fraction(inner, challenge,
                                                 image_of(instance, entries->items[i].count),
                                                 record));
        }
    }
    got_memory(instance, VEC_PUSH(&inner->outputs, sum));
    VEC_FREE(&fields);
}

void instance_build(Body *body, Widths widths, uint32_t misfit, Unit *unit) {
    Trace *trace = &body->trace;
    Instance instance = {.body = body,
                         .trace = trace,
                         .widths = widths,
                         .uses = body_count_uses(body),
                         .node_count = trace->nodes.count,
                         .images = calloc(trace->nodes.count + 1, sizeof *instance.images),
                         .unit = unit};
    unit_init(unit, trace);
    unit->is_kept = true;
    got_memory(&instance, instance.images);
    if (instance.uses && instance.images) {
        make_guesses(&instance, misfit);
        copy_nodes(&instance);
        for (size_t i = 0; i < trace->requirements.count; i++) {
            Requirement requirement = trace->requirements.items[i];
            unit->trace.site = trace_site(trace, requirement.term);
            trace_require(&unit->trace, image_of(&instance, requirement.term), requirement.value,
                          FAILURE_INTERNAL);
        }
        add_records(&instance);
    }
    free(instance.uses);
    free(instance.images);
    VEC_FREE(&instance.pieces);
    VEC_FREE(&instance.slots);
}

void instance_measure(Body *body) {
    Trace *trace = &body->trace;
    size_t count = trace->nodes.count;
    uint32_t *uses = body_count_uses(body);
    Term sizes = NUM_ZERO;
    Term pointers = NUM_ZERO;
    for (size_t i = 0; uses && i < count; i++) {
        Term node = term_at(i);
        GuessKind kind =
            uses[i] && trace_is(trace, node, OP_PICK) ? guess_kind(trace, node) : GUESS_PLAIN;
        if (kind == GUESS_SIZE || kind == GUESS_HEADER || kind == GUESS_POINTER) {
            Term value = kind == GUESS_HEADER
                             ? trace_bits(trace, node, HEADER_FLAG_BITS, OFFSET_BITS)
                             : node;
            Term *all = kind == GUESS_POINTER ? &pointers : &sizes;
            *all = trace_or(trace, *all,
                            trace_mul(trace, matters(body, guard_set_of(body, node)), value));
        }
    }
    if (!VEC_PUSH(&body->scout.outputs, sizes) || !VEC_PUSH(&body->scout.outputs, pointers)) {
        diag_out_of_memory(trace->diag);
    }
    free(uses);
}
