// What a program takes as inputs.
#ifndef ASSIGNER_INPUTS_H
#define ASSIGNER_INPUTS_H

#include "assigner/assigner.h"

#ifdef __cplusplus
extern "C" {
#endif

// Gives `printer` a valid private or public input file, whole, in which every number is 0 or an
// enumerator. For a file that has no entries it gives nothing. `entry` is as in assigner_options.
assigner_status assigner_program_template(const assigner_program *program, const char *entry,
                                          bool is_private, assigner_printer printer,
                                          assigner_error *error);

// The same for the one file that holds all inputs.
assigner_status assigner_program_single_template(const assigner_program *program, const char *entry,
                                                 assigner_printer printer, assigner_error *error);

// Gives `printer` a line for the user that lists the public parameters: "file:line: note: ...". A
// file that is keyed by names alone does not show which they are.
assigner_status assigner_program_privacy(const assigner_program *program, const char *entry,
                                         assigner_printer printer, assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
