#include "inputs/point.h"

#include "ir/curve.h"

bool point_accept(const IrType *type, const mpz_t x, mpz_t y) {
    CurveEquation equation = curve_equation(type->curve);
    if (!equation.is_edwards && mpz_sgn(x) == 0 && mpz_cmp_ui(y, 1) <= 0) {
        mpz_set_ui(y, 1);
        return true;
    }
    mpz_t modulus;
    mpz_t right;
    mpz_t x_squared;
    mpz_init_set_str(modulus, type->element->modulus, 0);
    mpz_init_set_str(right, equation.constant, 0);
    mpz_init(x_squared);
    mpz_mul(x_squared, x, x);
    if (equation.is_edwards) {
        mpz_mul(right, right, y);
        mpz_mul(right, right, y);
        mpz_add_ui(right, right, 1);
        mpz_mul(right, right, x_squared);
        mpz_add_ui(right, right, 1);
    } else {
        mpz_addmul(right, x_squared, x);
    }
    mpz_submul(right, y, y);
    bool is_on_curve = mpz_divisible_p(right, modulus);
    mpz_clears(modulus, right, x_squared, NULL);
    return is_on_curve;
}
