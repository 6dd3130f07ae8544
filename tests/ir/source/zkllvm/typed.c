// Fields, points and vectors from C, with the builtins that need no such type.
// NATIVE: no, fields
// RUN: private [{"field": 6}, {"vector<field>": [3, 4]}, {"curve": [0, 1]}] => \
//   0x40000000000000000000000000000000224698fc094cf91b992d30ecffffffed 0 1 1
// RUN: private [{"field": 0}, {"vector<field>": [1, 2]}, \
//   {"curve": ["0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000", 2]}] => 2 \
//   0x1c0000000000000000000000000000000efee2ee4411acfc1303c567b0000003 \
//   0x2b00000000000000000000000000000017076ec9563fb75e8aea5cdf3bfffffc 0
// RUN: private [{"field": 5}, {"vector<field>": [5, 4]}, {"curve": [0, 1]}] => \
//   exit 1 at "exit_check("
#include <assigner/points.h>

typedef assigner_field_pallas_base Element;

typedef struct assigner_vector_two {
    Element lanes[2];
} Two;

typedef struct {
    Element element;
    assigner_curve_pallas doubled;
    bool is_own_negative;
} Results;

[[circuit]] Results run([[private_input]] Element x, [[private_input]] Two v,
                        [[private_input]] assigner_curve_pallas p) {
    __builtin_assigner_exit_check(!assigner_field_equal(x, v.lanes[0]));
    Element two = assigner_field_pallas_base_of(ASSIGNER_PALLAS_BASE + 2);
    Element sum = assigner_field_add(assigner_field_mul(x, v.lanes[1]),
                                     assigner_field_negate(assigner_field_div(x, v.lanes[0])));
    return (Results){assigner_field_sub(two, sum), assigner_curve_add(p, p),
                     assigner_curve_equal(p, assigner_curve_negate(p))};
}
