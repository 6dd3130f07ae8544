#include "plan/format/version1_failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

void version1_report_failure(Diag *diag, Message message) {
    char text[ASSIGNER_MESSAGE_SIZE];
    char *rest = NULL;
    assigner_severity severity =
        message.status == ASSIGNER_INTERNAL ? ASSIGNER_SEVERITY_INTERNAL : ASSIGNER_SEVERITY_ERROR;
    (void)snprintf(text, sizeof text, "%s", message.text);
    *diag = (Diag){.status = message.status};
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        diag_add(diag, read_line(line, severity));
        severity = ASSIGNER_SEVERITY_NOTE;
    }
}
