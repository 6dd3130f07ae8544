#include "halo2/halo2.h"

#include "halo2/cache.h"
#include "halo2/columns.h"
#include "halo2/footprint.h"

struct Halo2Key {
    const Bridge *bridge;
    BridgeKey *key;
    BridgeField field;
    unsigned threads;
    Outline outline;
    Footprint footprint;
};

bool halo2_is_available(const Field *field, Diag *diag) {
    BridgeField found = BRIDGE_PALLAS;
    return bridge_find_field(&found, field, diag) && bridge_open(diag);
}

static void begin(const Halo2Options *options, const char *activity) {
    if (options->progress.begin) {
        options->progress.begin(options->progress.context, activity);
    }
}

static bool make_parameters(const Halo2Key *key, CacheEntry entry, Text *parameters, Diag *diag) {
    const BridgeCall call = bridge_call(key->threads, parameters);
    parameters->count = 0;
    if (!bridge_succeeded(key->bridge->make_parameters(&call, entry.field, entry.height_bits),
                          &call, diag)) {
        return false;
    }
    cache_store(entry, parameters);
    return true;
}

static bool derive_key(Halo2Key *key, const BridgeCircuit *circuit, bool can_prove,
                       const Halo2Options *options, Diag *diag) {
    const CacheEntry entry = {options->cache, circuit->field, circuit->height_bits};
    Text parameters = {0};
    Text reason = {0};
    const BridgeCall call = bridge_call(key->threads, &reason);
    BridgeStatus status = BRIDGE_BAD_PARAMETERS;
    if (cache_load(entry, &parameters)) {
        begin(options, "making the key");
        status =
            key->bridge->make_key(&call, circuit, BRIDGE_LIST(&parameters), can_prove, &key->key);
    }
    if (status == BRIDGE_BAD_PARAMETERS) {
        begin(options, "making public parameters");
        if (make_parameters(key, entry, &parameters, diag)) {
            begin(options, "making the key");
            reason.count = 0;
            status = key->bridge->make_key(&call, circuit, BRIDGE_LIST(&parameters), can_prove,
                                           &key->key);
        }
    }
    const bool ok = bridge_succeeded(status, &call, diag);
    text_free(&parameters);
    text_free(&reason);
    return ok;
}

static bool make_key(Halo2Key *key, Translation *translation, bool can_prove,
                     const Halo2Options *options, Diag *diag) {
    const Footprint footprint = footprint_estimate(translation);
    key->field = translation->circuit.field;
    key->threads = options->threads;
    key->footprint = footprint;
    key->outline = translation->outline;
    translation->outline = (Outline){0};
    key->bridge = bridge_open(diag);
    return key->bridge &&
           (can_prove ? footprint_fits(footprint.proving_key + footprint.proof, key->threads,
                                       "proving", diag)
                      : footprint_fits(footprint.verifying_key, key->threads, "verifying", diag)) &&
           derive_key(key, &translation->circuit, can_prove, options, diag);
}

Halo2Key *halo2_key_make(const Circuit *circuit, const Table *fixed, bool can_prove,
                         const Halo2Options *options, Diag *diag) {
    Translation translation = {0};
    Halo2Key *key = calloc(1, sizeof *key);
    const bool ok =
        (key || diag_out_of_memory(diag)) && translate(&translation, circuit, fixed, diag) &&
        make_key(key, &translation, can_prove, options ? options : &(Halo2Options){0}, diag);
    translation_free(&translation);
    if (!ok) {
        halo2_key_free(key);
        return NULL;
    }
    return key;
}

void halo2_key_free(Halo2Key *key) {
    if (key) {
        if (key->key) {
            const BridgeCall call = bridge_call(1, NULL);
            key->bridge->free_key(&call, key->key);
        }
        outline_free(&key->outline);
        free(key);
    }
}

static bool has_field(const Halo2Key *key, const Table *table, Diag *diag) {
    BridgeField field = BRIDGE_PALLAS;
    return bridge_find_field(&field, table->field, diag) &&
           (field == key->field ||
            DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                      "the circuit and the table are over different fields"));
}

bool halo2_prove(const Halo2Key *key, const Table *table, Halo2Context context, Text *proof,
                 Diag *diag) {
    Columns columns = {0};
    Text output = {0};
    const BridgeCall call = bridge_call(key->threads, &output);
    bool ok = has_field(key, table, diag) && columns_read(&columns, &key->outline, table, diag) &&
              footprint_fits(key->footprint.proof, key->threads, "proving", diag) &&
              bridge_succeeded(key->bridge->prove(&call, key->key, BRIDGE_LIST(&columns.advice),
                                                  BRIDGE_LIST(&columns.instance),
                                                  (BridgeList){context.bytes, context.size}),
                               &call, diag);
    if (ok) {
        text_append(proof, output.items, output.count);
        ok = !proof->failed || diag_out_of_memory(diag);
    }
    columns_free(&columns);
    text_free(&output);
    return ok;
}

// halo2 would not tell a column from the same with zeros after it.
static bool has_public_sizes(const Outline *outline, const PublicColumn *columns, size_t count,
                             Diag *diag) {
    if (count != outline->public_sizes.count) {
        return DIAG_FAIL(diag, ASSIGNER_FAILED, NOWHERE,
                         "the circuit has %zu public columns, but the statement has %zu",
                         outline->public_sizes.count, count);
    }
    for (size_t i = 0; i < count; i++) {
        if (columns[i].count != outline->public_sizes.items[i]) {
            return DIAG_FAIL(diag, ASSIGNER_FAILED, NOWHERE,
                             "public column %zu has %u values, but the statement gives it %zu", i,
                             outline->public_sizes.items[i], columns[i].count);
        }
    }
    return true;
}

bool halo2_verify(const Halo2Key *key, const PublicColumn *columns, size_t column_count,
                  Halo2Context context, const void *proof, size_t size, Diag *diag) {
    if (!has_public_sizes(&key->outline, columns, column_count, diag) ||
        !footprint_fits(key->footprint.verification, key->threads, "verifying", diag)) {
        return false;
    }
    BridgeList *instance = calloc(column_count + 1, sizeof *instance);
    if (!instance) {
        return diag_out_of_memory(diag);
    }
    for (size_t i = 0; i < column_count; i++) {
        instance[i] = (BridgeList){columns[i].elements, columns[i].count};
    }
    Text reason = {0};
    const BridgeCall call = bridge_call(key->threads, &reason);
    const bool ok = bridge_succeeded(
        key->bridge->verify(&call, key->key, (BridgeList){instance, column_count},
                            (BridgeList){context.bytes, context.size}, (BridgeList){proof, size}),
        &call, diag);
    text_free(&reason);
    free(instance);
    return ok;
}

bool halo2_mock(const Circuit *circuit, const Table *table, Diag *diag) {
    Translation translation = {0};
    Columns columns = {0};
    Text reason = {0};
    const BridgeCall call = bridge_call(1, &reason);
    const Bridge *bridge = translate(&translation, circuit, table, diag) ? bridge_open(diag) : NULL;
    const bool ok =
        bridge && columns_read(&columns, &translation.outline, table, diag) &&
        bridge_succeeded(bridge->mock(&call, &translation.circuit, BRIDGE_LIST(&columns.advice),
                                      BRIDGE_LIST(&columns.instance)),
                         &call, diag);
    text_free(&reason);
    columns_free(&columns);
    translation_free(&translation);
    return ok;
}
