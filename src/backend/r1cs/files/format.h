// iden3's files, which circom and snarkjs use. Everything is little-endian. A number is a u32
// unless it says otherwise. An element is below the modulus, in the fewest 64-bit words that hold
// that.
//
// A file is four letters, a version, and a count of sections. A section is a type, a u64 size in
// bytes, and its contents.
//
//   "r1cs", version 1
//     1  an element's size, the modulus, wires, results, public inputs, private inputs, u64 labels,
//        constraints
//     2  A, B and C of each constraint A * B = C: a count of terms, each a wire and an element
//     3  a u64 label for each wire
//   "wtns", version 2
//     1  an element's size, the modulus, wires
//     2  an element for each wire
//
// system.h has the order of the wires. We write terms by increasing wire, and label each wire with
// its own number. We read sections and terms in any order, do without labels, skip sections of
// unknown types, and refuse custom gates.
#ifndef ASSIGNER_BACKEND_R1CS_FILES_FORMAT_H
#define ASSIGNER_BACKEND_R1CS_FILES_FORMAT_H

#include "backend/r1cs/system.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are stored as they are held");

#define SYSTEM_MAGIC "r1cs"
#define WITNESS_MAGIC "wtns"

enum { MAGIC_SIZE = 4, SYSTEM_VERSION = 1, WITNESS_VERSION = 2 };

typedef enum {
    SECTION_HEADER = 1,
    SECTION_BODY, // the constraints, or the values of the wires
    SECTION_LABELS,
    SECTION_CUSTOM_GATES,
    SECTION_CUSTOM_GATE_USES,
    SECTION_TYPES
} SectionType;

static inline size_t r1cs_element_size(const Field *field) {
    return field->limbs * sizeof(Limb);
}

#endif
