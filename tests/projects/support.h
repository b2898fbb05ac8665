// What the programs in this folder share: seeded input, and a checksum to print.

#include <stddef.h>
#include <stdint.h>

static inline uint32_t next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state >> 32;
}

// In [-1, 1), and exact in any precision.
static inline float random_float(void) { return (int)(next_random() >> 16) / 32768.0f - 1; }

static inline void fill_bytes(void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)bytes)[i] = next_random();
}

static inline void fill_floats(float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = random_float();
}

static inline unsigned checksum(const void *bytes, size_t size) {
    unsigned hash = 2166136261u;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 16777619u;
    return hash;
}
