// Times one row of a six-limb product three ways, to isolate the cost of ADC against ADCX and ADOX,
// which LLVM never selects. For x86-64 processors with BMI2 and ADX.
#include <stdio.h>

#include "timing.h"

#ifdef __x86_64__
// clang-format off
#define PRODUCT(add_low, add_high, low, high) \
    "mulx (%0), %%rax, %%rbx;" add_low " %%rax, %%" #low ";" add_high " %%rbx, %%" #high ";"

#define ALTERNATING(first, next) \
    "xor %%ecx, %%ecx;" \
    PRODUCT(first, next, r8, r9) PRODUCT(next, next, r10, r11) PRODUCT(next, next, r12, r13) \
    next " %%rcx, %%r14; xor %%ecx, %%ecx;" \
    PRODUCT(first, next, r9, r10) PRODUCT(next, next, r11, r12) PRODUCT(next, next, r13, r14)

#define TWO_FLAGS \
    "xor %%ecx, %%ecx;" \
    PRODUCT("adcx", "adox", r8, r9) PRODUCT("adcx", "adox", r9, r10) \
    PRODUCT("adcx", "adox", r10, r11) PRODUCT("adcx", "adox", r11, r12) \
    PRODUCT("adcx", "adox", r12, r13) PRODUCT("adcx", "adox", r13, r14) "adcx %%rcx, %%r14;"

#define SIXTEEN_ROWS(name, row) \
    static void name(const Limb *word) { \
        __asm__ volatile(".rept 16;" row ".endr" : : "r"(word) : "rax", "rbx", "rcx", "r8", "r9", \
                         "r10", "r11", "r12", "r13", "r14", "cc", "memory"); \
    }

SIXTEEN_ROWS(with_adc, ALTERNATING("add", "adc"))
SIXTEEN_ROWS(with_adcx, ALTERNATING("adcx", "adcx"))
SIXTEEN_ROWS(with_two_flags, TWO_FLAGS)
// clang-format on

int main(void) {
    enum { WAYS = 3, SAMPLES = 2000, CALLS = 200 };
    void (*const ways[WAYS])(const Limb *) = {with_adc, with_adcx, with_two_flags};
    const char *const names[WAYS] = {"ADC, as LLVM selects", "the same with ADCX", "ADCX and ADOX"};
    double best[WAYS] = {0};
    const Limb word = 3;
    for (int sample = 0; sample < WAYS * SAMPLES; sample++) {
        int way = sample % WAYS;
        double start = nanoseconds();
        for (int i = 0; i < CALLS; i++) {
            ways[way](&word);
        }
        double time = (nanoseconds() - start) / (16 * CALLS);
        best[way] = sample < WAYS || time < best[way] ? time : best[way];
    }
    for (int way = 0; way < WAYS; way++) {
        printf("%-22s%.2f ns a row\n", names[way], best[way]);
    }
    return 0;
}
#else
int main(void) {
    (void)fputs("bench_carries runs on x86-64 only\n", stderr);
    return 2;
}
#endif
