// zkLLVM's types, builtins and pragma need no header, and the pragma leaves statements as they are.
// NATIVE: no, fields
// RUN: private [{"field": 3}, 1] => 60
// RUN: private [{"field": 3}, 0] => 26
// RUN: private [{"field": 7}, 0] => exit 1 at "exit_check_eq"
#ifndef __ZKLLVM__
#error sources choose their builtins by this macro
#endif

using Element = __zkllvm_field_pallas_base;
typedef Element Two __attribute__((ext_vector_type(2)));

[[circuit]] Element run([[private_input]] Element x, [[private_input]] bool squares) {
    auto *three = static_cast<Element *>(__builtin_assigner_malloc(sizeof x));
    *three = 3;
    __builtin_assigner_exit_check_eq_pallas(x, *three);
    __builtin_assigner_free(three);
    if (squares)
#pragma zk_multi_prover 0
    {
        x *= x;
    } else {
        x /= 6;
    }
    for (int i = 0; i < 2; i++)
#pragma zk_multi_prover 0
        x += x;
#pragma zk_multi_prover 0
    Two both = 12, first = {x};
    return first[0] + first[1] + both[0] + both[1];
}
