// Receipts: an assignment's files with a record of what they are, so that a batch can be resumed.
//
// The conventions are those of assigner.h. For the stem "out/line-7", the receipt is
// out/line-7.json, and the witness is out/line-7.wtns or out/line-7.tbl, numbered if there are
// several provers. Only a receipt, and what it vouches for, is ever removed. Without one, a file
// is replaced only if it is empty or all zeros, was written with a receipt, or has the new bytes.
#ifndef ASSIGNER_RECEIPT_H
#define ASSIGNER_RECEIPT_H

#include "assigner/plan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct assigner_receipt {
    const assigner_plan *plan;
    const char *stem;
    const char *inputs; // one line of JSON, which says what was assigned
    assigner_base base; // of the results
} assigner_receipt;

typedef enum assigner_receipt_state {
    ASSIGNER_RECEIPT_MISSING, // or what has its name is no receipt
    ASSIGNER_RECEIPT_OTHER_PLAN,
    ASSIGNER_RECEIPT_UNCONFIRMED,
    ASSIGNER_RECEIPT_CURRENT // it has these inputs, and the witness has its checksums
} assigner_receipt_state;

// With NULL for the inputs, the witness is not read and the receipt is never current.
assigner_receipt_state assigner_receipt_examine(const assigner_receipt *receipt);

// Fails if a file that no batch is known to have written has one of the names. Changes nothing.
assigner_status assigner_receipt_check_names(const assigner_receipt *receipt,
                                             assigner_error *error);

typedef enum assigner_receipt_outcome {
    ASSIGNER_RECEIPT_WRITTEN,
    ASSIGNER_RECEIPT_KEPT,      // the witness was there already; its receipt gained the checksums
    ASSIGNER_RECEIPT_UNWRITTEN, // an error
    ASSIGNER_RECEIPT_OBSTRUCTED // also an error: somebody else's file has one of the names
} assigner_receipt_outcome;

// Replaces the receipt and its witness together, whichever plan the old ones were of. The
// assignment must be of the receipt's plan.
assigner_status assigner_receipt_write(const assigner_receipt *receipt,
                                       const assigner_assignment *assignment,
                                       assigner_receipt_outcome *outcome, assigner_error *error);

// Removes the receipt and the files that it vouches for, if there is one.
assigner_status assigner_receipt_remove(const assigner_receipt *receipt, assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
