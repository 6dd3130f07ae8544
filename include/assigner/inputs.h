// Templates for a program's input files.
#ifndef ASSIGNER_INPUTS_H
#define ASSIGNER_INPUTS_H

#include "assigner/assigner.h"

#ifdef __cplusplus
extern "C" {
#endif

// Gives `printer` a valid private or public input file, whole, in which every number is 0. For a
// file that has no entries it gives nothing. `entry` is as in assigner_options.
assigner_status assigner_program_template(const assigner_program *program, const char *entry,
                                          bool is_private, assigner_printer printer,
                                          assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
