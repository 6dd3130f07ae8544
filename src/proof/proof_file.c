#include "proof/proof_file.h"

#include <string.h>

const FileKind PROOF_KIND = {"ASGNPROF", 1, "proof", "assigner prove"};

static void append(Text *bytes, const void *items, size_t size) {
    if (size) {
        text_append(bytes, items, size);
    }
}

void proof_file_begin(ProofFile *proof) {
    proof->header.length_count = proof->lengths.count;
    proof->header.result_count = proof->results.count;
    envelope_begin(&proof->bytes, &PROOF_KIND);
    append(&proof->bytes, &proof->header, sizeof proof->header);
    append(&proof->bytes, proof->lengths.items, proof->lengths.count * sizeof(Length));
    append(&proof->bytes, proof->results.items, proof->results.count * sizeof(Element));
    proof->transcript = proof->bytes.count;
}

static bool has_items(const ProofFile *proof, uint64_t count, size_t size, Diag *diag) {
    return count <= (proof->bytes.count - proof->transcript) / size ||
           envelope_refuse(&PROOF_KIND, proof->name, "it is shorter than its header says", diag);
}

static bool take(ProofFile *proof, void *items, size_t size) {
    if (size) {
        memcpy(items, proof->bytes.items + proof->transcript, size);
    }
    proof->transcript += size;
    return true;
}

#define TAKE_LIST(proof, list, wanted, diag)                                                       \
    (has_items(proof, wanted, sizeof *(list)->items, diag) &&                                      \
     (VEC_RESIZE(list, wanted) || diag_out_of_memory(diag)) &&                                     \
     take(proof, (list)->items, (list)->count * sizeof *(list)->items))

static bool check_lengths(const ProofFile *proof, Diag *diag) {
    bool are_possible =
        proof->header.has_lengths == 1 || (proof->header.has_lengths == 0 && !proof->lengths.count);
    for (size_t i = 0; are_possible && i < proof->lengths.count; i++) {
        are_possible = length_is_possible(proof->lengths.items[i]);
    }
    return are_possible ||
           envelope_refuse(&PROOF_KIND, proof->name,
                           "it gives a length that no private input can have", diag);
}

bool proof_file_parse(ProofFile *proof, const char *name, Diag *diag) {
    const ProofHeader *header = &proof->header;
    proof->transcript = sizeof(Envelope);
    return (((proof->name = strdup(name)) && !proof->bytes.failed) || diag_out_of_memory(diag)) &&
           envelope_check(&proof->bytes, &PROOF_KIND, name, diag) &&
           has_items(proof, 1, sizeof *header, diag) &&
           take(proof, &proof->header, sizeof *header) &&
           TAKE_LIST(proof, &proof->lengths, header->length_count, diag) &&
           TAKE_LIST(proof, &proof->results, header->result_count, diag) &&
           check_lengths(proof, diag);
}

void proof_file_free(ProofFile *proof) {
    free(proof->name);
    text_free(&proof->bytes);
    VEC_FREE(&proof->lengths);
    VEC_FREE(&proof->results);
}
