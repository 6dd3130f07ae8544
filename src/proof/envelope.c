#include "proof/envelope.h"

#include <inttypes.h>
#include <string.h>

#include "support/checksum.h"
#include "support/file.h"
#include "support/file_view.h"

enum { MAGIC_SIZE = offsetof(Envelope, checksum), SUMMED = offsetof(Envelope, version) };

static const size_t MOST_BYTES = (size_t)1 << 31;

static uint64_t sum(const Text *file) {
    return checksum_bytes(file->items + SUMMED, file->count - SUMMED);
}

void envelope_begin(Text *file, const FileKind *kind) {
    Envelope envelope = {.version = kind->version};
    memcpy(envelope.magic, kind->magic, MAGIC_SIZE);
    text_append(file, (const char *)&envelope, sizeof envelope);
}

bool envelope_seal(Text *file, Diag *diag) {
    if (file->failed) {
        return diag_out_of_memory(diag);
    }
    uint64_t checksum = sum(file);
    memcpy(file->items + offsetof(Envelope, checksum), &checksum, sizeof checksum);
    return true;
}

bool envelope_refuse(const FileKind *kind, const char *name, const char *cause, Diag *diag) {
    return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = name}, "the %s is damaged: %s",
                     kind->noun, cause);
}

static bool refuse_kind(const FileKind *kind, const char *name, Diag *diag) {
    return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = name},
                     "this is not a %s; make one with `%s`", kind->noun, kind->maker);
}

bool envelope_check(const Text *file, const FileKind *kind, const char *name, Diag *diag) {
    Envelope envelope;
    if (file->count < MAGIC_SIZE || memcmp(file->items, kind->magic, MAGIC_SIZE) != 0) {
        return refuse_kind(kind, name, diag);
    }
    if (file->count < sizeof envelope) {
        return envelope_refuse(kind, name, "it is cut short", diag);
    }
    memcpy(&envelope, file->items, sizeof envelope);
    if (envelope.checksum != sum(file)) {
        return envelope_refuse(kind, name, "its checksum is wrong", diag);
    }
    if (!envelope.version) {
        return envelope_refuse(kind, name, "it has no version", diag);
    }
    return envelope.version <= kind->version ||
           DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){.file = name},
                     "the %s has format version %" PRIu64 ", and this assigner reads up to version "
                     "%" PRIu64 "; upgrade it",
                     kind->noun, envelope.version, kind->version);
}

bool envelope_is_at(const FileKind *kind, const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) && envelope_is_behind(kind, path);
}

bool envelope_is_behind(const FileKind *kind, const char *path) {
    return file_starts_with(path, kind->magic, MAGIC_SIZE, &(Diag){0});
}

bool envelope_read(Text *file, const FileKind *kind, const char *path, Diag *diag) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        !file_starts_with(path, kind->magic, MAGIC_SIZE, diag)) {
        return refuse_kind(kind, path, diag);
    }
    return file_read(file, path, MOST_BYTES, diag);
}
