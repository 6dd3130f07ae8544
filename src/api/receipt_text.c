#include "api/receipt_text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "support/checksum.h"
#include "support/file_view.h"

// '?' stands for a digit of the plan's checksum, or a letter of the format.
static const char START[] = "{\"plan\": \"????????????????\", \"format\": \"???\", \"";

enum { START_SIZE = sizeof START - 1, PLAN_END = sizeof "{\"plan\": \"????????????????" - 1 };

typedef struct {
    const char *at;
    const char *end;
} Cursor;

static void spell_start(char start[sizeof START], const assigner_receipt *receipt) {
    (void)snprintf(start, sizeof START, "{\"plan\": \"%016" PRIx64 "\", \"format\": \"%s\", \"",
                   assigner_plan_checksum(receipt->plan),
                   receipt->base == ASSIGNER_HEX ? "hex" : "dec");
}

void receipt_spell(Text *text, const assigner_receipt *receipt, const Seal *seals,
                   const assigner_assignment *assignment) {
    char start[sizeof START];
    spell_start(start, receipt);
    text_printf(text, "%sxxh3\": [", start);
    for (size_t i = 0; i < assigner_plan_file_count(receipt->plan); i++) {
        text_printf(text, "%s\"%s\"", i ? ", " : "", seals[i].text);
    }
    text_printf(text, "], \"inputs\": %s, \"results\": [", receipt->inputs);
    for (size_t i = 0; i < assigner_assignment_result_count(assignment); i++) {
        text_printf(text, "%s\"%s\"", i ? ", " : "",
                    assigner_assignment_result(assignment, i, receipt->base));
    }
    text_printf(text, "]}\n");
}

static bool take(Cursor *cursor, const char *token) {
    size_t size = strlen(token);
    bool found = size <= (size_t)(cursor->end - cursor->at) && memcmp(cursor->at, token, size) == 0;
    cursor->at += found ? size : 0;
    return found;
}

static bool take_seal(Cursor *cursor, StoredReceipt *stored) {
    Seal seal = {0};
    if (!take(cursor, "\"")) {
        return false;
    }
    for (size_t i = 0;
         i + 1 < sizeof seal.text && cursor->at < cursor->end && *cursor->at != '"';) {
        seal.text[i++] = *cursor->at++;
    }
    return take(cursor, "\"") && VEC_PUSH(&stored->seals, seal);
}

static bool take_seals(Cursor *cursor, StoredReceipt *stored) {
    stored->has_times = take(cursor, "written\": [");
    bool done = (stored->has_times || take(cursor, "xxh3\": [")) && take_seal(cursor, stored);
    while (done && take(cursor, ", ")) {
        done = take_seal(cursor, stored);
    }
    return done && take(cursor, "], \"inputs\": ");
}

// A zeroed block may lie anywhere.
static bool take_results(Cursor *cursor) {
    bool found = take(cursor, ", \"results\": [");
    size_t size = (size_t)(cursor->end - cursor->at);
    return found && size >= strlen("]}\n") && !memchr(cursor->at, 0, size) &&
           memcmp(cursor->end - strlen("]}\n"), "]}\n", strlen("]}\n")) == 0;
}

static bool fits_start(size_t at, char byte) {
    return START[at] == '?' ? strchr("0123456789abcdefhx", byte) != NULL : START[at] == byte;
}

static ReceiptKind judge_start(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    while (at < size && bytes[at] && fits_start(at, (char)bytes[at])) {
        at++;
    }
    if (at == START_SIZE) {
        return RECEIPT_READABLE;
    }
    while (at < size && !bytes[at]) {
        at++;
    }
    return at == size ? RECEIPT_WRECKED : RECEIPT_FOREIGN;
}

static void read_rest(StoredReceipt *stored, const char *text, size_t size,
                      const assigner_receipt *wanted) {
    char start[sizeof START];
    Cursor cursor = {text + START_SIZE, text + size};
    spell_start(start, wanted);
    if (!take_seals(&cursor, stored)) {
        bool is_cut = text[size - 1] != '\n' || memchr(text, 0, size);
        stored->kind = is_cut ? RECEIPT_WRECKED : RECEIPT_FOREIGN;
        return;
    }
    stored->has_same_plan = memcmp(text, start, PLAN_END) == 0 &&
                            stored->seals.count == assigner_plan_file_count(wanted->plan);
    stored->has_same_job = stored->has_same_plan && memcmp(text, start, START_SIZE) == 0 &&
                           wanted->inputs && take(&cursor, wanted->inputs) && take_results(&cursor);
}

StoredReceipt receipt_read(const char *path, const assigner_receipt *wanted) {
    StoredReceipt stored = {.kind = RECEIPT_FOREIGN};
    struct stat status;
    FileView file = {0};
    Diag ignored = {0};
    if (lstat(path, &status) != 0) {
        stored.kind = errno == ENOENT ? RECEIPT_ABSENT : RECEIPT_FOREIGN;
    } else if (S_ISREG(status.st_mode) && file_view_open(&file, path, &ignored)) {
        size_t size = file.size < START_SIZE ? file.size : START_SIZE;
        const uint8_t *bytes = file_view_at(&file, 0, size);
        stored.kind = bytes ? judge_start(bytes, size) : RECEIPT_FOREIGN;
    }
    if (stored.kind == RECEIPT_READABLE) {
        const char *text = (const char *)file_view_at(&file, 0, file.size);
        if (text) {
            read_rest(&stored, text, file.size, wanted);
        } else {
            stored.kind = RECEIPT_FOREIGN;
        }
    }
    file_view_close(&file);
    return stored;
}

Seal seal_of_checksum(uint64_t checksum) {
    Seal seal;
    (void)snprintf(seal.text, sizeof seal.text, "%016" PRIx64, checksum);
    return seal;
}

Seal seal_of_contents(const char *path) {
    enum { PIECE = 1 << 17 };
    struct stat status;
    FileView file = {0};
    Diag ignored = {0};
    Checksum *checksum = checksum_start();
    bool done = checksum && lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                file_view_open(&file, path, &ignored);
    for (size_t at = 0; done && at < file.size; at += PIECE) {
        size_t size = file.size - at < PIECE ? file.size - at : PIECE;
        const uint8_t *bytes = file_view_at(&file, at, size);
        if ((done = bytes != NULL)) {
            checksum_add(checksum, bytes, size);
        }
    }
    file_view_close(&file);
    Seal seal = seal_of_checksum(checksum_finish(checksum));
    return done ? seal : (Seal){0};
}

static Seal seal_of_time(const char *path) {
    Seal seal = {0};
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        (void)snprintf(seal.text, sizeof seal.text, "%jd.%09ld", (intmax_t)status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec);
    }
    return seal;
}

bool seal_fits(const StoredReceipt *stored, size_t file, const char *path) {
    Seal found = stored->has_times ? seal_of_time(path) : seal_of_contents(path);
    return *found.text && strcmp(found.text, stored->seals.items[file].text) == 0;
}
