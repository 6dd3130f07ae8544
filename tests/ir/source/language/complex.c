// A product with an infinite factor is infinite, even where its parts come out as NaN.
// RUN: private ["0x3fc00000", "0xc0000000"] => 1080033280 3235381248
// RUN: private ["0xff800000", "0x7fc00000"] => 4286578688 2139095040
typedef struct {
    long values[2];
} Results;

typedef union {
    unsigned bits;
    float value;
} Float;

[[circuit]] Results multiply([[private_input]] unsigned real,
                             [[private_input]] unsigned imaginary) {
    float _Complex factor = __builtin_complex((Float){real}.value, (Float){imaginary}.value);
    float _Complex product = factor * __builtin_complex(3.0f, -0.5f);
    return (Results){
        {(Float){.value = __real__ product}.bits, (Float){.value = __imag__ product}.bits}};
}
