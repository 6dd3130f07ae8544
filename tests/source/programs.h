// Functions that the tests run both natively and as circuits.
#ifndef ASSIGNER_TESTS_SOURCE_PROGRAMS_H
#define ASSIGNER_TESTS_SOURCE_PROGRAMS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    signed int low : 3;
    unsigned : 2;
    unsigned high : 12;
    bool is_on : 1;
    short after[2];
} Fields;

typedef struct {
    int8_t tag;
    int32_t value;
    uint16_t extra;
} Split;

typedef struct {
    uint64_t words[16];
} Words;

Fields step_fields(Fields fields, Split split);
Split step_split(Split split, const Split *others, __int128 wide);

// Each word is the bits of one result.
Words calculate(double a, double b);
Words convert(double a, int64_t n);
Words update_atomically(int32_t a, int32_t b);

#endif
