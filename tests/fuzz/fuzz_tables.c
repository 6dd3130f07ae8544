// The readers and checkers of both pairs of files. An input is two bytes that give the first file's
// size, low byte first, and then both files.
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "assigner/assigner.h"
#include "assigner/r1cs.h"
#include "fuzz.h"

typedef struct {
    int descriptor;
    char path[32];
} Temporary;

static Temporary holding(const uint8_t *data, size_t size) {
    Temporary file = {.descriptor = memfd_create("input", 0)};
    REQUIRE(write(file.descriptor, data, size) == (ssize_t)size);
    (void)snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { HEADER = 2 };
    size_t first_size = size < HEADER ? size : data[0] | (size_t)data[1] << 8;
    if (size < HEADER + first_size) {
        return 0;
    }
    Temporary circuit = holding(data + HEADER, first_size);
    Temporary values = holding(data + HEADER + first_size, size - HEADER - first_size);
    assigner_error error;
    assigner_field *field = NULL;
    REQUIRE(assigner_field_open(&field, "pallas", NULL, &error) == ASSIGNER_OK);
    assigner_status status =
        assigner_is_r1cs_file(circuit.path)
            ? assigner_check_r1cs_files(NULL, circuit.path, values.path, &error)
            : assigner_check_files(field, circuit.path, values.path, &error);
    REQUIRE(status == error.status && status != ASSIGNER_INTERNAL);
    REQUIRE((status == ASSIGNER_OK) == (strlen(error.message) == 0));
    assigner_field_free(field);
    REQUIRE(!close(circuit.descriptor) && !close(values.descriptor));
    return 0;
}
