// Marks prove that a file is still as we wrote it, where its format has no room to say so. A family
// is the path that the user gave, from which the names of its members were made. The mark is an
// extended attribute; renaming or changing the file makes it void.
#ifndef ASSIGNER_SUPPORT_FILE_MARK_H
#define ASSIGNER_SUPPORT_FILE_MARK_H

#include <stdbool.h>

// For a complete file that will be named `path`. Does nothing where marks are not supported.
void file_mark(int file, const char *path, const char *family);

bool file_has_mark(const char *path, const char *family);

#endif
