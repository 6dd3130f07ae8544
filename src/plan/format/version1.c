#include "plan/format/version1.h"

#include <stdio.h>

#include "plan/format/file_format.h"

// For a given word it permutes the states, and for a given state the words.
static inline uint64_t absorb(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9e3779b97f4a7c15U;
    return state << 29 | state >> 35;
}

// Eight lanes hide the multiplier's latency.
uint64_t version1_checksum(const uint64_t *file, size_t words) {
    enum { LANES = 8, FIRST = offsetof(PlanHeader, code_words) / sizeof(uint64_t) };
    uint64_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8};
    size_t at = FIRST;
    for (; at + LANES <= words; at += LANES) {
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES; i++) {
            lanes[i] = absorb(lanes[i], file[at + i]);
        }
    }
    uint64_t state = words;
    for (size_t i = 0; i < LANES; i++) {
        state = absorb(state, lanes[i]);
    }
    for (; at < words; at++) {
        state = absorb(state, file[at]);
    }
    return state;
}

// Moves `end` back over ":N", if N would print the same again. 0 if not.
static uint64_t take_number(const char *line, char **end) {
    enum { MOST_DIGITS = 10 };
    char *digits = *end;
    while (digits > line && digits[-1] >= '0' && digits[-1] <= '9') {
        digits--;
    }
    if (digits == line || digits[-1] != ':' || digits == *end || *digits == '0' ||
        *end - digits > MOST_DIGITS) {
        return 0;
    }
    *end = digits - 1;
    return strtoull(digits, NULL, 10);
}

// A file's name may hold the label too, so the first one after a line number is preferred.
static assigner_diagnostic read_line(char *line, assigner_severity severity) {
    char label[32];
    (void)snprintf(label, sizeof label, ": %s: ", diag_severity_name(severity));
    char *end = strstr(line, label);
    if (!end) {
        return (assigner_diagnostic){.text = line};
    }
    for (char *at = end; at; at = strstr(at + 1, label)) {
        char *before = at;
        if (take_number(line, &before)) {
            end = at;
            break;
        }
    }
    const char *text = end + strlen(label);
    uint64_t last = take_number(line, &end);
    uint64_t first = take_number(line, &end);
    *end = '\0';
    const char *file = last || strcmp(line, "assigner") != 0 ? line : NULL;
    return (assigner_diagnostic){severity, {file, first ? first : last, first ? last : 0}, text};
}

// However an odd file name makes this cut a line, the line prints as it was stored.
static bool read_lines(Message *message, const char *stored, Arena *arena) {
    size_t length = strnlen(stored, ASSIGNER_MESSAGE_SIZE - 1);
    size_t most = 1;
    for (size_t i = 0; i < length; i++) {
        most += stored[i] == '\n';
    }
    char *text = arena_text(arena, stored, length);
    message->lines.items = ARENA_NEW(arena, assigner_diagnostic, most);
    if (!text || !message->lines.items) {
        return false;
    }
    assigner_severity severity =
        message->status == ASSIGNER_INTERNAL ? ASSIGNER_SEVERITY_INTERNAL : ASSIGNER_SEVERITY_ERROR;
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        message->lines.items[message->lines.count++] = read_line(line, severity);
        severity = ASSIGNER_SEVERITY_NOTE;
    }
    return true;
}

// Each has a text of its own, so the copies are no larger than the file.
static void read_messages(Codec *codec, Description *description) {
    Message *messages = CODEC_VEC(codec, description->messages);
    for (size_t i = 0; i < description->messages.count && !codec->has_failed; i++) {
        const char *text = NULL;
        CODEC_AS(codec, assigner_status, messages[i].status, ASSIGNER_INTERNAL);
        size_t known = codec->strings.items.count;
        codec_string(codec, &text);
        if (codec_require(codec, messages[i].status != ASSIGNER_OK &&
                                     codec->strings.items.count > known)) {
            codec_require(codec, read_lines(&messages[i], text, codec->arena) ||
                                     diag_out_of_memory(codec->diag));
        }
    }
}

void version1_read_description(Codec *codec, Description *description, uint64_t cell_count) {
    codec_interface(codec, description);
    read_messages(codec, description);
    codec_host_calls(codec, &description->host);
    version1_read_printing(codec, description);
    if (codec->at < codec->end) {
        codec_facts(codec, description);
    }
    StoredSpanList *spans = &description->contents.spans;
    spans->items = ARENA_NEW(codec->arena, StoredSpan, 1);
    if (codec_require(codec, spans->items || diag_out_of_memory(codec->diag)) && cell_count) {
        spans->items[spans->count++] = (StoredSpan){.kind = SPAN_RUNS, .count = cell_count};
    }
}
