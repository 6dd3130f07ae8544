// For __builtin_cpu_supports and __builtin_cpu_is. The processor has no features, as cpuid says.
const unsigned __cpu_model[4] = {0};
const unsigned __cpu_features2[3] = {0};

void __cpu_indicator_init(void) {
}
