// What clang's builtins and vector types turn into.
// RUN: private ["0x80f01234", 13, [1, -2, 300, 4000]] \
//   => 10 0 2 0 873656448 11336 38178846 1 -1942950748 2163216961 0 51999 -51756 4000 21720254 \
//   34568
// RUN: private [6, "0xffffffff", [-7, 0, 7, 2147483647]] \
//   => 2 29 1 0 100663296 24576 3 1 -6 4294967295 1 -1 -2147483646 2147483647 36 17179869144
typedef struct {
    long values[16];
} Results;

typedef int Lanes __attribute__((vector_size(16)));
typedef short Three __attribute__((ext_vector_type(3)));

[[circuit]] Results compute([[private_input]] unsigned a, [[private_input]] unsigned b,
                            [[private_input]] const int *items) {
    Lanes lanes = {items[0], items[1], items[2], items[3]};
    Lanes mixed = __builtin_shufflevector(lanes, lanes * (int)b, 7, 0, 5, 2) + (lanes > 0);
    Three three = (Three)(short)a + (Three){1, -2, 3};
    mixed[b % 4] = 5;
    int product;
    long total = 0;
    for (int i = 0; i < 32; i++) {
        total += items[i % 4] ^ i;
    }
    return (Results){
        {__builtin_popcount(a), __builtin_clz(a), __builtin_ctzl(a), __builtin_parity(a),
         __builtin_bswap32(a), __builtin_bitreverse16(a), __builtin_rotateleft32(a, b),
         __builtin_mul_overflow(a, b, &product), product, __builtin_elementwise_add_sat(a, b),
         __builtin_expect(a < b, 0), mixed[a % 4], __builtin_reduce_xor(mixed),
         __builtin_reduce_max(__builtin_elementwise_abs(lanes)), three.z * three.y, total}};
}
