// Needs every kind of constraint: gates, copies, range checks, ANDs and a table.
static const unsigned char SUBSTITUTION[64] = {
    41, 7,  58, 19, 33, 2,  50, 27, 12, 63, 36, 21, 45, 9,  54, 30, 0,  47, 16, 61, 24, 39,
    5,  52, 28, 43, 14, 57, 34, 3,  49, 22, 60, 11, 38, 25, 53, 8,  44, 17, 31, 62, 1,  48,
    20, 35, 56, 13, 42, 6,  29, 51, 18, 59, 37, 4,  46, 23, 10, 55, 32, 15, 40, 26};

[[circuit]] unsigned mix(unsigned salt, [[private_input]] unsigned secret) {
    unsigned state = (salt * secret) & (secret + 77);
    for (int i = 0; i < 4; i++) {
        state = state * 5 + SUBSTITUTION[state % 64];
    }
    return state;
}
