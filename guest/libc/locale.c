// The environment is empty, and the only locale is "C", which is what that selects.
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

char *getenv(const char *name) {
    (void)name;
    return NULL;
}

char *setlocale(int category, const char *name) {
    if (category < 0 || category > LC_IDENTIFICATION) {
        errno = EINVAL;
        return NULL;
    }
    bool is_known = !name || !*name || strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0;
    return is_known ? "C" : NULL;
}

struct lconv *localeconv(void) {
    static const struct lconv CONVENTIONS = {.decimal_point = ".",
                                             .thousands_sep = "",
                                             .grouping = "",
                                             .int_curr_symbol = "",
                                             .currency_symbol = "",
                                             .mon_decimal_point = "",
                                             .mon_thousands_sep = "",
                                             .mon_grouping = "",
                                             .positive_sign = "",
                                             .negative_sign = "",
                                             .int_frac_digits = CHAR_MAX,
                                             .frac_digits = CHAR_MAX,
                                             .p_cs_precedes = CHAR_MAX,
                                             .p_sep_by_space = CHAR_MAX,
                                             .n_cs_precedes = CHAR_MAX,
                                             .n_sep_by_space = CHAR_MAX,
                                             .p_sign_posn = CHAR_MAX,
                                             .n_sign_posn = CHAR_MAX,
                                             .int_p_cs_precedes = CHAR_MAX,
                                             .int_p_sep_by_space = CHAR_MAX,
                                             .int_n_cs_precedes = CHAR_MAX,
                                             .int_n_sep_by_space = CHAR_MAX,
                                             .int_p_sign_posn = CHAR_MAX,
                                             .int_n_sign_posn = CHAR_MAX};
    return (struct lconv *)&CONVENTIONS;
}
