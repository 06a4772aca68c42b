/* Whole numbers of up to eight bytes, as files store them. */
#pragma once

#include <stdint.h>

static inline uint64_t crt_little_endian(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static inline uint64_t crt_big_endian(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* Both return the end of what they wrote. */
static inline uint8_t *crt_put_little_endian(uint8_t *bytes, uint64_t value, int size) {
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
    return bytes + size;
}

static inline uint8_t *crt_put_big_endian(uint8_t *bytes, uint64_t value, int size) {
    while (size--)
        *bytes++ = (uint8_t)(value >> 8 * size);
    return bytes;
}
