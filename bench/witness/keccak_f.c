#include <assigner/keccak.h>

typedef struct {
    uint64_t lanes[25];
} State;

[[circuit]] State permute([[private_input]] State state) {
    assigner_keccak_f(state.lanes);
    return state;
}
