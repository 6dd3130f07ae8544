// JSON through cJSON, plus what cJSON loses: positions, and the digits of numbers.
#ifndef ASSIGNER_INPUTS_JSON_H
#define ASSIGNER_INPUTS_JSON_H

#include <cJSON.h>

#include "inputs/inputs.h"

typedef struct {
    const char *start;
    const char *end;
} Span;

typedef struct {
    const char *name;
    Span text;
    Text converted; // holds the text of a file that is not ASCII
    cJSON *root;
} Json;

// Messages quote nothing from the file. Free the document even after a failure.
MUST_USE bool json_parse(Json *json, InputFile file, Diag *diag);
void json_free(Json *json);

Place json_place(const Json *json, const cJSON *node);

// Of the key before a value in an object.
Place json_key_place(const Json *json, const cJSON *node);

// A number as it was written, or a string's contents.
Span json_text(const Json *json, const cJSON *node);

// Takes the next byte of a string's contents, which may be a zero.
unsigned char json_next_byte(Span *string);

bool json_is_utf8(Span bytes);

// Appends the bytes in quotes. They must be UTF-8.
void json_write_string(Text *text, Span bytes);

#endif
