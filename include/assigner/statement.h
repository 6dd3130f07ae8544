// What a Groth16 proof states: snarkjs's public.json, read back into named, signed values.
//
// The conventions are those of assigner.h. These functions verify no proof.
#ifndef ASSIGNER_STATEMENT_H
#define ASSIGNER_STATEMENT_H

#include "assigner/plan.h"

#ifdef __cplusplus
extern "C" {
#endif

// Gives `printer` one line of JSON, whole, with values spelt as by assigner_run_result_json:
//
//     {"public": {"reserve": 25000}, "result": -354, "lengths": {"note": 6}}
//
// `values` is an array of an R1CS's public wires. A wrong count, or a value that the circuit cannot
// have, is ASSIGNER_BAD_INPUT. With `private_output` there is no "result". "lengths" has each
// private pointer whose length is not declared.
assigner_status assigner_plan_statement(const assigner_plan *plan, bool private_output,
                                        const assigner_json *values, assigner_base base,
                                        assigner_printer printer, assigner_error *error);

// The same without running the program, so each of "lengths" is null. Reads only `entry`,
// `private_output` and the public inputs from the options. Those inputs are needed if they give a
// length, and nothing but their lengths is used.
assigner_status assigner_program_statement(const assigner_program *program,
                                           const assigner_field *field,
                                           const assigner_options *options,
                                           const assigner_json *values, assigner_base base,
                                           assigner_printer printer, assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
