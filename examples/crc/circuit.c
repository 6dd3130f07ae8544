// Proves the CRC-32 of a private message. Its length is private too, up to that of the input.
#include <stdint.h>

[[circuit]] uint32_t crc32([[private_input]] const char *message) {
    uint32_t crc = UINT32_MAX;
    for (int i = 0; message[i]; i++) {
        crc ^= (uint8_t)message[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
        }
    }
    return ~crc;
}
