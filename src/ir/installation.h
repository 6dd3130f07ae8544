// Finds the files that come with the executable.
#ifndef ASSIGNER_IR_INSTALLATION_H
#define ASSIGNER_IR_INSTALLATION_H

#include "support/text.h"

// Sets `path` to `name` beside the executable, or else in `folder`. False if it is in neither.
bool installation_find(Text *path, const char *name, const char *folder);

bool installation_find_runtime(Text *path);

#endif
