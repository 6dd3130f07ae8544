#include "front/source/make_rule.h"

void make_rule_read(Text *reads, const char *rule) {
    const char *colon = strstr(rule, ": ");
    for (const char *at = colon ? colon + 1 : ""; *at; text_append(reads, "", 1)) {
        while (*at == ' ' || *at == '\n' || (at[0] == '\\' && at[1] == '\n')) {
            at++;
        }
        for (; *at && *at != ' ' && *at != '\n'; at++) {
            at +=
                (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$');
            text_append(reads, at, 1);
        }
    }
}
