// Uses a private input in 40 products.
[[circuit]] unsigned long products(unsigned long start, [[private_input]] unsigned long secret) {
    unsigned long state = start;
    for (int i = 0; i < 40; i++) {
        state = state * secret + 1;
    }
    return state;
}
