// Plain products as the operand of a reduction, whose columns then outgrow the field.
// RUN: private ["0xffffffffffffffff", "0xfffffffffffffff1", "0xfffffffffffffff1fffffffffffffff1"] \
//      => 9223372036854773888
// RUN: private [3, 5, 100] => 75
#include <assigner/modular.h>

typedef assigner_uint384 Wide;

[[circuit]] long run([[private_input]] unsigned long a, [[private_input]] unsigned long b,
                     [[private_input]] unsigned __int128 modulus) {
    return assigner_mod_add((Wide)a * b * a * b * a, (Wide)0, (Wide)modulus) & 0x7fffffffffffffff;
}
