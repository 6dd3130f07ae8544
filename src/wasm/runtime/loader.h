// Between a generator and its loader: circom's imports and exports, and the segment that holds the
// plan (see ../generator.c).
#ifndef ASSIGNER_WASM_RUNTIME_LOADER_H
#define ASSIGNER_WASM_RUNTIME_LOADER_H

#include <stddef.h>
#include <stdint.h>

// Linters read these files as the host's.
#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("runtime"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define IMPORT(name)
#define EXPORT(name)
#endif

typedef enum {
    EXCEPTION_SIGNAL_NOT_FOUND = 1,
    EXCEPTION_ALREADY_SET = 3,
    EXCEPTION_ASSERT_FAILED = 4,
    EXCEPTION_NO_MEMORY = 5,
    EXCEPTION_OUT_OF_BOUNDS = 6
} Exception;

IMPORT("exceptionHandler") void loader_throw(Exception exception);

// These two read a message through getMessageChar.
IMPORT("printErrorMessage") void loader_take_error(void);
IMPORT("writeBufferMessage") void loader_take_output(void);

void loader_copy_segment(void *to, size_t offset, size_t size);

// interface.c

EXPORT("getVersion") uint32_t major_version(void);
EXPORT("getMinorVersion") uint32_t minor_version(void);
EXPORT("getPatchVersion") uint32_t patch_version(void);
EXPORT("getMessageChar") uint32_t next_message_unit(void);
EXPORT("getFieldNumLen32") uint32_t element_size(void);
EXPORT("getRawPrime") void share_modulus(void);
EXPORT("readSharedRWMemory") uint32_t read_shared(uint32_t index);
EXPORT("writeSharedRWMemory") void write_shared(uint32_t index, uint32_t word);
EXPORT("getWitnessSize") uint32_t witness_size(void);
EXPORT("getInputSize") size_t input_size(void);
EXPORT("init") void start(uint32_t checks);
EXPORT("getInputSignalSize") int32_t signal_size(uint32_t high, uint32_t low);
EXPORT("setInputSignal") void set_signal(uint32_t high, uint32_t low, uint32_t index);

// Gives 0, which nobody reads. V8 stops to compile an entry for each type of export that is called
// often, so this one has the type of readSharedRWMemory.
EXPORT("getWitness") uint32_t share_wire(uint32_t wire);

// Beyond circom's, whose loader makes nine calls for each wire: the .wtns file in the module's
// memory. It lasts until the next call of this, or of `init`.
EXPORT("getWitnessFile") const uint8_t *witness_file(void);
EXPORT("getWitnessFileSize") size_t witness_file_size(void);

#endif
