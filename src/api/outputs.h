// Opening outputs without harm to the inputs, and replacing what an earlier run wrote.
#ifndef ASSIGNER_API_OUTPUTS_H
#define ASSIGNER_API_OUTPUTS_H

#include "support/file.h"

// Sources are the files that no output may replace, each with a closing zero. The path may be NULL.
void sources_add(Text *sources, const char *path);

// Refuses a path that is among the sources.
MUST_USE bool sources_spared(const Text *sources, const char *path, Diag *diag);

// Opens paths[index], unless it is a source or an earlier path. Those may be NULL.
MUST_USE bool output_open_among(Output *output, const char *const *paths, size_t index,
                                const Text *sources, OutputPrivacy privacy, Diag *diag);

// As output_commit. Each output that has a family is one of so many provers' files, and the
// family's other members are removed with the files that are replaced.
MUST_USE bool parts_commit(Output *outputs, size_t count, size_t provers, Diag *diag);

#endif
