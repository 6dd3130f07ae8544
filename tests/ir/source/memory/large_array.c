// Many private accesses to a large array, some of them in branches.
// RUN: private [1] => 5697256407869196235
// RUN: private [987654321] => -1245868999412350570
static unsigned short counts[4096];

[[circuit]] long histogram([[private_input]] unsigned seed) {
    long total = 0;
    for (int i = 0; i < 60; i++) {
        seed = seed * 1103515245 + 12345;
        unsigned slot = seed >> 20 & 0xe07;
        if (seed & 0x100) {
            counts[slot] += i;
        }
        total = total * 3 + counts[slot];
    }
    return total + counts[0] + counts[0xe07];
}
