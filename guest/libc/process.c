// What a process would provide. A circuit has one thread and one stream.
#include <stdio.h>

static char stream;

FILE *stdout = (FILE *)&stream;
FILE *stderr = (FILE *)&stream;

void *__dso_handle;

// With this set, std::shared_ptr counts without atomics.
char __libc_single_threaded = 1;
