// What passes between the runner and the program that src/front/llvm/native_*.c have prepared.
#ifndef ASSIGNER_RUNNER_PROGRAM_H
#define ASSIGNER_RUNNER_PROGRAM_H

#include <stdio.h>

#include "native/call.h"

// The program defines these. See NativeCall, and interface_read.
void __assigner_native_call(void **slots);
extern const uint8_t __assigner_native_interface[];
extern const uint64_t __assigner_native_interface_size;

// failures.c. The program stores here the user's line that is about to make a call or a check.
extern const Place *__assigner_native_site;

// Every failure ends here, so it is the place for a breakpoint.
_Noreturn void __assigner_fail(const char *cause);

void __assigner_native_require(int holds, const char *cause);
void __assigner_native_check_offset(int64_t index, uint64_t size);
_Noreturn void __assigner_native_abort(void);
_Noreturn void __assigner_native_exit(void);
_Noreturn void __assigner_native_panic(const char *message, size_t length);

// Turns signals and uncaught exceptions into failures.
void failures_catch(void);

// heap.c, which also has the forms of operator new, under their mangled names.
void *__assigner_native_malloc(size_t size);
void *__assigner_native_calloc(size_t count, size_t size);
void *__assigner_native_realloc(void *block, size_t size);
void *__assigner_native_reallocarray(void *block, size_t count, size_t size);
void *__assigner_native_aligned_alloc(size_t alignment, size_t size);
int __assigner_native_posix_memalign(void **result, size_t alignment, size_t size);
char *__assigner_native_strdup(const char *text);
char *__assigner_native_strndup(const char *text, size_t most);

// services.c
void __assigner_native_hint(void (*function)(const void *, void *), const void *input, void *output,
                            size_t size);
size_t __assigner_native_fwrite(const void *bytes, size_t size, size_t count, FILE *stream);
void __assigner_print_by_call(void (*print)(const void *), const void *arguments);
size_t __assigner_extent(const void *pointer);
uint64_t __assigner_input_length(uint64_t parameter);

void services_start(const NativeCall *call, bool runs_hints_in_place);

#endif
