// What a process would provide. A circuit has one thread, one stream and no environment.
#include <stdio.h>
#include <stdlib.h>

static char stream;

FILE *stdout = (FILE *)&stream;
FILE *stderr = (FILE *)&stream;

void *__dso_handle;

// With this set, std::shared_ptr counts without atomics.
char __libc_single_threaded = 1;

char *getenv(const char *name) {
    (void)name;
    return NULL;
}
