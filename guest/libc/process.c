// What a process would provide. A circuit has one thread, one stream and no environment.
#include <stdio.h>
#include <stdlib.h>

static char stream;

FILE *stdout = (FILE *)&stream;
FILE *stderr = (FILE *)&stream;

void *__dso_handle;

// With this set, std::shared_ptr counts without atomics.
char __libc_single_threaded = 1;

// For __builtin_cpu_supports and __builtin_cpu_is. The processor has no features, as cpuid says.
const unsigned __cpu_model[4] = {0};
const unsigned __cpu_features2[3] = {0};

void __cpu_indicator_init(void) {
}

char *getenv(const char *name) {
    (void)name;
    return NULL;
}
