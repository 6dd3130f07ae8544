#include "inputs/wires.h"

#include <string.h>

#include "inputs/number.h"
#include "support/file.h"

// snarkjs writes decimal, and hex in the arguments for its Solidity verifier. Nothing has a sign.
static bool read_wire(NumList *wires, const Json *json, const cJSON *node, NumPool *numbers) {
    enum { MOST_DIGITS = 4096 };
    Span span = cJSON_IsString(node) || cJSON_IsNumber(node) ? json_text(json, node) : (Span){0};
    size_t size = span.start ? (size_t)(span.end - span.start) : 0;
    char word[MOST_DIGITS + 1] = "";
    if (size && size <= MOST_DIGITS) {
        memcpy(word, span.start, size);
    }
    bool is_hex = strncmp(word, "0x", 2) == 0;
    const char *digits = is_hex ? word + 2 : word;
    if (!*digits || digits[strspn(digits, is_hex ? HEX_DIGITS : "0123456789")]) {
        return DIAG_FAIL(numbers->diag, ASSIGNER_BAD_INPUT, json_place(json, node),
                         "public value %zu is not a field element in decimal or 0x hex, without "
                         "a sign",
                         wires->count + 1);
    }
    mpz_t value;
    mpz_init_set_str(value, digits, is_hex ? 16 : 10);
    Num wire = num_from_mpz(numbers, value);
    mpz_clear(value);
    return VEC_PUSH(wires, wire) || diag_out_of_memory(numbers->diag);
}

bool wires_read(NumList *wires, InputFile file, NumPool *numbers) {
    Text contents = {0};
    Json json = {0};
    bool done = file.bytes || file_read(&contents, file.name, INPUT_MAX_FILE_BYTES, numbers->diag);
    if (!file.bytes) {
        file = (InputFile){file.name, text_string(&contents), contents.count};
    }
    done = done && json_parse(&json, file, numbers->diag) &&
           (cJSON_IsArray(json.root) ||
            DIAG_FAIL(numbers->diag, ASSIGNER_BAD_INPUT, json_place(&json, json.root),
                      "expected an array of public values, as in snarkjs's public.json"));
    for (const cJSON *node = done ? json.root->child : NULL; done && node; node = node->next) {
        done = read_wire(wires, &json, node, numbers);
    }
    json_free(&json);
    text_free(&contents);
    return done;
}
