// A proof says: two solutions of a block that agree on the given variables, whose values lie in
// certain ranges, agree on the determined ones too. The honest assignment is one solution. So where
// the given variables are known to have their honest values, the determined ones have theirs.
#include "audit/blocks.h"

#include <string.h>

#include "audit/marker.h"

typedef struct {
    Num least;
    Num most;
} Range;

// By the variables of a shape.
typedef struct {
    const bool *is_given;
    const bool *is_determined;
} Proof;

// What blocks have in common, once their variables are numbered as they first appear.
typedef struct {
    const uint64_t *words; // that spell the constraints
    size_t word_count;
    uint32_t variable_count;
    uint32_t block_count;
    Range *ranges; // of each variable's honest values, over all those blocks
    VEC(Proof) proofs;
} Shape;

typedef struct {
    size_t first_constraint; // in `constraints`, up to the next block's first
    size_t first_variable;   // in `variables`
    uint32_t shape;          // plus one; or 0 if the honest assignment breaks a constraint
} Block;

typedef struct {
    Deducer *deducer;
    System *system;
    Marker marker; // only if the honest assignment is a solution
    Arena arena;
    Block *blocks;         // from 1
    uint64_t *constraints; // in the low half, below their order
    VariableList variables;
    VEC(Shape) shapes;
    HashIndex index;
    // The block at hand:
    uint32_t *numbers; // by variable: its number there plus one, or 0
    size_t first_variable;
    VEC(uint64_t) words;
    VEC(bool) is_given;
} Prover;

static int compare_words(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void sort_constraints(Prover *prover) {
    const System *system = prover->system;
    uint32_t count = system_constraint_count(system);
    for (uint32_t i = 0; i < count; i++) {
        prover->blocks[system_label(system, i).block].first_constraint++;
    }
    for (uint32_t i = 1; i <= system->block_count + 1; i++) {
        prover->blocks[i].first_constraint += prover->blocks[i - 1].first_constraint;
    }
    for (uint32_t i = count; i-- > 0;) {
        Label label = system_label(system, i);
        prover->constraints[--prover->blocks[label.block].first_constraint] =
            (uint64_t)label.order << 32 | i;
    }
    for (const Block *block = prover->blocks + 1; block <= prover->blocks + system->block_count;
         block++) {
        qsort(prover->constraints + block->first_constraint,
              block[1].first_constraint - block->first_constraint, sizeof(uint64_t), compare_words);
    }
}

static void spell(Prover *prover, uint64_t word) {
    (void)SYSTEM_PUSH(prover->system, &prover->words, word);
}

static void spell_variable(Prover *prover, Variable variable) {
    if (!prover->numbers[variable] && SYSTEM_PUSH(prover->system, &prover->variables, variable)) {
        prover->numbers[variable] = (uint32_t)(prover->variables.count - prover->first_variable);
    }
    spell(prover, prover->numbers[variable] - 1U);
}

// Equal numbers have equal words.
static void spell_linear(Prover *prover, const Linear *linear) {
    spell(prover, linear_count(linear));
    spell(prover, linear_constant(linear).word);
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        spell(prover, linear->terms[i].coefficient.word);
        spell_variable(prover, linear->terms[i].wire);
    }
}

// The first word is 0 for an equation, or else the lookup's relation plus one.
static void spell_constraint(Prover *prover, uint32_t constraint) {
    const System *system = prover->system;
    if (constraint < system->equations.count) {
        Form zero = system->equations.items[constraint];
        spell(prover, 0);
        spell_linear(prover, zero.left);
        spell_linear(prover, zero.right);
        spell_linear(prover, zero.rest);
        return;
    }
    Membership lookup = system->lookups.items[constraint - system->equations.count];
    spell(prover, (uint64_t)lookup.relation + 1);
    for (uint32_t i = 0; i < system->relations.items[lookup.relation].width; i++) {
        spell_variable(prover, system->members.items[lookup.first + i]);
    }
}

static const Linear *read_linear(System *system, const uint64_t **next) {
    const uint64_t *words = *next;
    uint32_t count = (uint32_t)words[0];
    Linear *linear = system_linear(system, (Num){words[1]}, count);
    for (uint32_t i = 0; linear && i < count; i++) {
        linear->terms[linear->count++] = (LinearTerm){{words[2 + 2 * i]}, (Wire)words[3 + 2 * i]};
    }
    *next += 2 + 2 * (size_t)count;
    return linear;
}

static void read_shape(System *system, const Shape *shape) {
    for (uint32_t i = 0; i < shape->variable_count; i++) {
        system_variable(system, NUM_ZERO, (WireCell){0});
    }
    for (const uint64_t *next = shape->words; next < shape->words + shape->word_count;) {
        uint32_t kind = (uint32_t)*next++;
        if (kind) {
            system_lookup(system, kind - 1);
            for (uint32_t i = 0; i < system->relations.items[kind - 1].width; i++) {
                (void)SYSTEM_PUSH(system, &system->members, (Variable)*next++);
            }
        } else {
            const Linear *left = read_linear(system, &next);
            const Linear *right = read_linear(system, &next);
            system_equation(system, (Form){left, right, read_linear(system, &next)});
            arena_clear(&system->scratch);
        }
    }
}

// Of the words at hand. NULL when out of memory.
static Shape *find_shape(Prover *prover) {
    size_t size = prover->words.count * sizeof *prover->words.items;
    uint64_t hash = hash_bytes(prover->words.items, size);
    HashProbe probe = hash_probe(&prover->index, hash);
    for (uint32_t id = 0; prover->shapes.items && hash_next(&probe, &id);) {
        Shape *known = &prover->shapes.items[id];
        if (known->word_count == prover->words.count &&
            memcmp(known->words, prover->words.items, size) == 0) {
            return known;
        }
    }
    Shape shape = {.words = arena_copy(&prover->arena, prover->words.items, 1, size),
                   .word_count = prover->words.count,
                   .variable_count = (uint32_t)(prover->variables.count - prover->first_variable)};
    shape.ranges = ARENA_NEW(&prover->arena, Range, shape.variable_count);
    if (!shape.words || !shape.ranges ||
        !hash_insert(&prover->index, hash, (uint32_t)prover->shapes.count) ||
        !VEC_PUSH(&prover->shapes, shape)) {
        diag_out_of_memory(prover->system->diag);
        return NULL;
    }
    return &VEC_LAST(&prover->shapes);
}

static void classify(Prover *prover, Block *block) {
    block->first_variable = prover->first_variable = prover->variables.count;
    prover->words.count = 0;
    for (size_t i = block[0].first_constraint; i < block[1].first_constraint; i++) {
        spell_constraint(prover, (uint32_t)prover->constraints[i]);
    }
    Shape *shape = prover->words.count && diag_ok(prover->system->diag) ? find_shape(prover) : NULL;
    if (!shape) {
        return;
    }
    for (uint32_t i = 0; i < shape->variable_count; i++) {
        Variable variable = prover->variables.items[block->first_variable + i];
        Num honest = prover->system->variables.items[variable].honest;
        Range old = shape->block_count ? shape->ranges[i] : (Range){honest, honest};
        shape->ranges[i] = (Range){num_min(old.least, honest), num_max(old.most, honest)};
        prover->numbers[variable] = 0;
    }
    shape->block_count++;
    block->shape = (uint32_t)(shape - prover->shapes.items) + 1;
}

static bool holds_honestly(Prover *prover, const Block *block) {
    bool holds = true;
    for (size_t i = block[0].first_constraint; holds && i < block[1].first_constraint; i++) {
        holds = system_holds_honestly(prover->system, (uint32_t)prover->constraints[i]);
    }
    return holds;
}

// A range nearly as wide as the field helps no rule.
static void suppose_ranges(Deducer *deducer, const Shape *shape, const bool *is_given) {
    enum { SPARE_BITS = 4 };
    System *system = deducer->system;
    for (Variable i = 0; i < shape->variable_count; i++) {
        Range range = shape->ranges[i];
        Num last = is_given[i] ? num_sub(system->numbers, range.most, range.least) : deducer->top;
        if (num_width(last) <= 1 || num_width(last) + SPARE_BITS <= system->field->bits) {
            deducer_offer(deducer, i, (Domain){range.least, NUM_ONE, last, 0});
        }
    }
}

static void mark_shape(Deducer *deducer, const bool *is_given, bool *is_determined) {
    size_t count = deducer->system->variables.count;
    Marker marker;
    if (marker_init(&marker, deducer)) {
        for (Variable i = 0; i < count; i++) {
            if (is_given[i]) {
                marker_mark(&marker, i);
            }
        }
        marker_run(&marker);
        memcpy(is_determined, marker.is_determined, count * sizeof *is_determined);
    }
    marker_free(&marker);
}

// It may use half of the steps that are left.
static void prove(Prover *prover, const Shape *shape, const bool *is_given, bool *is_determined) {
    Deducer *outer = prover->deducer;
    System system;
    Deducer deducer;
    system_init_part(&system, prover->system);
    read_shape(&system, shape);
    if (diag_ok(system.diag)) {
        if (deducer_init(&deducer, &system) && deducer_start(&deducer)) {
            deducer.limit = (outer->limit - outer->steps) / 2;
            suppose_ranges(&deducer, shape, is_given);
            if (deducer_propagate(&deducer)) {
                mark_shape(&deducer, is_given, is_determined);
            }
            outer->steps += deducer.steps;
        }
        deducer_free(&deducer);
    }
    system_free(&system);
}

// For what is known of the block by now. NULL when out of memory.
static const bool *find_determined(Prover *prover, Shape *shape, const Variable *variables) {
    const Deducer *deducer = prover->deducer;
    size_t count = shape->variable_count;
    if (!VEC_RESIZE(&prover->is_given, count + 1)) {
        return NULL;
    }
    bool *is_given = prover->is_given.items;
    for (size_t i = 0; i < count; i++) {
        is_given[i] = deducer_knows(deducer, variables[i]) &&
                      num_equal(deducer->domains[variables[i]].low,
                                prover->system->variables.items[variables[i]].honest);
    }
    for (size_t i = 0; i < shape->proofs.count; i++) {
        if (memcmp(shape->proofs.items[i].is_given, is_given, count * sizeof *is_given) == 0) {
            return shape->proofs.items[i].is_determined;
        }
    }
    bool *is_determined = ARENA_NEW(&prover->arena, bool, count);
    Proof proof = {arena_copy(&prover->arena, is_given, count, sizeof *is_given), is_determined};
    if (!is_determined || !proof.is_given || !VEC_PUSH(&shape->proofs, proof)) {
        return NULL;
    }
    prove(prover, shape, is_given, is_determined);
    return is_determined;
}

// A variable on which all solutions agree has its honest value.
static bool conclude(Prover *prover) {
    Deducer *deducer = prover->deducer;
    Marker *marker = &prover->marker;
    bool holds = deducer_propagate(deducer);
    while (holds && marker->deducer) {
        marker_run(marker);
        for (size_t i = 0; holds && i < marker->found.count; i++) {
            Variable found = marker->found.items[i];
            holds = deducer_assign(deducer, found, prover->system->variables.items[found].honest);
        }
        marker->found.count = 0;
        if (!deducer->trail.count) {
            break;
        }
        holds = holds && deducer_propagate(deducer);
    }
    return holds;
}

// If every variable has its honest value, the constraints hold and need no visit. A block that has
// no like is best left to propagation, which knows its values.
static bool settle(Prover *prover, const Block *block) {
    Deducer *deducer = prover->deducer;
    Shape *shape = block->shape ? &prover->shapes.items[block->shape - 1] : NULL;
    bool is_complete = false;
    if (shape && shape->block_count > 1 && !deducer_is_spent(deducer)) {
        const Variable *variables = prover->variables.items + block->first_variable;
        const bool *is_determined = find_determined(prover, shape, variables);
        is_complete = is_determined || diag_out_of_memory(prover->system->diag);
        for (uint32_t i = 0; is_determined && i < shape->variable_count; i++) {
            Num honest = prover->system->variables.items[variables[i]].honest;
            if (is_determined[i] && !deducer_assign(deducer, variables[i], honest)) {
                return false;
            }
            is_complete = is_complete && is_determined[i];
        }
    }
    for (size_t i = block[0].first_constraint; !is_complete && i < block[1].first_constraint; i++) {
        deducer_rouse(deducer, (uint32_t)prover->constraints[i]);
        if (prover->marker.deducer) {
            marker_queue(&prover->marker, (uint32_t)prover->constraints[i]);
        }
    }
    return conclude(prover);
}

static bool find_shapes(Prover *prover, bool is_honest_a_solution) {
    const System *system = prover->system;
    prover->blocks = ARENA_NEW(&prover->arena, Block, (size_t)system->block_count + 2);
    prover->constraints = ARENA_NEW(&prover->arena, uint64_t, system_constraint_count(system));
    prover->numbers = ARENA_NEW(&prover->arena, uint32_t, system->variables.count);
    if (!prover->blocks || !prover->constraints || !prover->numbers) {
        return diag_out_of_memory(system->diag);
    }
    sort_constraints(prover);
    for (uint32_t i = 1; i <= system->block_count && diag_ok(system->diag); i++) {
        if (is_honest_a_solution || holds_honestly(prover, &prover->blocks[i])) {
            classify(prover, &prover->blocks[i]);
        }
    }
    return diag_ok(system->diag);
}

bool blocks_propagate(Deducer *deducer, bool is_honest_a_solution) {
    System *system = deducer->system;
    Prover prover = {.deducer = deducer, .system = system};
    bool holds = deducer_propagate(deducer);
    if (holds && (!system->block_count || find_shapes(&prover, is_honest_a_solution)) &&
        (!is_honest_a_solution || marker_init(&prover.marker, deducer))) {
        holds = conclude(&prover);
        for (uint32_t i = 1; holds && i <= system->block_count; i++) {
            holds = settle(&prover, &prover.blocks[i]);
        }
    }
    marker_free(&prover.marker);
    for (size_t i = 0; i < prover.shapes.count; i++) {
        VEC_FREE(&prover.shapes.items[i].proofs);
    }
    VEC_FREE(&prover.shapes);
    VEC_FREE(&prover.variables);
    VEC_FREE(&prover.words);
    VEC_FREE(&prover.is_given);
    hash_free(&prover.index);
    arena_free(&prover.arena);
    return holds;
}
