// What libassigner_halo2.so offers. bridge/src/abi.rs mirrors these types.
#ifndef ASSIGNER_HALO2_BRIDGE_H
#define ASSIGNER_HALO2_BRIDGE_H

#include "field/field.h"
#include "support/text.h"

enum { BRIDGE_LIMBS = 4 }; // of a plain element

typedef enum { BRIDGE_PALLAS, BRIDGE_VESTA } BridgeField;

typedef enum {
    BRIDGE_ADVICE, // these three are also the kinds of column
    BRIDGE_INSTANCE,
    BRIDGE_FIXED,
    BRIDGE_SCALAR,
    BRIDGE_NEGATED,
    BRIDGE_SUM,
    BRIDGE_PRODUCT,
    BRIDGE_SCALED,
} BridgeKind;

typedef struct {
    BridgeKind kind;
    uint32_t left;    // a column, a scalar, or an earlier node
    uint32_t right;   // an earlier node, or the scalar that scales
    int32_t rotation; // of an advice or instance column
} BridgeNode;

typedef struct {
    BridgeKind kind;
    uint32_t column;
    uint32_t row;
} BridgeCell;

typedef struct {
    BridgeCell first;
    BridgeCell second;
} BridgeCopy;

// On every usable row, the inputs of one argument together equal some row of its fixed columns.
typedef struct {
    uint32_t argument; // never less than the one before
    uint32_t input;    // a node
    uint32_t fixed;
} BridgeLookup;

typedef struct {
    const void *items;
    size_t count;
} BridgeList;

#define BRIDGE_LIST(vec) ((BridgeList){(vec)->items, (vec)->count})

// A circuit in halo2's terms. A list of columns holds a BridgeList of plain elements for each.
typedef struct {
    BridgeField field;
    uint32_t height_bits;
    uint32_t usable_rows;
    uint32_t degree; // halo2 may use this much, even if no constraint does
    uint32_t depth;  // of the deepest expression
    uint32_t advice_columns;
    uint32_t instance_columns;
    BridgeList scalars;     // plain elements
    BridgeList nodes;       // BridgeNode
    BridgeList constraints; // uint32_t: nodes that are zero on every row
    BridgeList lookups;     // BridgeLookup
    BridgeList copies;      // BridgeCopy
    BridgeList fixed;       // columns
} BridgeCircuit;

typedef enum { BRIDGE_DONE, BRIDGE_FALSE, BRIDGE_BAD_PARAMETERS, BRIDGE_BROKEN } BridgeStatus;

// `append` receives a call's product, or else the reason why there is none, on the calling thread.
typedef struct {
    unsigned threads; // at most; 0 for all cores
    Text *output;
    void (*append)(Text *output, const char *bytes, size_t size);
    void (*start_thread)(void);
} BridgeCall;

BridgeCall bridge_call(unsigned threads, Text *output);

typedef struct BridgeKey BridgeKey;

typedef struct {
    BridgeStatus (*make_parameters)(const BridgeCall *call, BridgeField field,
                                    uint32_t height_bits);
    BridgeStatus (*make_key)(const BridgeCall *call, const BridgeCircuit *circuit,
                             BridgeList parameters, bool can_prove, BridgeKey **key);
    void (*free_key)(const BridgeCall *call, BridgeKey *key);
    BridgeStatus (*prove)(const BridgeCall *call, const BridgeKey *key, BridgeList advice,
                          BridgeList instance, BridgeList context);
    BridgeStatus (*verify)(const BridgeCall *call, const BridgeKey *key, BridgeList instance,
                           BridgeList context, BridgeList proof);
    BridgeStatus (*mock)(const BridgeCall *call, const BridgeCircuit *circuit, BridgeList advice,
                         BridgeList instance);
} Bridge;

// Opens the module, which stays loaded for the life of the process.
const Bridge *bridge_open(Diag *diag);

// Fails unless halo2 has a curve whose scalars are this field.
MUST_USE bool bridge_find_field(BridgeField *result, const Field *field, Diag *diag);

// Reports a call that did not end in BRIDGE_DONE, with the reason that it gave.
MUST_USE bool bridge_succeeded(BridgeStatus status, const BridgeCall *call, Diag *diag);

#endif
