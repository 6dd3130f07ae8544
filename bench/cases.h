// Many cases of a switch: CASES_500(n) is CASE(k) for each k from 500 n to 500 n + 499.
#define CASES_2(n) CASE(2 * (n)) CASE(2 * (n) + 1)
#define CASES_4(n) CASES_2(2 * (n)) CASES_2(2 * (n) + 1)
#define CASES_20(n)                                                                                \
    CASES_4(5 * (n))                                                                               \
    CASES_4(5 * (n) + 1) CASES_4(5 * (n) + 2) CASES_4(5 * (n) + 3) CASES_4(5 * (n) + 4)
#define CASES_100(n)                                                                               \
    CASES_20(5 * (n))                                                                              \
    CASES_20(5 * (n) + 1) CASES_20(5 * (n) + 2) CASES_20(5 * (n) + 3) CASES_20(5 * (n) + 4)
#define CASES_500(n)                                                                               \
    CASES_100(5 * (n))                                                                             \
    CASES_100(5 * (n) + 1) CASES_100(5 * (n) + 2) CASES_100(5 * (n) + 3) CASES_100(5 * (n) + 4)
#define CASES_1000(n) CASES_500(2 * (n)) CASES_500(2 * (n) + 1)
#define TWO_THOUSANDS(n) CASES_1000(n) CASES_1000((n) + 1)
#define CASES_5000(n) TWO_THOUSANDS(5 * (n)) TWO_THOUSANDS(5 * (n) + 2) CASES_1000(5 * (n) + 4)
